"""SQL storage of learned items. Each state change creates a version that can be rolled back to."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from ..core.errors import NotFoundError
from ..domain.run import generate_id
from ..storage.database import Database, build_upsert
from ..storage.tables import learned, learning_versions, revisions
from .items import Learned, State

REVISION_ID = "§learning"  # the row of `revisions` whose token changes with every version
MAX_LISTED_IDS = 3
BATCH_SIZE = 1000
_NEWEST_FIRST = (learned.c.created.desc(), learned.c.id)
_UPSERT_REVISION = build_upsert(revisions, "revision")
_COLUMNS = ("id", "created", "kind", "source", "state")


class LearnedItemRepository:
    """All methods are blocking."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._engine = database.engine

    def get_revision(self) -> str | None:
        with self._engine.connect() as connection:
            revision: str | None = connection.scalar(
                sa.select(revisions.c.revision).where(revisions.c.id == REVISION_ID)
            )
        return revision

    def find(self, limit: int | None = None, offset: int = 0, **filters: str | Sequence[str]) -> Iterator[Learned]:
        """Yield items newest first. Each filter maps a column to a value or to a sequence of accepted values."""
        query = learned.select().where(*_build_conditions(filters)).order_by(*_NEWEST_FIRST)
        with self._engine.connect() as connection:
            rows = connection.execute(query.offset(offset).limit(limit)).all()
        for row in rows:
            yield Learned.model_validate(
                json.loads(row.document) | {name: getattr(row, name) for name in (*_COLUMNS, "caller", "topic")}
            )

    def list_ids(self, limit: int, offset: int = 0, **filters: str | Sequence[str]) -> list[str]:
        """Like `find`, but return only the ids, which is much faster."""
        query = sa.select(learned.c.id).where(*_build_conditions(filters)).order_by(*_NEWEST_FIRST)
        with self._engine.connect() as connection:
            return list(connection.scalars(query.offset(offset).limit(limit)))

    def find_by_ids(self, ids: Sequence[str]) -> Iterator[Learned]:
        for start in range(0, len(ids), BATCH_SIZE):
            yield from self.find(id=ids[start : start + BATCH_SIZE])

    def count(self, **filters: str | Sequence[str]) -> int:
        with self._engine.connect() as connection:
            return (
                connection.scalar(sa.select(sa.func.count()).select_from(learned).where(*_build_conditions(filters)))
                or 0
            )

    def get(self, item_id: str) -> Learned:
        item = next(self.find(id=item_id), None) if item_id.isalnum() else None
        if item is None:
            raise NotFoundError("no learned item has this id")
        return item

    def insert_unversioned(self, item: Learned) -> None:
        """Store an item that does not affect routing yet, and therefore needs no version."""
        with self._engine.begin() as connection:
            connection.execute(learned.insert(), _serialize_item(item))

    def commit_version(
        self, description: str, items: Sequence[Learned] = (), states: Mapping[str, State] | None = None
    ) -> None:
        """Insert or replace `items` and set `states`, which maps item ids to new states, as one version."""
        with self._begin_write() as connection:
            states = {**(states or {}), **{item.id: item.state for item in items}}
            stored_states = self._load_states(connection, list(states))
            for item in items:
                connection.execute(learned.delete().where(learned.c.id == item.id))
            if items:
                connection.execute(learned.insert(), list(map(_serialize_item, items)))
            previous_states = {item_id: stored_states.get(item_id, "off") for item_id in states}
            self._write_version(connection, description, states, previous_states)

    def delete(self, item_id: str) -> None:
        with self._begin_write() as connection:
            connection.execute(learned.delete().where(learned.c.id == item_id))
            self._write_version(connection, "deleted", {}, {item_id: "off"})
        self._database.request_wal_purge()

    def list_versions(self, limit: int) -> list[dict[str, Any]]:
        """Return the latest versions. `ids` is empty for a version that changed more than MAX_LISTED_IDS items."""
        columns = learning_versions.c
        ids_column = sa.case((columns.count <= MAX_LISTED_IDS, columns.before), else_="{}").label("ids")
        query = sa.select(columns.id.label("version"), columns.created, columns.what, columns.count, ids_column)
        with self._engine.connect() as connection:
            rows = connection.execute(query.order_by(columns.id.desc()).limit(limit)).mappings()
            return [{**row, "ids": list(json.loads(row["ids"]))} for row in rows]

    def roll_back(self, version: int) -> None:
        """Restore the states that items had after `version`. This creates a new version, so it can be reverted."""
        columns = learning_versions.c
        with self._begin_write() as connection:
            if not 0 <= version <= (connection.scalar(sa.select(sa.func.max(columns.id))) or 0):
                raise NotFoundError(f"there is no version {version}")
            states: dict[str, State] = {}
            query = sa.select(columns.before).where(columns.id > version).order_by(columns.id.desc())
            for previous_states in connection.scalars(query):
                states |= json.loads(previous_states)
            # An item restored to `pending` would become live again with the next refit.
            states = {item_id: "off" if state == "pending" else state for item_id, state in states.items()}
            self._write_version(
                connection, f"rolled back to {version}", states, self._load_states(connection, list(states))
            )

    def delete_expired(self, retention_seconds: float, max_teacher_examples: int) -> None:
        """Delete expired evidence and approval history, and all but the latest `max_teacher_examples`."""
        columns = learned.c
        teacher_cutoff = (
            sa.select(columns.created)
            .where(columns.source == "teacher")
            .order_by(columns.created.desc())
            .offset(max_teacher_examples)
            .limit(1)
            .scalar_subquery()
        )
        is_expired = columns.created < time.time() - retention_seconds
        with self._engine.begin() as connection:
            connection.execute(learned.delete().where(columns.state == "kept", is_expired))
            connection.execute(learned.delete().where(columns.source == "teacher", columns.created <= teacher_cutoff))

    @contextmanager
    def _begin_write(self) -> Iterator[sa.Connection]:
        with self._engine.begin() as connection:
            # Updating the revision row also acquires the write lock.
            connection.execute(_UPSERT_REVISION, {"id": REVISION_ID, "revision": generate_id(), "count": 0})
            yield connection

    def _load_states(self, connection: sa.Connection, ids: list[str]) -> dict[str, State]:
        states: dict[str, State] = {}
        for start in range(0, len(ids), BATCH_SIZE):
            query = sa.select(learned.c.id, learned.c.state).where(learned.c.id.in_(ids[start : start + BATCH_SIZE]))
            states.update((row.id, row.state) for row in connection.execute(query))
        return states

    def _write_version(
        self,
        connection: sa.Connection,
        description: str,
        states: Mapping[str, State],
        previous_states: Mapping[str, State],
    ) -> None:
        """Apply `states`, and record `previous_states` for rollback."""
        if rows := [{"item_id": item_id, "state": state} for item_id, state in states.items()]:
            connection.execute(learned.update().where(learned.c.id == sa.bindparam("item_id")), rows)
        version = (connection.scalar(sa.select(sa.func.max(learning_versions.c.id))) or 0) + 1
        version_row = {
            "id": version,
            "created": time.time(),
            "what": description,
            "count": len(previous_states),
            "before": json.dumps(previous_states),
        }
        connection.execute(learning_versions.insert(), version_row)


def _build_conditions(filters: Mapping[str, str | Sequence[str]]) -> list[sa.ColumnElement[bool]]:
    return [learned.c[name].in_([value] if isinstance(value, str) else value) for name, value in filters.items()]


def _serialize_item(item: Learned) -> dict[str, Any]:
    document = item.model_dump_json(exclude=set(_COLUMNS), exclude_defaults=True)
    return {name: getattr(item, name) for name in (*_COLUMNS, "caller", "topic")} | {"document": document}
