"""The records. Any service may read a table; only the one named beside it writes to it.

A change here needs a migration in `migrations/versions/`; a test compares the two.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "ix": "%(table_name)s_by_%(column_0_name)s",
        "uq": "%(table_name)s_one_%(column_0_N_name)s",
        "fk": "%(table_name)s_of_%(referred_table_name)s",
    }
)

# The `token` command.
tokens = Table(
    "tokens",
    metadata,
    Column("name", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("assessments", JSON, nullable=False, doc="Empty for all."),
    Column("revoked", Boolean, nullable=False),
)

# Scoring. The versions themselves are blobs.
assessments = Table(
    "assessments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Text, nullable=False),
    Column("scoring_version", Text, doc="The latest that has been trained."),
    Column("failure", Text, doc="Why `version` could not be trained."),
    Column("profile", Integer, nullable=False),
)

# Scoring. A job trains an assessment's latest version, and then asks for the scores that are due.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("assessment_id", ForeignKey("assessments.id"), nullable=False),
    Column("item", Text, nullable=False, doc="Empty for all."),
    Column("replace_final", Boolean, nullable=False),
    Column("created", BigInteger, nullable=False),
)

# Ingestion. A scan is a file that was taken in; ids rise in the order of arrival.
scans = Table(
    "scans",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assessment_id", ForeignKey("assessments.id"), nullable=False),
    Column("batch", Text, nullable=False),
    Column("path", Text, index=True, doc="Where `grade` found it. An upload has none."),
    Column("uploader", Text, doc="The token that an upload came with."),
    Column("source", Text, nullable=False, doc="The path or name as the user gave it."),
    Column("digest", Text, nullable=False, index=True),
    Column("request_id", Text, nullable=False, index=True),
    Column("typed", Boolean, nullable=False),
    Column("student", Text),
    Column("item", Text),
    Column("per_page", Boolean, nullable=False),
    Column("per_folder", Boolean, nullable=False, default=False),
    Column("withdrawn", Boolean, nullable=False, default=False),
    Index("scans_by_batch", "assessment_id", "batch"),
    Index("scans_by_student", "assessment_id", "student"),
)

# Ingestion: the page ledger, which is also its outbox. A typed answer is a page with no image.
pages = Table(
    "pages",
    metadata,
    Column("id", Text, primary_key=True),
    Column("scan_id", ForeignKey("scans.id"), nullable=False),
    Column("assessment_id", Text, nullable=False),
    Column("batch", Text, nullable=False),
    Column("position", Integer, nullable=False, doc="Page or row number, from 1; 0 for an unopened file."),
    Column("student", Text, doc="Whom its file or row names. Assembly decides whose it is."),
    Column("item", Text),
    Column("content_ref", Text, doc="The image, or a typed answer's transcript."),
    Column("digest", Text, doc="Of its content."),
    Column("failure", Text, doc="Why there is no content."),
    Column("attempt", Integer, nullable=False, default=1),
    Column("profile", Integer, nullable=False, default=0),
    Column("context_ref", Text, nullable=False, default=""),
    Column("layout_ref", Text, nullable=False, default=""),
    Column("sent", BigInteger, doc="When this attempt's event last went out."),
    Column("settled", Boolean, nullable=False, default=False, doc="Ingestion has seen its outcome."),
    Index("pages_by_scan", "scan_id", "position"),
    Index("pages_in_order", "assessment_id", "scan_id", "position"),
    Index("pages_by_answer", "assessment_id", "student", "settled", "item"),
    Index("pages_by_batch", "settled", "assessment_id", "batch", "scan_id", "position"),
)

# Assembly. A page is waiting until it has an outcome for its latest attempt.
outcomes = Table(
    "outcomes",
    metadata,
    Column("page_id", ForeignKey("pages.id"), primary_key=True),
    Column("attempt", Integer, nullable=False),
    Column("transcript_ref", Text),
    Column("failure", Text, index=True),
)

# Assembly, which writes all its tables under the lock ("assembly", assessment id).
rolls = Table(
    "rolls",
    metadata,
    Column("assessment_id", ForeignKey("assessments.id"), primary_key=True),
    Column("roster", Text, nullable=False, doc="Drawn anew at each change to it, which ends any caching."),
    Column("version", Text, nullable=False, doc="The latest of the assessment that assembly has seen."),
    Column("basis", Text, nullable=False, doc="Names what of that version decides where pages go."),
)

# Assembly: everyone on the roster or, with none, everyone whose work came in.
students = Table(
    "students",
    metadata,
    Column("assessment_id", ForeignKey("assessments.id"), primary_key=True),
    Column("student", Text, primary_key=True, doc="Their id on the roster."),
    Column("name", Text, nullable=False),
    Column("on_roster", Boolean, nullable=False),
    Column("has_work", Boolean, nullable=False, doc="A named booklet with nothing in it is none."),
)

# Assembly: each of those students and each item for which there is no answer.
gaps = Table(
    "gaps",
    metadata,
    Column("assessment_id", ForeignKey("assessments.id"), primary_key=True),
    Column("student", Text, primary_key=True),
    Column("item", Text, primary_key=True),
)

# Assembly: the answers that a person has declared blank.
blanks = Table(
    "blanks",
    metadata,
    Column("assessment_id", ForeignKey("assessments.id"), primary_key=True),
    Column("student", Text, primary_key=True),
    Column("item", Text, primary_key=True),
)

# Assembly: what is left out of totals.
waivers = Table(
    "waivers",
    metadata,
    Column("assessment_id", ForeignKey("assessments.id"), primary_key=True),
    Column("student", Text, primary_key=True, doc="Empty for everyone: the item is dropped."),
    Column("item", Text, primary_key=True, doc="Empty for all."),
)

# Assembly: the batches that are closed.
closings = Table(
    "closings",
    metadata,
    Column("assessment_id", ForeignKey("assessments.id"), primary_key=True),
    Column("batch", Text, primary_key=True, doc="Empty once all have been."),
)

# Assembly: what people have said of a page.
decisions = Table(
    "decisions",
    metadata,
    Column("page_id", ForeignKey("pages.id"), primary_key=True),
    Column("student", Text),
    Column("item", Text, doc="Set if it is attached."),
    Column("discarded", Boolean, nullable=False),
    Column("transcript_ref", Text, doc="The reading that was split or corrected, which the page then keeps."),
    Column("cuts", JSON, nullable=False),
    Column("corrections", JSON, nullable=False, doc="By the box of the word."),
    Column("author", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
)

# Assembly: where each page that has an outcome goes.
placements = Table(
    "placements",
    metadata,
    Column("page_id", ForeignKey("pages.id"), primary_key=True),
    Column("assessment_id", Text, nullable=False),
    Column("student", Text),
    Column("identity", Integer, nullable=False),
    Column("role", Text),
    Column("item", Text),
    Column("suspect", Text, doc="Whose it seems to be, while a person must say."),
    Column("discarded", Boolean, nullable=False),
    Column("sheet_page", Integer, doc="Null for other paper; 0 for a sheet whose page is not known."),
    Column("name_boxes", JSON, nullable=False),
    Column("by_neighbours", Boolean, nullable=False, doc="It depends on the other pages of its file."),
    Column("held", Boolean, nullable=False, default=False, doc="It awaits them, and has never been placed."),
    Column("cuts", JSON, nullable=False, default=list),
    Column("stale", Boolean, nullable=False, default=False, doc="The roster or the items have changed."),
    Index("placements_by_student", "assessment_id", "student"),
    Index("placements_by_suspect", "assessment_id", "suspect"),
    Index("placements_by_stale", "stale", "assessment_id", "student"),
)

# Assembly: what a person must settle.
problems = Table(
    "problems",
    metadata,
    Column("id", Text, primary_key=True),
    Column("assessment_id", ForeignKey("assessments.id"), nullable=False),
    Column("kind", Integer, nullable=False),
    Column("place", Text, nullable=False, doc="Orders the list."),
    Column("student", Text, doc="Set if it arose among their pages, and not from one page alone."),
    Column("page_id", Text, index=True),
    Column("other_page_id", Text),
    Column("reason", Text, nullable=False),
    Column("items", JSON, nullable=False),
    Column("sheet_page", Integer, nullable=False),
    Column("name_read", Text, nullable=False),
    Column("id_read", Text, nullable=False),
    Column("candidates", JSON, nullable=False),
    Column("settled", Boolean, nullable=False, doc="No answer waits for this missing page."),
    Index("problems_by_kind", "assessment_id", "kind", "place", "id"),
    Index("problems_by_student", "assessment_id", "student"),
)

# Assembly. An answer keeps its id and its scores when its pages turn out to be another student's.
answers = Table(
    "answers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("assessment_id", ForeignKey("assessments.id"), nullable=False),
    Column("student", Text, nullable=False),
    Column("item", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("work", Text, nullable=False, doc="Names what the student handed in, however it was read."),
    Column("text", Text, nullable=False),
    Column("flags", JSON, nullable=False),
    Column("failure", Text, doc="Set when none of its pages could be read."),
    Column("image_refs", JSON, nullable=False, doc="The images that the text was read from."),
    Column("readers", JSON, nullable=False),
    Column("transcripts", JSON, nullable=False, doc="For each of those, its page id and the answer's share."),
    Column("edits", Text, nullable=False, default="", doc="Names people's corrections to those."),
    Column("withdrawn", Boolean, nullable=False),
    UniqueConstraint("assessment_id", "student", "item"),
    Index("answers_in_order", "assessment_id", "withdrawn", "student", "item", "revision", "id"),
)

# Assembly: the pages that a person marking an answer should see.
answer_pages = Table(
    "answer_pages",
    metadata,
    Column("answer_id", ForeignKey("answers.id"), primary_key=True),
    Column("page_id", ForeignKey("pages.id"), primary_key=True, index=True),
    Column("ordinal", Integer, nullable=False),
    Column("transcript_ref", Text, doc="Of the answer's share."),
    Column("counts", Boolean, nullable=False, doc="Its text is the answer's, and not a rival's."),
    Column("boxes", JSON, nullable=False),
    Column("quarter_turns", Integer, nullable=False),
)

# Assembly: what it has read from the dead-letter topic.
dead_letters = Table(
    "dead_letters",
    metadata,
    Column("id", Text, primary_key=True),
    Column("stage", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("page_id", Text, nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("answer_id", Text, nullable=False),
    Column("score_revision", Integer, nullable=False, doc="The answer's at the time; 0 if it had none."),
    Column("created", BigInteger, nullable=False),
)

# Scoring, whose outbox it is too. Rows are only ever added; an answer's highest revision is its score.
scores = Table(
    "scores",
    metadata,
    Column("answer_id", ForeignKey("answers.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column(
        "sequence",
        BigInteger,
        nullable=False,
        unique=True,
        doc="From 1, in commit order. Deletions leave gaps.",
    ),
    Column("created", BigInteger, nullable=False),
    Column("answer_revision", Integer, nullable=False),
    Column("work", Text, nullable=False),
    Column("status", Integer, nullable=False),
    Column("score", Double, doc="Only when final."),
    Column("machine_score", Double),
    Column("confidence", Double),
    Column("min_score", Double),
    Column("max_score", Double),
    Column("reasons", JSON, nullable=False),
    Column(
        "evidence", LargeBinary, doc="An Evidence message. It points into the answer's text, and holds none."
    ),
    Column("second_mark", Boolean, nullable=False),
    Column("author", Text, nullable=False),
    Column("assessment_version", Text, nullable=False),
    Column("scorer_version", Text, nullable=False),
    Column("models", JSON, nullable=False),
    Column("image_refs", JSON, nullable=False),
    Column(
        "undoubted", Boolean, nullable=False, doc="Nothing but want of evidence keeps it from being final."
    ),
    Column("group_key", Text, doc="The same for answers that say the same thing."),
    Column("kind", Integer, nullable=False, doc="How a person's mark was made."),
    Column("queued", Boolean, nullable=False, doc="The queue chose the answer, and not the person."),
    Column("second_score", Double, doc="Another person's, beside an imported mark."),
    Column("marked_for", Text, doc="A hash of the student that an imported mark's table named."),
    Column("decision_id", Text, doc="The same for the marks that a person gave at once."),
    Column("undone_decision_id", Text, index=True, doc="Taken back, so the row restores an earlier one."),
)

# Scoring. Each answer's latest score, written with it, and its place in the review queue.
standings = Table(
    "standings",
    metadata,
    Column("answer_id", ForeignKey("answers.id"), primary_key=True),
    Column("assessment_id", Text, nullable=False),
    Column("item", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("answer_revision", Integer, nullable=False),
    Column("status", Integer, nullable=False),
    Column("score", Double),
    *(
        Column(column.name, column.type, nullable=column.nullable)
        for column in scores.c[
            *("sequence", "machine_score", "confidence", "scorer_version", "second_mark", "undoubted"),
            *("group_key", "author", "kind", "queued", "decision_id"),
        ]
    ),
    Column("wanted", Integer, nullable=False, doc="The kind of mark that it waits for, if any."),
    Column("priority", Double, nullable=False, doc="The lowest teaches most."),
    Column("draw", Double, nullable=False, doc="The lowest are a random sample."),
    Index("standings_of_status", "assessment_id", "status", "item", "score", "answer_revision", "answer_id"),
    Index("standings_by_status", "assessment_id", "item", "status", "answer_id"),
    Index("standings_by_priority", "assessment_id", "item", "wanted", "priority"),
    Index("standings_by_draw", "assessment_id", "item", "wanted", "draw"),
    Index("standings_by_group", "assessment_id", "item", "wanted", "group_key", "answer_id"),
    Index(
        "standings_by_confidence", "assessment_id", "item", "wanted", "undoubted", "confidence", "answer_id"
    ),
    Index("standings_by_author", "assessment_id", "item", "author", "sequence"),
    Index("standings_by_second_mark", "assessment_id", "item", "second_mark", "status", "sequence"),
)

# Scoring. The answers that the queue has given to markers, until someone marks them.
holds = Table(
    "holds",
    metadata,
    Column("answer_id", ForeignKey("answers.id"), primary_key=True),
    Column("marker", Text, primary_key=True),
    Column("assessment_id", Text, nullable=False),
    Column("item", Text, nullable=False),
    Column("kind", Integer, nullable=False, doc="Unless SINGLE, the scores are hidden from this marker."),
    Column("until", BigInteger, nullable=False, doc="No one else is given it before then."),
    Column("skipped", BigInteger, doc="When."),
    Index("holds_by_item", "assessment_id", "item", "marker"),
)

# Scoring. What each item has learned from people's marks, and what its samples have shown.
learning = Table(
    "learning",
    metadata,
    Column("assessment_id", ForeignKey("assessments.id"), primary_key=True),
    Column("item", Text, primary_key=True),
    Column(
        "offers", Integer, nullable=False, default=0, doc="Made by the queue; every few is a random draw."
    ),
    Column(
        "forgotten", Integer, nullable=False, default=0, doc="Rises to void a training that is under way."
    ),
    Column("scorer_ref", Text),
    Column("taught_to", Text, doc="The version of the item's own scorer that the last training built on."),
    Column("trained_through", BigInteger, nullable=False, default=0, doc="A sequence."),
    Column("marks", Integer, nullable=False, default=0, doc="How many it had then."),
    Column("marks_learned", Integer, nullable=False, default=0),
    Column("failure", Text, doc="Of the last training."),
    Column(
        "sample_from", BigInteger, nullable=False, default=0, doc="Blind marks after this sequence count."
    ),
    Column("released", JSON, nullable=False, default=list, doc="The ids of those that the scorer may learn."),
    Column("confidence_limit", Double, doc="Of the checkpoint that is under way, or that proved it."),
    Column("sample_size", Integer, nullable=False, default=0, doc="0 unless a checkpoint is under way."),
    Column("last_draw", Double),
    Column("proven", Boolean, nullable=False, default=False),
    Column("failed_checkpoints", Integer, nullable=False, default=0),
    Column("marks_at_checkpoint", Integer, nullable=False, default=0),
    Column("sample_marks", Integer, nullable=False, default=0, doc="At the last checkpoint."),
    Column("sample_agreed", Integer, nullable=False, default=0),
    Column(
        "second_marks_from", BigInteger, nullable=False, default=0, doc="Those after this sequence count."
    ),
    Column("stopped_on", Text, doc="Names what the final scores rested on when second marks fell short."),
    Column("stop_marks", Integer, nullable=False, default=0),
    Column("stop_agreed", Integer, nullable=False, default=0),
)

# Scoring. Each item's latest evaluation.
evaluations = Table(
    "evaluations",
    metadata,
    Column("assessment_id", ForeignKey("assessments.id"), primary_key=True),
    Column("item", Text, primary_key=True),
    Column("job_id", Text, nullable=False, doc="Empty unless one is waiting or running."),
    Column("created", BigInteger, nullable=False),
    Column("compare", Boolean, nullable=False),
    Column("figures", Text, doc="JSON."),
    Column("failure", Text),
)

# Scoring. One row for each topic: the sequence of the last score that it is known to hold.
published = Table(
    "published",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("sequence", BigInteger, nullable=False),
)

# Query adds exports and privacy adds deletions, both through `audit.py`. No row is changed or removed.
audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("created", BigInteger, nullable=False),
    Column("actor", Text, nullable=False),
    Column("action", Integer, nullable=False),
    Column("assessment_id", Text, nullable=False, index=True, doc="It may have been deleted."),
    Column("detail", Text, nullable=False),
)

# Privacy. A deletion is asked for, then its data is erased, and it is finished once no copy is left.
deletions = Table(
    "deletions",
    metadata,
    Column("id", ForeignKey("audit.id"), primary_key=True, autoincrement=False),
    Column("assessment_id", Text, nullable=False),
    Column("whole", Boolean, nullable=False),
    Column("student", Text, doc="Only until their data is erased."),
    Column("last_scan", Integer, nullable=False, doc="It waits until the pages up to this scan are read."),
    Column("items", JSON, nullable=False, default=[], doc="Those that it took an answer from."),
    Column("pages", Integer, nullable=False, default=0),
    Column("answers", Integer, nullable=False, default=0),
    Column("advice", JSON, nullable=False, default=[], doc="What is left for a person to do."),
    Column("last_sequence", BigInteger, nullable=False, default=0, index=True, doc="Never given again."),
    Column("erased", Boolean, nullable=False, default=False),
    Column("finished", Boolean, nullable=False, default=False),
    Column("sweep_after", BigInteger, doc="When to look again, for what work in hand has left since."),
)
