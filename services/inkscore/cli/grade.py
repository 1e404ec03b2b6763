"""`inkscore grade`: take the files in, train, run whatever is waiting, and write the results."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.message import Message
from rich.progress import Progress
from sqlalchemy import select

from inkscore.assembly.assembler import Assembler
from inkscore.assembly.rosters import close_batch, put_roster
from inkscore.assembly.stage import AssemblyStage
from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import Assessment
from inkscore.cli.clutter import OUTPUTS, WORKSPACE, is_result
from inkscore.cli.erasing import finish_deletions
from inkscore.cli.learning import learn_from_marks
from inkscore.cli.reading import reading_stages
from inkscore.cli.results import write_results
from inkscore.cli.scored_scans import with_transcripts
from inkscore.cli.terminal import progress_bars, warn
from inkscore.errors import InkscoreError
from inkscore.ingestion.blanks import with_blank
from inkscore.ingestion.claims import claim_scans
from inkscore.ingestion.dispatch import waiting_pages
from inkscore.ingestion.files import InputFile, find_files
from inkscore.ingestion.instructions import instructions_by_item
from inkscore.ingestion.intake import Intake
from inkscore.ingestion.ledger import reprocess
from inkscore.ingestion.pages import is_typed
from inkscore.recognition.readers import Readers
from inkscore.runners.local import drain
from inkscore.runners.stage import Stage
from inkscore.scoring.assessments import put_version, start_scoring_with
from inkscore.scoring.due import due_answers
from inkscore.scoring.score_log import ScoreLog
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.stage import ScoringStage
from inkscore.storage.tables import assessments, deletions
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace, open_workspace
from inkscore.v1.events_pb2 import AnswerAssembled, ScoreChanged, ScoreRequested
from inkscore.wording import count_of, profile_named

NAMED = 5  # files in one message


@dataclass(frozen=True, kw_only=True)
class Options:
    profile: str
    per_page: bool | None
    per_folder: bool = False
    prune: bool
    rescore: bool


def grade_answers(assessment_file: Path, inputs: Sequence[str], out: Path, options: Options) -> bool:
    """Returns whether every file and page was read, and every answer scored."""
    written, profile = with_blank(load_assessment(assessment_file)), profile_named(options.profile)
    files = find_files(inputs, lambda path: is_result(path) or Path(os.path.realpath(path)) in written.files)
    _make_folder(out)
    with open_workspace(out / WORKSPACE) as workspace:
        finish_deletions(workspace, out / WORKSPACE)
        _refuse_others(workspace, written.id, out)
        blobs, readers, assembler = workspace.blobs, Readers(), Assembler(workspace)
        put_version(workspace, with_transcripts(written, options.profile, blobs, readers), profile)
        assessment = Versions(workspace).latest(written.id)
        with progress_bars() as bars:
            _take_in(Intake(workspace, assessment), files, assessment, options, bars)
        reprocess(
            workspace.records, written.id, instructions_by_item(assessment, profile, blobs), outdated=True
        )
        with assembler.change(written.id) as change:
            if written.roster:  # a file that names none leaves the one that is there
                put_roster(change, written.roster)
            close_batch(change, "", reopen=False)
        return finish(workspace, written.id, out, readers, rescore=options.rescore)


def finish(
    workspace: Workspace,
    assessment_id: str,
    out: Path,
    readers: Readers | None = None,
    *,
    rescore: bool = False,
) -> bool:
    """Does all that is waiting or due, and writes the results."""
    records, blobs, versions = workspace.records, workspace.blobs, Versions(workspace)
    version = versions.state(assessment_id).version
    assessment, scorers, assembly = versions.load(version), Scorers(blobs), AssemblyStage(workspace)
    while assembly.assembler.catch_up(lambda events: None):  # the answers that it changes become due
        pass
    with progress_bars() as bars:
        for item in bars.track(Intake(workspace, assessment).items(), description="Training items"):
            scorers.train(item)
        start_scoring_with(records, assessment.id, version)
        due = due_answers(records, versions, assessment.id, replace_final=rescore)
        requests = [ScoreRequested(answer_id=one, replace_final=rescore) for ids in due for one in ids]
        scoring = ScoringStage(workspace, versions, scorers, ScoreLog(records))
        stages = [*reading_stages(blobs, readers or Readers()), assembly, scoring]
        _run_waiting(waiting_pages(records), requests, stages, bars)
        scorer_versions = learn_from_marks(workspace, versions, scoring, assessment)
    finish_deletions(workspace, out / WORKSPACE)  # one waits for the pages that an interrupted run left
    return write_results(workspace, assessment, scorer_versions, out)


def _make_folder(out: Path) -> None:
    if not (out / WORKSPACE).is_dir() and (theirs := next((n for n in OUTPUTS if (out / n).exists()), None)):
        raise InkscoreError(f"{out / theirs} would be overwritten; choose another folder for the results")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)


def _refuse_others(workspace: Workspace, assessment_id: str, out: Path) -> None:
    with workspace.records.read() as connection:
        other = connection.scalar(select(assessments.c.id).where(assessments.c.id != assessment_id))
        deleted = connection.scalar(select(deletions.c.assessment_id).where(deletions.c.whole))
    if deleted is not None:
        raise InkscoreError(
            f"the assessment {deleted!r} was deleted from {out}; to start anew, choose another folder"
        )
    if other is not None:
        raise InkscoreError(
            f"{out} holds the assessment {other!r}, and `grade` keeps one to a folder; "
            "choose another folder for the results"
        )


def _take_in(
    intake: Intake, files: list[InputFile], assessment: Assessment, options: Options, bars: Progress
) -> None:
    scans = [file for file in files if not is_typed(file.path)]
    per_folder = options.per_folder or (options.per_page is None and intake.groups_by_folder())
    per_page = False if per_folder else options.per_page
    claims = claim_scans(scans, assessment.items, per_page=per_page, per_folder=per_folder)
    opened = bars.track(files, description="Opening files")
    replaced = [source for file in opened for source in intake.take_in(file, claims.get(file))]
    removed, kept = intake.tidy(prune=options.prune)
    if intake.with_deleted_pages:
        warn(f"Left out, since it was deleted: a student's work in {_listed(intake.with_deleted_pages)}")
    if replaced or removed:
        warn(f"Withdrawn as replaced, renamed or removed: the earlier {_listed(replaced + removed)}")
    if kept:
        warn(
            f"Still counted, though removed or overwritten (--prune drops them): the earlier {_listed(kept)}"
        )


def _listed(sources: list[str]) -> str:
    more = f" and {count_of(len(sources) - NAMED, 'more file')}" if len(sources) > NAMED else ""
    return ", ".join(sources[:NAMED]) + more


def _run_waiting(
    pages: list[Message], answers: list[ScoreRequested], stages: list[Stage], bars: Progress
) -> None:
    reading = bars.add_task("Reading pages", total=len(pages))
    scoring = bars.add_task("Scoring answers", total=len(answers))
    seen: set[str] = set()

    def watch(event: Message) -> None:
        if isinstance(event, AssemblyStage.consumes):
            bars.advance(reading)
        elif isinstance(event, AnswerAssembled | ScoreRequested):
            seen.add(event.answer_id)
            bars.update(scoring, total=len(seen))
        elif isinstance(event, ScoreChanged):
            bars.advance(scoring)

    drain([*answers, *pages], stages, watch)
    bars.update(scoring, completed=len(seen))
