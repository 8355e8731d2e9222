"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("caller", sa.String, nullable=False),
        sa.Column("driver", sa.String),
        sa.Column("updated", sa.Double, nullable=False, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("cancel_asked", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("secrets", sa.Text),
        sa.Index("runs_by_age", "status", "updated"),
    )
    op.create_table(
        "turns",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("created", sa.Double, nullable=False, index=True),
        sa.Column("thread", sa.String, index=True),
        sa.Column("body", sa.String, index=True),
        sa.Column("retry_key", sa.String, index=True, unique=True),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("turns_by_owner", "owner", "created"),
    )
    op.create_table(
        "stand_ins",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created", sa.Double, nullable=False, index=True),
        sa.Column("line", sa.Text, nullable=False),
    )
    op.create_table(
        "boxes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("beat", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "plans",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("caller", sa.String, nullable=False),
        sa.Column("used", sa.Double, nullable=False, index=True),
        sa.Column("goal", sa.Text, nullable=False),
        sa.Column("steps", sa.Text, nullable=False),
    )
    op.create_table(
        "records",
        sa.Column("type", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("link1", sa.String),
        sa.Column("link2", sa.String),
        sa.Column("names", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("records_by_link1", "type", "link1"),
        sa.Index("records_by_link2", "type", "link2"),
    )
    op.create_table(
        "revisions",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("revision", sa.String, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
    )
    op.create_table(
        "record_changes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created", sa.Double, nullable=False, index=True),
        sa.Column("caller", sa.String, nullable=False),
        sa.Column("what", sa.Text, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "rule_uses",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("runs", sa.BigInteger, nullable=False),
        sa.Column("hits", sa.BigInteger, nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("corrections", sa.BigInteger, nullable=False),
        sa.Column("last_hit", sa.Double),
    )
    op.create_table(
        "tasks",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created", sa.Double, nullable=False, index=True),
        sa.Column("caller", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False, index=True),
        sa.Column("tool", sa.String, nullable=False),
        sa.Column("task_type", sa.String, nullable=False),
        sa.Column("root", sa.String, nullable=False, index=True),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "learned",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("caller", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("source", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("topic", sa.String, nullable=False, index=True),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("learned_by_state", "state", "source", "created"),
    )
    op.create_table(
        "learning_versions",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("what", sa.String, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
        sa.Column("before", sa.Text, nullable=False),
    )
