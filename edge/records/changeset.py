"""A set of record changes that can be previewed, applied atomically, logged and undone."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from ..core.errors import ConflictError, NotFoundError
from ..core.hashing import compute_digest
from ..storage.tables import record_changes
from .schema import Row
from .store import RecordTransaction

_SUMMARY_COLUMNS = [column for column in record_changes.c if column.name not in ("document", "caller")]


@dataclass
class Change:
    type: str
    key: str
    before: Row | None
    after: Row | None
    rules: list[str] = field(default_factory=list)

    @property
    def fields(self) -> dict[str, tuple[Any, Any]]:
        """The (old, new) values of each field that differs."""
        before, after = self.before or {}, self.after or {}
        pairs = {name: (before.get(name), after.get(name)) for name in before | after}
        return {name: (old, new) for name, (old, new) in pairs.items() if old != new}


class ChangeSet:
    def __init__(self, transaction: RecordTransaction) -> None:
        self._transaction = transaction
        self._changes_by_key: dict[tuple[str, str], Change] = {}

    def __iter__(self) -> Iterator[Change]:
        return (change for change in self._changes_by_key.values() if change.before != change.after)

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def get_current_rows(self, type_name: str, keys: list[str]) -> dict[str, Row]:
        """Return the rows for `keys` with the pending changes applied."""
        unchanged_keys = [key for key in keys if (type_name, key) not in self._changes_by_key]
        rows = self._transaction.find_by_keys(type_name, unchanged_keys)
        for key in keys:
            change = self._changes_by_key.get((type_name, key))
            if change and change.after:
                rows[key] = change.after
        return rows

    def put(self, type_name: str, key: str, before: Row | None, after: Row | None, rule: str = "") -> None:
        change = self._changes_by_key.setdefault((type_name, key), Change(type_name, key, before, after))
        change.after = after
        if rule:
            change.rules.append(rule)

    def merge(self, type_name: str, rows: list[Row], rule: str = "") -> None:
        """Insert or update `rows`. A field that a row omits keeps its current value."""
        keys = list(map(self._transaction.types[type_name].get_key, rows))
        current_rows = self.get_current_rows(type_name, keys)
        for key, row in zip(keys, rows, strict=True):
            before = current_rows.get(key)
            after = (before or {}) | row
            self.put(type_name, key, before, after, rule)
            current_rows[key] = after

    @property
    def fingerprint(self) -> str:
        return compute_digest(self._serialize_changes())

    def commit(self, change_id: str, caller: str, description: str) -> None:
        rows_by_type: dict[str, dict[str, Row | None]] = defaultdict(dict)
        for change in self:
            rows_by_type[change.type][change.key] = change.after
        for type_name, rows in rows_by_type.items():
            self._transaction.write_rows(type_name, rows)
        log_entry = {
            "id": change_id,
            "created": time.time(),
            "caller": caller,
            "what": description,
            "count": len(self),
            "document": self._serialize_changes(),
            "undone": False,
        }
        self._transaction.connection.execute(record_changes.insert(), log_entry)

    def _serialize_changes(self) -> str:
        entries = [[change.type, change.key, change.before, change.after, change.rules] for change in self]
        return json.dumps(entries, ensure_ascii=False)


def list_latest_changes(transaction: RecordTransaction, limit: int) -> list[Row]:
    query = sa.select(*_SUMMARY_COLUMNS).order_by(record_changes.c.created.desc()).limit(limit)
    return [dict(row) for row in transaction.connection.execute(query).mappings()]


def load_changes(transaction: RecordTransaction, change_id: str) -> list[Change]:
    query = sa.select(record_changes.c.document).where(record_changes.c.id == change_id)
    document = transaction.connection.scalar(query)
    if document is None:
        raise NotFoundError("the change log has no entry with this change id")
    return [Change(*entry) for entry in json.loads(document)]


def undo_changes(transaction: RecordTransaction, change_id: str, caller: str) -> list[Change]:
    """Revert a logged change set and return its changes. Fails if any of its records has been modified since."""
    changes = load_changes(transaction, change_id)
    mark_undone = (
        record_changes.update().where(record_changes.c.id == change_id, ~record_changes.c.undone).values(undone=True)
    )
    if not transaction.connection.execute(mark_undone).rowcount:
        raise ConflictError(f"the change {change_id} has been undone already")
    inverse = ChangeSet(transaction)
    for type_name in {change.type for change in changes}:
        type_changes = [change for change in changes if change.type == type_name]
        is_known_type = type_name in transaction.types
        stored_rows = (
            transaction.find_by_keys(type_name, [change.key for change in type_changes]) if is_known_type else {}
        )
        for change in type_changes:
            if stored_rows.get(change.key) != change.after or not is_known_type:
                raise ConflictError(
                    f"{type_name} {change.key} has been changed again since. Undo the later change first."
                )
            inverse.put(type_name, change.key, change.after, change.before)
    inverse.commit(compute_digest("undo", change_id)[:12], caller, f"undo {change_id}")
    return changes
