"""How the services read the records together: pages with their outcomes, and answers with their scores."""

from sqlalchemy import case, exists, func, select

from inkscore.storage.tables import answers, outcomes, pages, scans, scores
from inkscore.v1.events_pb2 import STATUS_PENDING

# Each page with its scan and, unless it is waiting, its outcome.
ledger = pages.join(scans).outerjoin(
    outcomes, (outcomes.c.page_id == pages.c.id) & (outcomes.c.attempt == pages.c.attempt)
)

_any_score = scores.alias()
_latest = select(func.max(_any_score.c.revision)).where(_any_score.c.answer_id == answers.c.id)
# Each answer with its latest score, if it has one.
answers_with_scores = answers.outerjoin(
    scores, (scores.c.answer_id == answers.c.id) & (scores.c.revision == _latest.scalar_subquery())
)
_page, _outcome = pages.alias(), outcomes.alias()
more_is_coming = exists().where(
    *(_page.c[name] == answers.c[name] for name in ("assessment_id", "student")),
    (_page.c.item == answers.c.item) | (_page.c.item.is_(None) & _page.c.failure.is_(None)),
    ~_page.c.settled,
    ~exists().where(_outcome.c.page_id == _page.c.id),
)
# A score for an earlier revision of the answer is not its score; nor is one that a new page will overturn.
answer_status = case(
    ((scores.c.answer_revision == answers.c.revision) & ~more_is_coming, scores.c.status),
    else_=STATUS_PENDING,
)
