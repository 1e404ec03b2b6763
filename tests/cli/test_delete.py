import shutil
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import paper
import pytest
from commands import inkscore, scores, table
from sqlalchemy import func, select
from traces import traces_in

from inkscore.assessment.load import load_assessment
from inkscore.ids import digest
from inkscore.ingestion.formats import read_pages
from inkscore.privacy.rows import FREE_OF_STUDENTS
from inkscore.recognition.adapted import save_adapted
from inkscore.sheets.booklets import Addressee
from inkscore.storage.blobs import Blobs
from inkscore.storage.records import Records
from inkscore.storage.tables import deletions, metadata
from inkscore.storage.workspace import open_workspace
from inkscore.v1.page_pb2 import CharacterHead

HERS = "The quokka hid under the xylophone until the rain had stopped"
TRACES = ("Zorbina", "0077123", "quokka", "xylophone")


def delete(*options):
    return inkscore("delete", "--folder", "out", "--yes", *options)


def stored_pages(room):
    return len(list(room.out.glob("workspace/pages/*")))


@pytest.fixture
def typed(room):
    """Her answer is also among the scored answers of the assessment file, which guide the reading."""
    room.set_items("q1", extra="  scored_answers: scored.csv\n  method: ngrams\n")
    Path("a.yaml").write_text(Path("a.yaml").read_text() + "roster: class.csv\n")
    others = "".join(
        f"{'It rained and so the ground was wet' if n % 2 else 'No idea'} {n},{n % 2 * 2}\n"
        for n in range(30)
    )
    Path("scored.csv").write_text(f"text,score\n{others}{HERS}.,1\n")
    Path("class.csv").write_text("id,name\n0077123,Zorbina Quill\n002,Bob Ray\n")
    Path("typed.csv").write_text(f"student,text\n002,The rain had stopped by then\nZorbina Quill,{HERS}\n")
    assert room.grade("typed.csv").exit_code == 0
    return room


def test_a_deleted_student_leaves_no_byte_and_does_not_come_back(typed):
    typed.write("Zorbina Quill.png", "quokka")
    typed.grade("typed.csv", "Zorbina Quill.png")
    inkscore("export", "feedback", "out/Zorbina.zip", "--folder", "out")
    before = {name for name, _ in traces_in(typed.out, *TRACES)}
    assert {"records.sqlite", "gradebook.xlsx", "report.html", "Zorbina.zip", "transcript.pb"} < before

    result = delete("--student", "0077123")
    assert "Deleted: 2 pages, 1 answer." in result.stdout, result.output
    assert (traces_in(typed.out, *TRACES), stored_pages(typed)) == (set(), 1)

    Path("typed.csv").write_text(Path("typed.csv").read_text().replace("by then", "by noon"))
    Path("Zorbina Quill.png").rename("renamed.png")
    again = typed.grade("typed.csv", "renamed.png")
    assert "Left out, since it was deleted: a student's work in typed.csv, renamed.png" in again.stderr
    assert [row["text"] for row in scores(typed.out).values()] == ["The rain had stopped by noon"]
    assert traces_in(typed.out, *TRACES) == set()

    log = inkscore("audit", "--folder", "out").stdout.splitlines()
    assert [line.split("  ")[2:] for line in log] == [
        ["delete_student", "t", "2 pages, 1 answer"],
        ["export", "t", "feedback_zip"],
    ]
    inkscore("readmit", "0077123", "--folder", "out")
    typed.grade("typed.csv")
    assert scores(typed.out)["0077123", "q1"]["status"] == "absent"


def test_a_deleted_assessment_leaves_only_the_log(typed):
    assert delete("--everything").exit_code == 0
    assert traces_in(typed.out, *TRACES, "Bob", "the ground", "Why?") == set()
    with open_workspace(typed.out / "workspace") as workspace, workspace.records.read() as connection:
        left = {
            one for one in metadata.sorted_tables if connection.scalar(select(func.count()).select_from(one))
        }
        kinds = {ref.partition("/")[0] for ref in workspace.blobs.written_under("") if "/" in ref}
    assert (left - set(FREE_OF_STUDENTS), kinds) == ({deletions}, {"deleted"})
    assert "was deleted from out" in typed.grade("typed.csv").stderr
    assert delete("--everything").exit_code == 0


@pytest.mark.parametrize("what", [("--student", "0077123"), ("--everything",)])
def test_a_deletion_that_dies_midway_is_finished_by_the_next_run(typed, what):
    class Death(BaseException):
        pass

    def dying(function, steps, last):
        def step(*arguments, **options):
            if next(steps) == last:
                raise Death
            return function(*arguments, **options)

        return step

    shutil.copytree("out", "whole")
    for last in count(0, 3):
        steps = count()
        with pytest.MonkeyPatch.context() as patch, suppress(Death):
            for kind, name in [
                (Blobs, "put"),
                (Blobs, "delete"),
                (Blobs, "delete_under"),
                (Records, "rewrite"),
            ]:
                patch.setattr(kind, name, dying(getattr(kind, name), steps, last))
            delete(*what)
            break
        inkscore("grade", "a.yaml", "typed.csv", "--out", "out", "--profile", "fast")
        assert traces_in(typed.out, *TRACES) == set(), last
        assert "unfinished" not in inkscore("audit", "--folder", "out").stdout
        shutil.rmtree("out")
        shutil.copytree("whole", "out")
    assert last > 5


def test_only_her_pages_go_from_a_stack_and_an_adapted_reader_forgets_them(room, readers, monkeypatch):
    Path("a.yaml").write_text(Path("a.yaml").read_text() + "roster: class.csv\n")
    Path("class.csv").write_text("id,name\n0077123,Zorbina Quill\n002,Bob Ray\n")
    assert inkscore("sheets", "a.yaml", "--out", "sheets.pdf", "--roster", "class.csv").exit_code == 0
    hers, his = paper.printed(
        load_assessment(Path("a.yaml")), [Addressee("0077123", "Zorbina Quill"), Addressee("002", "Bob Ray")]
    )
    hers.write("q1", "the xylophone")
    his.write("q1", "green pears")
    Path("in").mkdir()
    paper.scanned(hers).save("in/Zorbina Quill.tif", save_all=True, append_images=[paper.scanned(his)])
    paper.scanned(hers).rotate(180).save("in/mistake.png")
    published = readers.characters.head
    page = digest(next(read_pages(Path("in/Zorbina Quill.tif"))))
    adapted = replace(published, bias=published.bias + 0.01, fitted_to=(page,))
    save_adapted(Path("school.npz"), readers.characters.identity, adapted)
    monkeypatch.setenv("INKSCORE_ADAPTED", "school.npz")
    room.grade("in")
    Path("in/mistake.png").unlink()
    room.grade("in", "--prune")

    assert "2 pages, 1 answer; an adapted reader had learned" in delete("--student", "0077123").stdout
    room.grade("in")
    assert (traces_in(room.out, *TRACES), stored_pages(room)) == (set(), 1)
    assert {key: row["text"] for key, row in scores(room.out).items()} == {("002", "q1"): "green pears"}
    assert len(table(room.out / "pages.csv")) == 1
    (head,) = room.out.glob("workspace/heads/*")
    assert CharacterHead.FromString(head.read_bytes()).bias == published.to_record().bias


def test_a_doubtful_request_deletes_nothing(typed):
    for arguments, words in [
        (["--student", "77123", "--yes"], "no student '77123'"),
        (["--student", "Zorbina Quill", "--yes"], "is it '0077123'?"),
        (["--student", "", "--yes"], "should not be empty"),
        (["--student", "0077123"], "add --yes"),
        (["--yes"], "give either"),
    ]:
        result = inkscore("delete", "--folder", "out", *arguments)
        assert (result.exit_code, words in result.stderr) == (2, True), result.stderr
    assert (stored_pages(typed), inkscore("audit", "--folder", "out").stdout) == (2, "")


def test_a_backup_taken_beside_a_running_inkscore_restores_everything(typed):
    with open_workspace(typed.out / "workspace"):
        assert inkscore("backup", "out", "copy").exit_code == 0
    before = scores(typed.out)
    shutil.rmtree("out")
    Path("copy").rename("out")
    Path("typed.csv").rename("elsewhere.csv")
    assert typed.grade("elsewhere.csv").exit_code == 0
    assert {key: row | {"source": "typed.csv"} for key, row in scores(typed.out).items()} == before
    assert "should be a new folder" in inkscore("backup", "out", "out/workspace/copy").stderr
