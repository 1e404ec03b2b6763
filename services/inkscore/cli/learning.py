"""What a server does in the background when people have given marks, for a folder that has no server."""

from threading import Event

from inkscore.assessment.model import Assessment
from inkscore.cli.terminal import warn
from inkscore.runners.local import drain
from inkscore.runners.strikes import Strikes
from inkscore.scoring.due import due_answers
from inkscore.scoring.learner import Learner
from inkscore.scoring.learning import learned_of, learning_row
from inkscore.scoring.progress import item_progress
from inkscore.scoring.stage import ScoringStage
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import ScoreRequested


def learn_from_marks(
    workspace: Workspace, versions: Versions, scoring: ScoringStage, assessment: Assessment
) -> dict[str, str]:
    """Retrain and rescore where that is due. Returns the version of each item's scorer."""
    learner = Learner(workspace, versions, scoring.taught, Strikes(workspace.blobs, "learning"), Event())
    for name in assessment.items:
        while learner.advance(assessment.id, name, more_to_come=False):
            due = due_answers(workspace.records, versions, assessment.id, name, replace_final=False)
            drain([ScoreRequested(answer_id=one) for ids in due for one in ids], [scoring])
    with workspace.records.read() as connection:
        rows = {name: learning_row(connection, assessment.id, name) for name in assessment.items}
        for name, item in assessment.items.items():
            row = rows[name]
            learned = learned_of(row, item)
            if row and (row.failure or (learned.stopped and not learned.proven)):
                warn(f"{name}: {item_progress(connection, assessment.id, item).summary}")
    return {name: learned_of(rows[name], item).version(item) for name, item in assessment.items.items()}
