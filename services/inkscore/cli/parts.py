"""The parts that `serve` runs together, and that a cluster runs apart. Each imports only what it needs."""

from dataclasses import dataclass
from pathlib import Path
from threading import Event

from inkscore.monitoring.logs import log_as_json
from inkscore.monitoring.metrics import PAGES_WAITING, serve_metrics
from inkscore.rpc.server import Api
from inkscore.runners.process import Process
from inkscore.runners.stage import Send, Stage
from inkscore.runners.strikes import Strikes
from inkscore.settings import ServerSettings
from inkscore.storage.blobs import Blobs
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace

DISPATCH_EVERY = 0.2  # seconds; an upload to this copy does not wait for it
JOBS_EVERY = 2  # seconds, likewise
COUNT_EVERY = 10  # seconds


@dataclass(frozen=True)
class Scoring:
    stage: Stage
    api: Api
    scored: Event
    """Set whenever this copy has committed scores."""


def start_process(name: str, settings: ServerSettings) -> Process:
    settings.check_listeners()
    log_as_json(name)
    process = Process()
    process.stop_on_signals()
    serve_metrics(settings)
    return process


def start_ingestion(workspace: Workspace, send: Send, settings: ServerSettings, process: Process) -> Api:
    from inkscore.ingestion.api import IngestionApi
    from inkscore.ingestion.dispatch import Dispatcher, count_waiting
    from inkscore.ingestion.opener import Opener

    entered = Event()
    dispatcher = Dispatcher(workspace.records, send, settings.pages_in_flight)
    process.repeat("dispatch", dispatcher.step, DISPATCH_EVERY, entered)
    process.repeat("count", lambda: PAGES_WAITING.set(count_waiting(workspace.records)), COUNT_EVERY)
    return IngestionApi(workspace, Opener(workspace.blobs, settings.stuck_seconds), entered)


def start_assembly(workspace: Workspace, send: Send, process: Process) -> tuple[Stage, Api]:
    from inkscore.assembly.api import AssemblyApi
    from inkscore.assembly.stage import AssemblyStage

    stage = AssemblyStage(workspace)
    process.repeat("placing", lambda: stage.assembler.catch_up(send), JOBS_EVERY)
    return stage, AssemblyApi(stage.assembler, send)


def start_scoring(workspace: Workspace, send: Send, process: Process) -> Scoring:
    from inkscore.scoring.api import MarkingApi
    from inkscore.scoring.evaluator import Evaluator
    from inkscore.scoring.learner import Learner
    from inkscore.scoring.meaning import Meaning
    from inkscore.scoring.score_log import ScoreLog
    from inkscore.scoring.scorers import Scorers
    from inkscore.scoring.stage import ScoringStage
    from inkscore.scoring.trainer import Trainer

    records, versions, meaning = workspace.records, Versions(workspace), Meaning()
    log, scorers, asked = ScoreLog(records), Scorers(workspace.blobs, meaning), Event()
    stage = ScoringStage(workspace, versions, scorers, log)

    def strikes(task: str) -> Strikes:
        process.on_exit.callback((made := Strikes(workspace.blobs, task)).release)
        return made

    trainer = Trainer(records, versions, scorers, strikes("training"), send)
    process.repeat("training", trainer.step, JOBS_EVERY, asked)
    learner = Learner(workspace, versions, stage.taught, strikes("learning"), asked)
    process.repeat("learning", learner.step, JOBS_EVERY)
    process.repeat(
        "evaluation", Evaluator(workspace, versions, meaning, strikes("evaluation")).step, JOBS_EVERY
    )
    return Scoring(stage, MarkingApi(workspace, versions, log, asked), log.grown)


def start_privacy(workspace: Workspace, folder: Path | None, process: Process) -> Api:
    from inkscore.cli.erasing import EveryService
    from inkscore.privacy.api import PrivacyApi
    from inkscore.privacy.eraser import Eraser

    eraser, asked = Eraser(workspace, EveryService(workspace, folder), alone=False), Event()
    process.repeat("deleting", eraser.step, JOBS_EVERY, asked)
    return PrivacyApi(workspace, asked)


def segmentation(blobs: Blobs, settings: ServerSettings) -> Stage:
    from inkscore.segmentation.stage import SegmentationStage

    return SegmentationStage(blobs)


def recognition(blobs: Blobs, settings: ServerSettings) -> Stage:
    """The character reader loads now, and the word reader too if the settings require both."""
    from inkscore.recognition.readers import Readers
    from inkscore.recognition.stage import RecognitionStage

    readers = Readers()
    readers.load(both=settings.both_readers)
    return RecognitionStage(blobs, readers)


def decoding(blobs: Blobs, settings: ServerSettings) -> Stage:
    from inkscore.decoding.english import english
    from inkscore.decoding.stage import DecodingStage

    english()
    return DecodingStage(blobs)


READING = {"segmentation": segmentation, "recognition": recognition, "decoding": decoding}
