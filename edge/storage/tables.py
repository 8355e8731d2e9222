"""The current table definitions. Every change requires a migration and a new REVISION."""

import sqlalchemy as sa

REVISION = "1"
metadata = sa.MetaData()

runs = sa.Table(
    "runs",
    metadata,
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
turns = sa.Table(
    "turns",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("owner", sa.String, nullable=False),
    sa.Column("created", sa.Double, nullable=False, index=True),
    sa.Column("thread", sa.String, index=True),
    sa.Column("body", sa.String, index=True),
    sa.Column("retry_key", sa.String, index=True, unique=True),
    sa.Column("document", sa.Text, nullable=False),
    sa.Index("turns_by_owner", "owner", "created"),
)
# Placeholders that are sent upstream instead of messages that must stay local. See redactions.py.
stand_ins = sa.Table(
    "stand_ins",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created", sa.Double, nullable=False, index=True),
    sa.Column("line", sa.Text, nullable=False),
)
# Heartbeats: each node that shares the database increments its `beat` while it is running.
boxes = sa.Table(
    "boxes",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("beat", sa.BigInteger, nullable=False),
)
# The plan cache: plans from the upstream model that ran successfully.
plans = sa.Table(
    "plans",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("caller", sa.String, nullable=False),
    sa.Column("used", sa.Double, nullable=False, index=True),
    sa.Column("goal", sa.Text, nullable=False),
    sa.Column("steps", sa.Text, nullable=False),
)
# Business records. `link1` and `link2` index the first two reference fields of the record's type.
records = sa.Table(
    "records",
    metadata,
    sa.Column("type", sa.String, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("link1", sa.String),
    sa.Column("link2", sa.String),
    sa.Column("names", sa.Text, nullable=False),
    sa.Column("document", sa.Text, nullable=False),
    sa.Index("records_by_link1", "type", "link1"),
    sa.Index("records_by_link2", "type", "link2"),
)
# Cache invalidation: for each data set that nodes cache in memory, a token that changes with the data.
revisions = sa.Table(
    "revisions",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("revision", sa.String, nullable=False),
    sa.Column("count", sa.Integer, nullable=False),
)
record_changes = sa.Table(
    "record_changes",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created", sa.Double, nullable=False, index=True),
    sa.Column("caller", sa.String, nullable=False),
    sa.Column("what", sa.Text, nullable=False),
    sa.Column("count", sa.Integer, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("document", sa.Text, nullable=False),
)
rule_uses = sa.Table(
    "rule_uses",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("runs", sa.BigInteger, nullable=False),
    sa.Column("hits", sa.BigInteger, nullable=False),
    sa.Column("seconds", sa.Double, nullable=False),
    sa.Column("corrections", sa.BigInteger, nullable=False),
    sa.Column("last_hit", sa.Double),
)
tasks = sa.Table(
    "tasks",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created", sa.Double, nullable=False, index=True),
    sa.Column("caller", sa.String, nullable=False),
    sa.Column("status", sa.String, nullable=False, index=True),
    sa.Column("tool", sa.String, nullable=False),
    sa.Column("task_type", sa.String, nullable=False),
    sa.Column("root", sa.String, nullable=False, index=True),
    sa.Column("document", sa.Text, nullable=False),
)
learned = sa.Table(
    "learned",
    metadata,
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
learning_versions = sa.Table(
    "learning_versions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("what", sa.String, nullable=False),
    sa.Column("count", sa.Integer, nullable=False),
    sa.Column("before", sa.Text, nullable=False),
)
