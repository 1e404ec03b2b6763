"""CPU time and peak memory of `inkscore export`, and of deleting a student, in a folder of many answers.

    python benchmarks/time_exports.py ANSWERS [FILE...]

One student's ten typed answers are graded and marked, and their rows are then copied for all the others.
"""

import os
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

COMMAND = Path(sys.executable).with_name("inkscore")
ITEMS = [f"q{n}" for n in range(1, 11)]
COPIED = ("students", "pages", "outcomes", "placements", "answers", "answer_pages", "scores", "standings")
NAMES = ("id", "student", "page_id", "answer_id")
FILES = ("gradebook.csv", "gradebook.xlsx", "scores.csv", "scores.jsonl")


def measured(*arguments: str) -> str:
    process = subprocess.Popen([COMMAND, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return f"{usage.ru_utime + usage.ru_stime:6.1f} s {usage.ru_maxrss / 1024:5.0f} MB"


def fill(students: int) -> None:
    items = "".join(f"- {{id: {item}, prompt: Why, max_score: 2, by_hand: true}}\n" for item in ITEMS)
    Path("a.yaml").write_text(f"id: district\nitems:\n{items}")
    rows = "".join(f"s,{item},{'the water evaporates and rises ' * 8},1\n" for item in ITEMS)
    Path("typed.csv").write_text(f"student,item,text,score\n{rows}")
    measured("grade", "a.yaml", "typed.csv", "--out", "out")
    measured("marks", "typed.csv", "--folder", "out")
    Path("out/scores.csv").unlink()  # or a deletion would write all the results anew
    numbers = (
        f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {students - 1})"
    )
    with closing(sqlite3.connect("out/workspace/records.sqlite")) as records, records:
        for table in COPIED:
            values = [
                f"printf('%07d', n) || {name}"
                if name in NAMES
                else f"{name} + 100 * n"
                if name == "sequence"
                else name
                for _, name, *_ in records.execute(f"PRAGMA table_info({table})")
            ]
            records.execute(
                f"{numbers} INSERT INTO {table} SELECT {', '.join(values)} FROM copy CROSS JOIN {table}"
            )


def main() -> None:
    with TemporaryDirectory() as folder, chdir(folder):
        fill(int(sys.argv[1]) // len(ITEMS))
        for file in sys.argv[2:] or FILES:
            cost = measured("export", Path(file).stem, file, "--folder", "out")
            print(f"{cost}  {file}, {Path(file).stat().st_size / 2**20:,.1f} MB", flush=True)
        print(f"{measured('delete', '--student', 's', '--folder', 'out', '--yes')}  deleting a student")


if __name__ == "__main__":
    main()
