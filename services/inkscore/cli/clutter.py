"""What lies among scans and is nobody's answer: inkscore's own results, and assessments."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from inkscore.assessment.load import load_assessment
from inkscore.cli.replacing import draft_of
from inkscore.errors import InkscoreError
from inkscore.ids import digest
from inkscore.ingestion.files import InputFile
from inkscore.storage.workspace import RECORDS

WORKSPACE = "workspace"
NOTES = "exports"  # in a workspace
EXPORT_ENDINGS = (".csv", ".xlsx", ".jsonl", ".pdf", ".zip")
SCORES, SECOND_MARKS, PAGES, REPORT = "scores.csv", "second_marks.csv", "pages.csv", "report.html"
GRADEBOOK_CSV, GRADEBOOK_XLSX = "gradebook.csv", "gradebook.xlsx"
PROBLEMS = "problems.csv"
OUTPUTS = (SCORES, SECOND_MARKS, PAGES, PROBLEMS, REPORT, GRADEBOOK_CSV, GRADEBOOK_XLSX)


def is_result(path: Path) -> bool:
    """Whether it is a workspace, or a file that `grade` or `export` wrote beside one."""
    if os.path.isfile((path.parent / WORKSPACE if path.name in OUTPUTS else path) / RECORDS):  # noqa: PTH113
        return True
    return path.suffix.lower() in EXPORT_ENDINGS and any(note.exists() for note, _ in _notes_on(path))


def is_graded(workspace: Path) -> bool:
    """Whether `grade` has written its results beside it."""
    return workspace.name == WORKSPACE and (workspace.parent / SCORES).exists()


def note_export(file: Path) -> None:
    """If it lies in a folder of `grade`, so that it is never graded, and a deletion finds it."""
    for note, name in _notes_on(file):
        note.parent.mkdir(exist_ok=True)
        note.write_bytes(name)


def delete_exports(workspace: Path) -> None:
    """Every report and export that was written beside the workspace, with any draft of one."""
    for note in (workspace / NOTES).glob("*"):
        if name := os.fsdecode(note.read_bytes()):
            file = workspace.resolve().parent / name
            for path in (file, draft_of(file, file.parent), draft_of(file, workspace)):
                path.unlink(missing_ok=True)
        note.unlink()


def _notes_on(file: Path) -> Iterator[tuple[Path, bytes]]:
    file = Path(os.path.realpath(file.parent), file.name)
    for out in file.parents:
        if os.path.isfile(out / WORKSPACE / RECORDS):  # noqa: PTH113
            name = os.fsencode(file.relative_to(out))
            yield out / WORKSPACE / NOTES / digest(name), name


def without_assessments(files: Iterable[InputFile]) -> list[InputFile]:
    """Leaves out each assessment file, and the tables and scans that it names."""
    found = list(files)
    assessments = {file for file in found if file.path.suffix.lower() in (".yaml", ".yml")}
    theirs = {path for file in assessments for path in _files_of(file.path)}
    return [
        file
        for file in found
        if file not in assessments and not (theirs and Path(os.path.realpath(file.path)) in theirs)
    ]


def _files_of(assessment: Path) -> frozenset[Path]:
    try:
        return _loaded(assessment, assessment.stat().st_mtime_ns)
    except (InkscoreError, OSError):
        return frozenset()


@lru_cache(64)
def _loaded(assessment: Path, _changed: int) -> frozenset[Path]:
    return load_assessment(assessment).files
