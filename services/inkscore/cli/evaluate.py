"""`inkscore evaluate`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import Assessment, item_named
from inkscore.cli.scored_scans import with_transcripts
from inkscore.cli.terminal import progress_bars, say
from inkscore.dashboard.evaluation import evaluation_page, shown
from inkscore.errors import InkscoreError
from inkscore.scoring.evaluation.item import Evaluation, ItemEvaluation
from inkscore.scoring.evaluation.report import item_figures, report
from inkscore.scoring.meaning import Meaning
from inkscore.storage.blobs import Blobs
from inkscore.wording import count_of

PAGE, FIGURES = "evaluation.html", "evaluation.json"


def evaluate_items(path: Path, out: Path, names: Sequence[str], profile: str, *, compare: bool) -> None:
    assessment = _with_only(load_assessment(path), names)
    if not any(item.scored_answers for item in assessment.items.values()):
        raise InkscoreError(f"{path}: there is nothing to evaluate against; give an item `scored_answers`")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    meaning, items = Meaning(), []
    for item in with_transcripts(assessment, profile, Blobs.in_memory()).items.values():
        evaluation = Evaluation(item, compare=compare)
        with progress_bars() as bars:
            task = bars.add_task("Training and testing", total=evaluation.trainings)
            found = evaluation.run(meaning, partial(bars.advance, task))
        _sum_up(found)
        items.append(item_figures(item, found))
    figures = report(assessment.id, items)
    (out / FIGURES).write_text(json.dumps(figures, indent=1, allow_nan=False) + "\n", "utf-8")
    (out / PAGE).write_text(evaluation_page(figures), "utf-8")
    say(f"Figures: {out / FIGURES}")
    say(f"Report: {out / PAGE}")


def _with_only(assessment: Assessment, names: Sequence[str]) -> Assessment:
    if unknown := [name for name in names if item_named(assessment.items, name) is None]:
        raise InkscoreError(f"the assessment has no item {unknown[0]!r}")
    wanted = {item_named(assessment.items, name) for name in names} or set(assessment.items)
    return Assessment(assessment.id, {key: item for key, item in assessment.items.items() if key in wanted})


def _sum_up(item: ItemEvaluation) -> None:
    if not (item.agreement and item.final_scores):
        say(f"{item.id}: cannot be estimated: {item.why_not}")
        return
    qwk, final = shown(asdict(item.agreement.qwk)), item.final_scores.answers
    say(f"{item.id}: QWK {qwk} on {count_of(item.agreement.answers, 'answer')}; {final:,} would be final")
    for flag in item.flags:
        say(f"  {flag.message}")
