"""The first stored format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "assessments",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("scoring_version", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("profile", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("assessments_key")),
    )
    op.create_table(
        "audit",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("audit_key")),
    )
    op.create_index(op.f("audit_by_assessment_id"), "audit", ["assessment_id"], unique=False)
    op.create_table(
        "dead_letters",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("page_id", sa.Text(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("answer_id", sa.Text(), nullable=False),
        sa.Column("score_revision", sa.Integer(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("dead_letters_key")),
    )
    op.create_table(
        "published",
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("topic", name=op.f("published_key")),
    )
    op.create_table(
        "tokens",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("assessments", sa.JSON(), nullable=False),
        sa.Column("revoked", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("tokens_key")),
        sa.UniqueConstraint("digest", name=op.f("tokens_one_digest")),
    )
    op.create_table(
        "answers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("student", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("work", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("flags", sa.JSON(), nullable=False),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("image_refs", sa.JSON(), nullable=False),
        sa.Column("readers", sa.JSON(), nullable=False),
        sa.Column("transcripts", sa.JSON(), nullable=False),
        sa.Column("edits", sa.Text(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("answers_of_assessments")),
        sa.PrimaryKeyConstraint("id", name=op.f("answers_key")),
        sa.UniqueConstraint(
            "assessment_id", "student", "item", name=op.f("answers_one_assessment_id_student_item")
        ),
    )
    op.create_index(
        "answers_in_order",
        "answers",
        ["assessment_id", "withdrawn", "student", "item", "revision", "id"],
        unique=False,
    )
    op.create_table(
        "blanks",
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("student", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("blanks_of_assessments")),
        sa.PrimaryKeyConstraint("assessment_id", "student", "item", name=op.f("blanks_key")),
    )
    op.create_table(
        "closings",
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("batch", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("closings_of_assessments")),
        sa.PrimaryKeyConstraint("assessment_id", "batch", name=op.f("closings_key")),
    )
    op.create_table(
        "deletions",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Column("student", sa.Text(), nullable=True),
        sa.Column("last_scan", sa.Integer(), nullable=False),
        sa.Column("items", sa.JSON(), nullable=False),
        sa.Column("pages", sa.Integer(), nullable=False),
        sa.Column("answers", sa.Integer(), nullable=False),
        sa.Column("advice", sa.JSON(), nullable=False),
        sa.Column("last_sequence", sa.BigInteger(), nullable=False),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("sweep_after", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["id"], ["audit.id"], name=op.f("deletions_of_audit")),
        sa.PrimaryKeyConstraint("id", name=op.f("deletions_key")),
    )
    op.create_index(op.f("deletions_by_last_sequence"), "deletions", ["last_sequence"], unique=False)
    op.create_table(
        "evaluations",
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("job_id", sa.Text(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.Column("compare", sa.Boolean(), nullable=False),
        sa.Column("figures", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["assessment_id"], ["assessments.id"], name=op.f("evaluations_of_assessments")
        ),
        sa.PrimaryKeyConstraint("assessment_id", "item", name=op.f("evaluations_key")),
    )
    op.create_table(
        "gaps",
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("student", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("gaps_of_assessments")),
        sa.PrimaryKeyConstraint("assessment_id", "student", "item", name=op.f("gaps_key")),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("replace_final", sa.Boolean(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("jobs_of_assessments")),
        sa.PrimaryKeyConstraint("id", name=op.f("jobs_key")),
    )
    op.create_table(
        "learning",
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("offers", sa.Integer(), nullable=False),
        sa.Column("forgotten", sa.Integer(), nullable=False),
        sa.Column("scorer_ref", sa.Text(), nullable=True),
        sa.Column("taught_to", sa.Text(), nullable=True),
        sa.Column("trained_through", sa.BigInteger(), nullable=False),
        sa.Column("marks", sa.Integer(), nullable=False),
        sa.Column("marks_learned", sa.Integer(), nullable=False),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("sample_from", sa.BigInteger(), nullable=False),
        sa.Column("released", sa.JSON(), nullable=False),
        sa.Column("confidence_limit", sa.Double(), nullable=True),
        sa.Column("sample_size", sa.Integer(), nullable=False),
        sa.Column("last_draw", sa.Double(), nullable=True),
        sa.Column("proven", sa.Boolean(), nullable=False),
        sa.Column("failed_checkpoints", sa.Integer(), nullable=False),
        sa.Column("marks_at_checkpoint", sa.Integer(), nullable=False),
        sa.Column("sample_marks", sa.Integer(), nullable=False),
        sa.Column("sample_agreed", sa.Integer(), nullable=False),
        sa.Column("second_marks_from", sa.BigInteger(), nullable=False),
        sa.Column("stopped_on", sa.Text(), nullable=True),
        sa.Column("stop_marks", sa.Integer(), nullable=False),
        sa.Column("stop_agreed", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("learning_of_assessments")),
        sa.PrimaryKeyConstraint("assessment_id", "item", name=op.f("learning_key")),
    )
    op.create_table(
        "problems",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Integer(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("student", sa.Text(), nullable=True),
        sa.Column("page_id", sa.Text(), nullable=True),
        sa.Column("other_page_id", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("items", sa.JSON(), nullable=False),
        sa.Column("sheet_page", sa.Integer(), nullable=False),
        sa.Column("name_read", sa.Text(), nullable=False),
        sa.Column("id_read", sa.Text(), nullable=False),
        sa.Column("candidates", sa.JSON(), nullable=False),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("problems_of_assessments")),
        sa.PrimaryKeyConstraint("id", name=op.f("problems_key")),
    )
    op.create_index("problems_by_kind", "problems", ["assessment_id", "kind", "place", "id"], unique=False)
    op.create_index(op.f("problems_by_page_id"), "problems", ["page_id"], unique=False)
    op.create_index("problems_by_student", "problems", ["assessment_id", "student"], unique=False)
    op.create_table(
        "rolls",
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("roster", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("basis", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("rolls_of_assessments")),
        sa.PrimaryKeyConstraint("assessment_id", name=op.f("rolls_key")),
    )
    op.create_table(
        "scans",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("batch", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=True),
        sa.Column("uploader", sa.Text(), nullable=True),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=False),
        sa.Column("typed", sa.Boolean(), nullable=False),
        sa.Column("student", sa.Text(), nullable=True),
        sa.Column("item", sa.Text(), nullable=True),
        sa.Column("per_page", sa.Boolean(), nullable=False),
        sa.Column("per_folder", sa.Boolean(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("scans_of_assessments")),
        sa.PrimaryKeyConstraint("id", name=op.f("scans_key")),
    )
    op.create_index("scans_by_batch", "scans", ["assessment_id", "batch"], unique=False)
    op.create_index(op.f("scans_by_digest"), "scans", ["digest"], unique=False)
    op.create_index(op.f("scans_by_path"), "scans", ["path"], unique=False)
    op.create_index(op.f("scans_by_request_id"), "scans", ["request_id"], unique=False)
    op.create_index("scans_by_student", "scans", ["assessment_id", "student"], unique=False)
    op.create_table(
        "students",
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("student", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("on_roster", sa.Boolean(), nullable=False),
        sa.Column("has_work", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("students_of_assessments")),
        sa.PrimaryKeyConstraint("assessment_id", "student", name=op.f("students_key")),
    )
    op.create_table(
        "waivers",
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("student", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["assessment_id"], ["assessments.id"], name=op.f("waivers_of_assessments")),
        sa.PrimaryKeyConstraint("assessment_id", "student", "item", name=op.f("waivers_key")),
    )
    op.create_table(
        "holds",
        sa.Column("answer_id", sa.Text(), nullable=False),
        sa.Column("marker", sa.Text(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("kind", sa.Integer(), nullable=False),
        sa.Column("until", sa.BigInteger(), nullable=False),
        sa.Column("skipped", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["answer_id"], ["answers.id"], name=op.f("holds_of_answers")),
        sa.PrimaryKeyConstraint("answer_id", "marker", name=op.f("holds_key")),
    )
    op.create_index("holds_by_item", "holds", ["assessment_id", "item", "marker"], unique=False)
    op.create_table(
        "pages",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("scan_id", sa.Integer(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("batch", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("student", sa.Text(), nullable=True),
        sa.Column("item", sa.Text(), nullable=True),
        sa.Column("content_ref", sa.Text(), nullable=True),
        sa.Column("digest", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("profile", sa.Integer(), nullable=False),
        sa.Column("context_ref", sa.Text(), nullable=False),
        sa.Column("layout_ref", sa.Text(), nullable=False),
        sa.Column("sent", sa.BigInteger(), nullable=True),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["scan_id"], ["scans.id"], name=op.f("pages_of_scans")),
        sa.PrimaryKeyConstraint("id", name=op.f("pages_key")),
    )
    op.create_index("pages_by_answer", "pages", ["assessment_id", "student", "settled", "item"], unique=False)
    op.create_index(
        "pages_by_batch", "pages", ["settled", "assessment_id", "batch", "scan_id", "position"], unique=False
    )
    op.create_index("pages_by_scan", "pages", ["scan_id", "position"], unique=False)
    op.create_index("pages_in_order", "pages", ["assessment_id", "scan_id", "position"], unique=False)
    op.create_table(
        "scores",
        sa.Column("answer_id", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.Column("answer_revision", sa.Integer(), nullable=False),
        sa.Column("work", sa.Text(), nullable=False),
        sa.Column("status", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("machine_score", sa.Double(), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=True),
        sa.Column("min_score", sa.Double(), nullable=True),
        sa.Column("max_score", sa.Double(), nullable=True),
        sa.Column("reasons", sa.JSON(), nullable=False),
        sa.Column("evidence", sa.LargeBinary(), nullable=True),
        sa.Column("second_mark", sa.Boolean(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("assessment_version", sa.Text(), nullable=False),
        sa.Column("scorer_version", sa.Text(), nullable=False),
        sa.Column("models", sa.JSON(), nullable=False),
        sa.Column("image_refs", sa.JSON(), nullable=False),
        sa.Column("undoubted", sa.Boolean(), nullable=False),
        sa.Column("group_key", sa.Text(), nullable=True),
        sa.Column("kind", sa.Integer(), nullable=False),
        sa.Column("queued", sa.Boolean(), nullable=False),
        sa.Column("second_score", sa.Double(), nullable=True),
        sa.Column("marked_for", sa.Text(), nullable=True),
        sa.Column("decision_id", sa.Text(), nullable=True),
        sa.Column("undone_decision_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["answer_id"], ["answers.id"], name=op.f("scores_of_answers")),
        sa.PrimaryKeyConstraint("answer_id", "revision", name=op.f("scores_key")),
        sa.UniqueConstraint("sequence", name=op.f("scores_one_sequence")),
    )
    op.create_index(op.f("scores_by_undone_decision_id"), "scores", ["undone_decision_id"], unique=False)
    op.create_table(
        "standings",
        sa.Column("answer_id", sa.Text(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("answer_revision", sa.Integer(), nullable=False),
        sa.Column("status", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.Column("machine_score", sa.Double(), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=True),
        sa.Column("scorer_version", sa.Text(), nullable=False),
        sa.Column("second_mark", sa.Boolean(), nullable=False),
        sa.Column("undoubted", sa.Boolean(), nullable=False),
        sa.Column("group_key", sa.Text(), nullable=True),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("kind", sa.Integer(), nullable=False),
        sa.Column("queued", sa.Boolean(), nullable=False),
        sa.Column("decision_id", sa.Text(), nullable=True),
        sa.Column("wanted", sa.Integer(), nullable=False),
        sa.Column("priority", sa.Double(), nullable=False),
        sa.Column("draw", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["answer_id"], ["answers.id"], name=op.f("standings_of_answers")),
        sa.PrimaryKeyConstraint("answer_id", name=op.f("standings_key")),
    )
    op.create_index(
        "standings_by_author", "standings", ["assessment_id", "item", "author", "sequence"], unique=False
    )
    op.create_index(
        "standings_by_confidence",
        "standings",
        ["assessment_id", "item", "wanted", "undoubted", "confidence", "answer_id"],
        unique=False,
    )
    op.create_index(
        "standings_by_draw", "standings", ["assessment_id", "item", "wanted", "draw"], unique=False
    )
    op.create_index(
        "standings_by_group",
        "standings",
        ["assessment_id", "item", "wanted", "group_key", "answer_id"],
        unique=False,
    )
    op.create_index(
        "standings_by_priority", "standings", ["assessment_id", "item", "wanted", "priority"], unique=False
    )
    op.create_index(
        "standings_by_second_mark",
        "standings",
        ["assessment_id", "item", "second_mark", "status", "sequence"],
        unique=False,
    )
    op.create_index(
        "standings_by_status", "standings", ["assessment_id", "item", "status", "answer_id"], unique=False
    )
    op.create_index(
        "standings_of_status",
        "standings",
        ["assessment_id", "status", "item", "score", "answer_revision", "answer_id"],
        unique=False,
    )
    op.create_table(
        "answer_pages",
        sa.Column("answer_id", sa.Text(), nullable=False),
        sa.Column("page_id", sa.Text(), nullable=False),
        sa.Column("ordinal", sa.Integer(), nullable=False),
        sa.Column("transcript_ref", sa.Text(), nullable=True),
        sa.Column("counts", sa.Boolean(), nullable=False),
        sa.Column("boxes", sa.JSON(), nullable=False),
        sa.Column("quarter_turns", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["answer_id"], ["answers.id"], name=op.f("answer_pages_of_answers")),
        sa.ForeignKeyConstraint(["page_id"], ["pages.id"], name=op.f("answer_pages_of_pages")),
        sa.PrimaryKeyConstraint("answer_id", "page_id", name=op.f("answer_pages_key")),
    )
    op.create_index(op.f("answer_pages_by_page_id"), "answer_pages", ["page_id"], unique=False)
    op.create_table(
        "decisions",
        sa.Column("page_id", sa.Text(), nullable=False),
        sa.Column("student", sa.Text(), nullable=True),
        sa.Column("item", sa.Text(), nullable=True),
        sa.Column("discarded", sa.Boolean(), nullable=False),
        sa.Column("transcript_ref", sa.Text(), nullable=True),
        sa.Column("cuts", sa.JSON(), nullable=False),
        sa.Column("corrections", sa.JSON(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["page_id"], ["pages.id"], name=op.f("decisions_of_pages")),
        sa.PrimaryKeyConstraint("page_id", name=op.f("decisions_key")),
    )
    op.create_table(
        "outcomes",
        sa.Column("page_id", sa.Text(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("transcript_ref", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["page_id"], ["pages.id"], name=op.f("outcomes_of_pages")),
        sa.PrimaryKeyConstraint("page_id", name=op.f("outcomes_key")),
    )
    op.create_index(op.f("outcomes_by_failure"), "outcomes", ["failure"], unique=False)
    op.create_table(
        "placements",
        sa.Column("page_id", sa.Text(), nullable=False),
        sa.Column("assessment_id", sa.Text(), nullable=False),
        sa.Column("student", sa.Text(), nullable=True),
        sa.Column("identity", sa.Integer(), nullable=False),
        sa.Column("role", sa.Text(), nullable=True),
        sa.Column("item", sa.Text(), nullable=True),
        sa.Column("suspect", sa.Text(), nullable=True),
        sa.Column("discarded", sa.Boolean(), nullable=False),
        sa.Column("sheet_page", sa.Integer(), nullable=True),
        sa.Column("name_boxes", sa.JSON(), nullable=False),
        sa.Column("by_neighbours", sa.Boolean(), nullable=False),
        sa.Column("held", sa.Boolean(), nullable=False),
        sa.Column("cuts", sa.JSON(), nullable=False),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["page_id"], ["pages.id"], name=op.f("placements_of_pages")),
        sa.PrimaryKeyConstraint("page_id", name=op.f("placements_key")),
    )
    op.create_index("placements_by_stale", "placements", ["stale", "assessment_id", "student"], unique=False)
    op.create_index("placements_by_student", "placements", ["assessment_id", "student"], unique=False)
    op.create_index("placements_by_suspect", "placements", ["assessment_id", "suspect"], unique=False)
