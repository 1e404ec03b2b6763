"""Does the jobs, beside the stage: trains each new version, then asks for the scores that are due."""

import logging
from functools import partial

from sqlalchemy import delete, select

from inkscore.runners.stage import Send
from inkscore.runners.strikes import Strikes
from inkscore.scoring.assessments import record_failure, start_scoring_with
from inkscore.scoring.due import due_answers
from inkscore.scoring.failures import do_first, failure_of, failure_or_crash_of
from inkscore.scoring.scorer import Answer
from inkscore.scoring.scorers import LOADED, Scorers
from inkscore.storage.records import AnyRow, Records
from inkscore.storage.tables import jobs
from inkscore.storage.versions import Versions
from inkscore.v1.events_pb2 import ScoreRequested

log = logging.getLogger(__name__)


class Trainer:
    def __init__(
        self, records: Records, versions: Versions, scorers: Scorers, strikes: Strikes, send: Send
    ) -> None:
        self._records, self._versions, self._scorers = records, versions, scorers
        self._strikes, self._send = strikes, send

    def step(self) -> bool:
        """Do the oldest job whose assessment no other copy has in hand. Returns whether there was one."""
        with self._records.read() as connection:
            waiting = connection.execute(select(jobs).order_by(jobs.c.created)).all()
        return do_first(waiting, self._take_turn)

    def _take_turn(self, job: AnyRow) -> bool:
        with self._records.turn(("job", job.assessment_id)) as ours:
            if ours:
                self._do(job)
        return ours

    def _do(self, job: AnyRow) -> None:
        version = self._versions.state(job.assessment_id).version
        train = partial(self._train, job.assessment_id, version)
        failure = failure_or_crash_of(train, "training", job.id, self._strikes)
        # After a failure too: the version before it still scores.
        asking = failure_of(partial(self._ask, job), "training", job.id)
        if failure or asking:
            record_failure(self._records, job.assessment_id, version, failure or asking)
        with self._records.write() as connection:
            connection.execute(delete(jobs).where(jobs.c.id == job.id))
        log.info("job done", extra={"job_id": job.id, "version": version})

    def _train(self, assessment_id: str, version: str) -> None:
        items = list(self._versions.load(version).items.values())
        for item in items:
            self._scorers.train(item)
        for item in items[:LOADED]:  # so that no student's answer waits for a network to load
            if scorer := self._scorers.get(item):
                scorer.suggest([Answer(item.prompt)])
        start_scoring_with(self._records, assessment_id, version)

    def _ask(self, job: AnyRow) -> None:
        replace = job.replace_final
        for ids in due_answers(
            self._records, self._versions, job.assessment_id, job.item, replace_final=replace
        ):
            self._send([ScoreRequested(answer_id=one, job_id=job.id, replace_final=replace) for one in ids])
