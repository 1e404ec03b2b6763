"""What a server does in the background when people have given marks, for a folder that has no server."""

from threading import Event

from inkscore.assessment.model import Assessment
from inkscore.runners.local import drain
from inkscore.runners.strikes import Strikes
from inkscore.scoring.due import due_answers
from inkscore.scoring.learner import Learner
from inkscore.scoring.learning import learned_of, learning_row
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
        while learner.advance(assessment.id, name):
            due = due_answers(workspace.records, versions, assessment.id, name, replace_final=False)
            drain([ScoreRequested(answer_id=one) for ids in due for one in ids], [scoring])
    with workspace.records.read() as connection:
        return {
            name: learned_of(learning_row(connection, assessment.id, name), item).version(item)
            for name, item in assessment.items.items()
        }
