"""`inkscore grade`: take the files in, train, run whatever is waiting, and write the results."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from google.protobuf.message import Message
from rich.progress import Progress

from inkscore.assembly.stage import AssemblyStage
from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import Assessment, Item, ScoredAnswer
from inkscore.cli.reading import instructions_for, read_scans, reading_stages
from inkscore.cli.results import OUTPUTS, WORKSPACE, is_result, write_results
from inkscore.cli.terminal import progress_bars, warn
from inkscore.errors import InkscoreError
from inkscore.ingestion.claims import claim_scans
from inkscore.ingestion.files import InputFile, find_files
from inkscore.ingestion.ledger import Ledger
from inkscore.ingestion.pages import is_typed
from inkscore.recognition.readers import Readers
from inkscore.runners.local import run
from inkscore.runners.stage import Stage
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.stage import ScoringStage
from inkscore.storage.workspace import open_workspace
from inkscore.v1.events_pb2 import AnswerAssembled, ScoreChanged
from inkscore.wording import count_of

NAMED = 5  # files in one message


@dataclass(frozen=True, kw_only=True)
class Options:
    profile: str
    per_page: bool | None
    prune: bool
    rescore: bool


def grade_answers(assessment_file: Path, inputs: Sequence[str], out: Path, options: Options) -> bool:
    """Returns whether every file and page was read."""
    assessment, profile = load_assessment(assessment_file), options.profile
    files = find_files(
        inputs, lambda path: is_result(path) or Path(os.path.realpath(path)) in assessment.files
    )
    _make_folder(out)
    with open_workspace(out / WORKSPACE, assessment.id) as workspace:
        blobs, readers = workspace.blobs, Readers()
        ledger = Ledger(workspace, assessment)
        scorers = Scorers(assessment, blobs, partial(_transcribed, readers=readers, profile=profile))
        scoring = ScoringStage(workspace, assessment, scorers, rescore=options.rescore)
        with progress_bars() as bars:
            _take_in(ledger, files, assessment, options, bars)
            items = ledger.items()
            ledger.instruct({item.id: instructions_for(profile, item.context(), blobs) for item in items})
            for item in bars.track(items, description="Training items"):
                scorers.prepare(item.id)
            stages = [*reading_stages(blobs, readers), AssemblyStage(workspace), scoring]
            _run_waiting(ledger.waiting(), scoring.waiting(), stages, bars)
        return write_results(workspace, assessment, scorers.versions, out)


def _make_folder(out: Path) -> None:
    if not (out / WORKSPACE).is_dir() and (theirs := next((n for n in OUTPUTS if (out / n).exists()), None)):
        raise InkscoreError(f"{out / theirs} would be overwritten; choose another folder for the results")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)


def _take_in(
    ledger: Ledger, files: list[InputFile], assessment: Assessment, options: Options, bars: Progress
) -> None:
    claims = claim_scans(
        [file for file in files if not is_typed(file.path)], assessment, per_page=options.per_page
    )
    opened = bars.track(files, description="Opening files")
    replaced = [source for file in opened for source in ledger.take_in(file, claims.get(file))]
    removed, kept = ledger.tidy(prune=options.prune)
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
    pages: list[Message], answers: list[AnswerAssembled], stages: list[Stage], bars: Progress
) -> None:
    reading = bars.add_task("Reading pages", total=len(pages))
    scoring = bars.add_task("Scoring answers", total=len(answers))
    seen: set[str] = set()

    def watch(event: Message) -> None:
        if isinstance(event, AssemblyStage.consumes):
            bars.advance(reading)
        elif isinstance(event, AnswerAssembled):
            seen.add(event.answer_id)
            bars.update(scoring, total=len(seen))

    for event in run([*answers, *pages], stages, watch):
        if isinstance(event, ScoreChanged):
            bars.advance(scoring)
    bars.update(scoring, completed=len(seen))


def _transcribed(item: Item, readers: Readers, profile: str) -> list[ScoredAnswer]:
    """The item's scored answers, with the text of those that are scans."""
    scans = list({answer.scan: None for answer in item.scored_answers if answer.scan})
    lines: defaultdict[Path, list[str]] = defaultdict(list)
    for page in read_scans(scans, readers, profile, item.context()):
        if page.transcript is None:
            raise InkscoreError(f"item {item.id}, scored_answers: {scans[page.scan]}: {page.failure}")
        lines[scans[page.scan]] += [line.text for line in page.transcript.lines]
    return [replace(a, text="\n".join(lines[a.scan])) if a.scan else a for a in item.scored_answers]
