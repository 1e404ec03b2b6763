"""What lies among scans and is nobody's answer: inkscore's own results, and assessments."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from inkscore.assessment.load import load_assessment
from inkscore.errors import InkscoreError
from inkscore.ingestion.files import InputFile
from inkscore.storage.workspace import RECORDS

WORKSPACE = "workspace"
OUTPUTS = SCORES, SECOND_MARKS, PAGES, REPORT = ("scores.csv", "second_marks.csv", "pages.csv", "report.html")


def is_result(path: Path) -> bool:
    """Whether it is a workspace, or a file that `grade` wrote beside one."""
    return os.path.isfile((path.parent / WORKSPACE if path.name in OUTPUTS else path) / RECORDS)  # noqa: PTH113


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
