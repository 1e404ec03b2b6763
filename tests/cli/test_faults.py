"""Each fault stops `grade` with a clear message, or is named in its results, and nothing is lost."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from commands import COMMAND, scores

from inkscore.storage.workspace import open_workspace

GRADE = [COMMAND, "grade", "a.yaml", "typed.csv", "--out", "out"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="it takes a file size limit, or SIGINT")


def type_answers(count, words=1):
    Path("typed.csv").write_text(
        "student,text\n" + "".join(f"s{n},{'word ' * words}\n" for n in range(count))
    )


@posix
@pytest.mark.parametrize(("count", "words"), [(1, 9_000), (150, 1)], ids=["a blob", "the records"])
def test_a_disk_that_takes_no_more_keeps_the_earlier_results(room, count, words):
    type_answers(1)
    room.grade("typed.csv")
    before = scores(room.out)
    type_answers(count, words)
    limited = subprocess.run(
        ["bash", "-c", 'ulimit -f 64; exec "$@"', "-", *GRADE], capture_output=True, text=True
    )
    assert limited.returncode == 2
    assert "is the disk full?" in limited.stderr
    assert scores(room.out) == before
    assert room.grade("typed.csv").exit_code == 0
    assert [len(row["text"].split()) for row in scores(room.out).values()] == [words] * count


@posix
def test_ctrl_c_says_how_to_finish(room):
    type_answers(200)
    with subprocess.Popen(GRADE, stderr=subprocess.PIPE, text=True) as process:
        while not any(room.out.glob("workspace/pages/*")):
            assert process.poll() is None
            time.sleep(0.002)
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().strip() == "Interrupted. Run the same command again to finish."
    assert process.returncode == 130
    assert room.grade("typed.csv").exit_code == 0
    assert len(scores(room.out)) == 200


def test_a_second_run_on_a_folder_waits_for_nobody_and_harms_nothing(room):
    type_answers(2)
    with open_workspace(room.out / "workspace"):
        second = room.grade("typed.csv")
    assert (second.exit_code, "another inkscore is working" in second.stderr) == (2, True)
    assert room.grade("typed.csv").exit_code == 0


def test_a_lost_image_is_named_and_costs_no_result(room):
    room.write("in/ann.png", "red apples")
    room.grade("in")
    before = scores(room.out)
    (image,) = room.out.glob("workspace/pages/*/page.jpg")
    image.unlink()
    room.write("in/bob.png", "green pears")
    again = room.grade("in")
    assert "ann.png, page 1: the workspace has lost" in again.stderr
    assert again.exit_code == 1
    assert scores(room.out)["ann", "q1"] == before["ann", "q1"]
    assert "green pears" in (room.out / "report.html").read_text("utf-8")
