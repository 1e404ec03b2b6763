"""The records. Any service may read a table; only the one named beside it writes to it."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    func,
    select,
)

metadata = MetaData()

# Written once, when the workspace is made.
about = Table(
    "about",
    metadata,
    Column("format_version", Integer, nullable=False),
    Column("assessment_id", Text, nullable=False),
)

# Ingestion. A scan is a file that was taken in; ids rise in the order of arrival.
scans = Table(
    "scans",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("path", Text, nullable=False, index=True),
    Column("source", Text, nullable=False, doc="The path as the user gave it."),
    Column("digest", Text, nullable=False, index=True),
    Column("request_id", Text, nullable=False, index=True, doc="The same for the same content and claim."),
    Column("typed", Boolean, nullable=False),
    Column("item", Text),
    Column("per_page", Boolean, nullable=False),
    Column("withdrawn", Boolean, nullable=False, default=False),
)

# Ingestion: the page ledger. Each row of a table of typed answers is a page with no image.
pages = Table(
    "pages",
    metadata,
    Column("id", Text, primary_key=True),
    Column("scan_id", ForeignKey("scans.id"), nullable=False, index=True),
    Column("position", Integer, nullable=False, doc="Page or row number, from 1; 0 for an unopened file."),
    Column("student", Text),
    Column("item", Text),
    Column("content_ref", Text, doc="The image, or a typed answer's transcript."),
    Column("failure", Text, doc="Why there is no content."),
    Column("attempt", Integer, nullable=False, default=1),
    Column("profile", Integer, nullable=False, default=0),
    Column("context_ref", Text, nullable=False, default=""),
    Index("pages_by_answer", "student", "item"),
)

# Assembly. A page is waiting until it has an outcome for its latest attempt.
outcomes = Table(
    "outcomes",
    metadata,
    Column("page_id", ForeignKey("pages.id"), primary_key=True),
    Column("attempt", Integer, nullable=False),
    Column("transcript_ref", Text),
    Column("failure", Text),
)

# Assembly.
answers = Table(
    "answers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("student", Text, nullable=False),
    Column("item", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("flags", JSON, nullable=False),
    Column("failure", Text, doc="Set when none of its pages could be read."),
    Column("image_refs", JSON, nullable=False, doc="The images that the text was read from."),
    Column("readers", JSON, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    UniqueConstraint("student", "item"),
)

# Scoring. Rows are only ever added; an answer's highest revision is its current score.
scores = Table(
    "scores",
    metadata,
    Column("answer_id", ForeignKey("answers.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("answer_revision", Integer, nullable=False),
    Column("status", Integer, nullable=False),
    Column("score", Float, doc="Only when final."),
    Column("machine_score", Float),
    Column("confidence", Float),
    Column("min_score", Float),
    Column("max_score", Float),
    Column("reasons", JSON, nullable=False),
    Column("author", Text, nullable=False),
    Column("assessment_version", Text, nullable=False),
    Column("scorer_version", Text, nullable=False),
    Column("models", JSON, nullable=False),
    Column("image_refs", JSON, nullable=False),
)

# Each page with its scan and, unless it is waiting, its outcome.
ledger = pages.join(scans).outerjoin(
    outcomes, (outcomes.c.page_id == pages.c.id) & (outcomes.c.attempt == pages.c.attempt)
)

_any_score = scores.alias()
_latest = select(func.max(_any_score.c.revision)).where(_any_score.c.answer_id == answers.c.id)
# Each answer with its current score, if it has one.
answers_with_scores = answers.outerjoin(
    scores, (scores.c.answer_id == answers.c.id) & (scores.c.revision == _latest.scalar_subquery())
)
