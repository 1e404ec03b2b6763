"""Writes the results folder, and sums it up on the terminal."""

from collections.abc import Mapping
from io import TextIOWrapper
from pathlib import Path

from inkscore.assessment.model import Assessment
from inkscore.cli.clutter import (
    GRADEBOOK_CSV,
    GRADEBOOK_XLSX,
    PAGES,
    PROBLEMS,
    REPORT,
    SCORES,
    SECOND_MARKS,
    WORKSPACE,
    note_export,
)
from inkscore.cli.replacing import replacing
from inkscore.cli.terminal import say, warn
from inkscore.dashboard.report import write_report
from inkscore.query.answers import add_similar_texts
from inkscore.query.export.formats import as_csv, as_xlsx
from inkscore.query.export.students import every_student
from inkscore.query.export.tables import (
    gradebook_table,
    pages_table,
    problems_table,
    scores_table,
    second_marks_table,
)
from inkscore.query.export.totals import gradebook_row
from inkscore.query.results import paper_of
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import STATUS_PENDING, STATUS_SCORED
from inkscore.v1.results_pb2 import OUTCOME_FAILED, PROBLEM_KIND_FAILED
from inkscore.wording import (
    answer_account,
    count_of,
    page_accounts,
    place_of,
    problem_account,
    student_account,
)


def write_results(
    workspace: Workspace, assessment: Assessment, scorer_versions: Mapping[str, str], out: Path
) -> bool:
    """Returns whether every file and page was read, and every answer scored."""
    paper = paper_of(workspace.records, assessment)
    pages = paper.pages
    students = list(every_student(workspace.records, assessment, in_full=True))
    answers = [answer for work in students for answer in work.answers]
    versions = Versions(workspace)
    with workspace.records.read() as connection:
        for answer in answers:
            add_similar_texts(connection, answer, versions)
    gradebook = [gradebook_row(work, assessment) for work in students]
    files = {
        SCORES: as_csv(scores_table(answers)),
        GRADEBOOK_CSV: as_csv(gradebook_table(assessment, gradebook)),
        GRADEBOOK_XLSX: as_xlsx(gradebook_table(assessment, gradebook)),
        SECOND_MARKS: as_csv(second_marks_table(answers)),
        PAGES: as_csv(pages_table(pages, paper.problems)),
        PROBLEMS: as_csv(problems_table(paper.problems)),
    }
    for name in (*files, REPORT):
        note_export(out / name)
    for name, chunks in files.items():
        with replacing(out / name, out / WORKSPACE) as file:
            file.writelines(chunks)
    with replacing(out / REPORT, out / WORKSPACE) as file, TextIOWrapper(file, "utf-8", newline="") as text:
        write_report(text, assessment, answers, pages, paper.problems, workspace.blobs)

    failures = [page for page in pages if page.outcome == OUTCOME_FAILED]
    for page in failures:
        warn(f"{place_of(page)}: {page.reason}")
    lost = [
        (page, ref)
        for page in pages
        for ref in (page.image_ref, page.transcript_ref)
        if ref and not page.typed
    ]
    lost = [(page, ref) for page, ref in lost if not workspace.blobs.has(ref)]
    for page, ref in lost:
        warn(f"{place_of(page)}: the workspace has lost {ref}; restore it from a backup")
    unscored = [answer for answer in answers if answer.status == STATUS_PENDING]
    for answer in unscored:
        warn(f"{answer.student}, {answer.item}: scoring failed; the next run tries again")
    for account in (*page_accounts(pages), answer_account(answers)):
        say(account)
    if paper.roster:
        say(student_account(paper.roster))
    if any(problem.kind != PROBLEM_KIND_FAILED for problem in paper.problems):
        say(f"{problem_account(paper.problems)}; see them in the report, or with `inkscore pages list`.")
    final = (
        answer for answer in answers if answer.status == STATUS_SCORED and answer.item in scorer_versions
    )
    if kept := sum(answer.scorer_version != scorer_versions[answer.item] for answer in final):
        say(f"Kept {count_of(kept, 'final score')} from an earlier scorer; use --rescore to redo them.")
    if sampled := sum(answer.second_mark and answer.status == STATUS_SCORED for answer in answers):
        say(f"For a blind second mark: {count_of(sampled, 'final score')}, in {out / SECOND_MARKS}")
    say(f"Gradebook: {out / GRADEBOOK_XLSX}")
    say(f"Scores: {out / SCORES}")
    say(f"Report: {out / REPORT}")
    return not (failures or lost or unscored)
