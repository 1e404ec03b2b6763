"""Runs the `inkscore` command as a user would."""

import csv
import os
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from inkscore.cli.main import app

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMAND = Path(sys.executable).with_name("inkscore")


def inkscore(*arguments):
    """In this process, which has the libraries loaded already."""
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def inkscore_process(*arguments, env):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, env=os.environ | env)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scores(out):
    rows = table(out / "scores.csv")
    by_answer = {(row["student"], row["item"]): row for row in rows}
    assert len(by_answer) == len(rows), "an answer is listed twice"
    return by_answer
