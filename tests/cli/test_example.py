from commands import EXAMPLES, inkscore, inkscore_process, scores
from draw_scans import ANSWERS
from handwriting import Style, draw_page

from inkscore.text import words_of

EXAMPLE = ("grade", EXAMPLES / "assessment.yaml", EXAMPLES / "scans", "--out")


def test_the_example_is_read_and_scored(tmp_path):
    result = inkscore(*EXAMPLE, tmp_path)
    assert result.exit_code == 0
    assert "Pages in: 11 (11 finished)" in result.stdout
    rows = scores(tmp_path)
    for item, answers in ANSWERS.items():
        for student, text in answers.items():
            assert words_of(rows[student, item]["text"]) == words_of(text)
    for answer, expected in {
        ("amara", "reading"): ("scored", "2", "2"),
        ("dev", "reading"): ("scored", "0", "0"),
        ("amara", "science"): ("needs_review", "", "1"),
        ("ben", "science"): ("needs_review", "", "0"),
        ("elena", "science"): ("blank", "", ""),
        ("farid", "science"): ("missing", "", ""),
    }.items():
        assert tuple(rows[answer][column] for column in ("status", "score", "machine_score")) == expected
    assert "list of keywords" in rows["elena", "reading"]["reasons"]


def test_the_example_is_graded_without_the_character_reader(tmp_path, refusing_hub):
    result = inkscore_process(*EXAMPLE, tmp_path / "out", env=refusing_hub)
    assert result.returncode == 0
    (warning,) = result.stderr.splitlines()
    assert "word reader alone" in warning
    amara = scores(tmp_path / "out")["amara", "reading"]
    assert amara["machine_score"] == "2"
    assert "trocr" in amara["models"]
    assert "PP-OCR" not in amara["models"]


def test_init_starts_an_assessment_that_grades_and_overwrites_nothing(tmp_path):
    assert inkscore("init", tmp_path).exit_code == 0
    draw_page("The heat of the sun evaporates the water into the air.", Style()).save(
        tmp_path / "scans/ann.png"
    )
    inkscore("grade", tmp_path / "assessment.yaml", tmp_path / "scans", "--out", tmp_path / "results")
    assert scores(tmp_path / "results")["ann", "q1"]["machine_score"] == "2"
    again = inkscore("init", tmp_path)
    assert again.exit_code == 2
    assert "exists already" in again.stderr
