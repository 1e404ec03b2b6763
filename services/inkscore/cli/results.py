"""Writes the results folder, and sums it up on the terminal."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from inkscore.assessment.model import Assessment
from inkscore.cli.clutter import PAGES, REPORT, SCORES, SECOND_MARKS, WORKSPACE
from inkscore.cli.terminal import say, warn
from inkscore.dashboard.report import write_report
from inkscore.errors import InkscoreError
from inkscore.query.answers import add_similar_texts
from inkscore.query.results import list_answers, list_pages
from inkscore.query.spreadsheets import write_pages, write_scores, write_second_marks
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import STATUS_PENDING, STATUS_SCORED
from inkscore.v1.results_pb2 import OUTCOME_FAILED
from inkscore.wording import answer_account, count_of, page_accounts, place_of


def write_results(
    workspace: Workspace, assessment: Assessment, scorer_versions: Mapping[str, str], out: Path
) -> bool:
    """Returns whether every file and page was read, and every answer scored."""
    pages = list_pages(workspace.records)
    answers = list_answers(workspace.records, list(assessment.items), pages)
    versions = Versions(workspace)
    for answer in answers:
        add_similar_texts(answer, versions)
    with _replacing(out / SCORES) as file:
        write_scores(file, answers)
    with _replacing(out / SECOND_MARKS) as file:
        write_second_marks(file, answers)
    with _replacing(out / PAGES) as file:
        write_pages(file, pages)
    with _replacing(out / REPORT) as file:
        write_report(file, assessment, answers, pages, workspace.blobs)

    failures = [page for page in pages if page.outcome == OUTCOME_FAILED]
    for page in failures:
        warn(f"{place_of(page)}: {page.reason}")
    unscored = [answer for answer in answers if answer.status == STATUS_PENDING]
    for answer in unscored:
        warn(f"{answer.student}, {answer.item}: scoring failed; the next run tries again")
    for account in (*page_accounts(pages), answer_account(answers)):
        say(account)
    final = (answer for answer in answers if answer.HasField("score") and answer.item in scorer_versions)
    if kept := sum(answer.scorer_version != scorer_versions[answer.item] for answer in final):
        say(f"Kept {count_of(kept, 'final score')} from an earlier scorer; use --rescore to redo them.")
    if sampled := sum(answer.second_mark and answer.status == STATUS_SCORED for answer in answers):
        say(f"For a blind second mark: {count_of(sampled, 'final score')}, in {out / SECOND_MARKS}")
    say(f"Scores: {out / SCORES}")
    say(f"Report: {out / REPORT}")
    return not (failures or unscored)


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    """Write a file whole or not at all."""
    draft = path.parent / WORKSPACE / f"{path.name}.draft"
    with draft.open("w", encoding="utf-8", newline="") as file:
        yield file
    try:
        draft.replace(path)
    except PermissionError:
        raise InkscoreError(
            f"{path} cannot be replaced; close it in other programs and run this again"
        ) from None
