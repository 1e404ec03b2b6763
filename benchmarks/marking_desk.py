"""The scoring service in one thread, on typed answers to one item. Its background work is done on request."""

from collections.abc import Mapping
from threading import Event

from sqlalchemy import insert, select

from inkscore.assessment.model import Assessment, Item
from inkscore.ids import derive_id
from inkscore.roles import Role
from inkscore.rpc.tokens import Caller
from inkscore.runners.strikes import Strikes
from inkscore.scoring.assessments import put_version
from inkscore.scoring.learner import Learner
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.progress import item_progress
from inkscore.scoring.queue import next_answer
from inkscore.scoring.reviews import Reviews
from inkscore.scoring.score_log import ScoreLog
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.stage import ScoringStage
from inkscore.scoring.trainer import Trainer
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers, standings
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.events_pb2 import PROFILE_FAST, AnswerAssembled


class Desk:
    def __init__(self, workspace: Workspace, name: str, item: Item, meaning: Meaning) -> None:
        self.workspace, self.name, self.records = workspace, name, workspace.records
        self.versions, self.log = Versions(workspace), ScoreLog(workspace.records)
        scorers, strikes = Scorers(workspace.blobs, meaning), Strikes(workspace.blobs, "desk")
        self.stage = ScoringStage(workspace, self.versions, scorers, self.log)
        self.reviews = Reviews(workspace, self.versions, self.log)
        self._trainer = Trainer(self.records, self.versions, scorers, strikes, self.stage.handle)
        self._learner = Learner(workspace, self.versions, self.stage.taught, strikes, Event())
        self.put(item)

    def put(self, item: Item) -> None:
        self.item = item
        put_version(self.workspace, Assessment(self.name, {item.id: item}), PROFILE_FAST, with_job=True)
        self.settle()

    def take_in(self, texts: Mapping[str, str]) -> list[str]:
        """By student. Returns the answers' ids."""
        same = {"assessment_id": self.name, "item": self.item.id, "revision": 1, "withdrawn": False}
        same |= {column: [] for column in ("flags", "image_refs", "readers", "transcripts")}
        rows = [
            same | {"id": derive_id(self.name, student), "student": student, "work": student, "text": text}
            for student, text in texts.items()
        ]
        with self.records.write() as connection:
            connection.execute(insert(answers), rows)
        events, size = [AnswerAssembled(answer_id=row["id"]) for row in rows], self.stage.batch_size
        for start in range(0, len(events), size):
            self.stage.handle(events[start : start + size])
        return [row["id"] for row in rows]

    def settle(self) -> None:
        while self._trainer.step() or self._learner.advance(self.name, self.item.id):
            pass

    def next(self, marker: str = "marker") -> pb.NextAnswerResponse | None:
        reply = next_answer(self.records, self.name, self.item, marker)
        return reply if reply.HasField("answer") else None

    def mark(self, seen: pb.SeenAnswer, score: float, marker: str = "marker") -> pb.SubmitReviewResponse:
        request = pb.SubmitReviewRequest(
            **{field.name: value for field, value in seen.ListFields()}, score=score
        )
        return self.reviews.submit(request, Caller(marker, Role.reviewer, ()))

    def progress(self) -> pb.ItemProgress:
        with self.records.read() as connection:
            return item_progress(connection, self.name, self.item)

    def standings(self, status: int) -> list[AnyRow]:
        query = select(standings).where(standings.c.assessment_id == self.name, standings.c.status == status)
        with self.records.read() as connection:
            return list(connection.execute(query))
