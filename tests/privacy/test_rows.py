from inkscore.privacy.rows import FREE_OF_STUDENTS, OF_ASSESSMENT, OF_STUDENTS
from inkscore.storage import tables

NAMING = {"student", "page_id", "answer_id", "scan_id"}


def test_every_table_is_covered_by_deletion_or_declared_free_of_students():
    """A new table goes into one of the three, and into a deletion test if it holds a student's data."""
    declared = [table.name for table in (*FREE_OF_STUDENTS, *OF_ASSESSMENT, *OF_STUDENTS)]
    assert sorted(declared) == sorted(tables.metadata.tables)


def test_deletion_can_reach_the_rows_of_each_table_that_it_covers():
    for table in OF_STUDENTS:
        columns = set(table.c.keys())
        assert columns & {"page_id", "answer_id"} or columns >= {"assessment_id", "student"}, table.name
    for table in OF_ASSESSMENT:
        assert table is tables.assessments or "assessment_id" in table.c, table.name
    for table in (*FREE_OF_STUDENTS, *OF_ASSESSMENT):
        assert not NAMING & set(table.c.keys()), table.name
