"""SQL storage of records. The rows of small types are also cached in memory until the type's revision changes."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any, TypeVar

import sqlalchemy as sa

from ..domain.run import generate_id
from ..storage.database import build_upsert, open_snapshot
from ..storage.tables import records, revisions
from .name_index import NameIndex, normalize_names
from .schema import RecordType, RecordTypeRegistry, Row

# A type with more rows is queried by index, and is read in full only when a query needs every row.
MAX_CACHED_ROWS = 5000
BATCH_SIZE = 5000
WRITE_LOCK_ID = "§writing"  # the row of `revisions` that a writer updates to acquire the write lock
Value = TypeVar("Value")
_UPSERT_REVISION = build_upsert(revisions, "revision", "count")
_TYPE_FILTER = records.c.type == sa.bindparam("type_name")
_KEY_FILTERS = {name: records.c[name].in_(sa.bindparam("keys", expanding=True)) for name in ("id", "link1", "link2")}
_SELECT_ALL = sa.select(records.c.document).where(_TYPE_FILTER).order_by(records.c.id)
_SELECT_BY_COLUMN = {
    name: sa.select(records.c.document).where(_TYPE_FILTER, key_filter) for name, key_filter in _KEY_FILTERS.items()
}
_SELECT_REVISIONS = revisions.select()


class RecordStore:
    def __init__(self, engine: sa.Engine, *, is_sample: bool) -> None:
        self.engine = engine
        self.is_sample = is_sample
        self.cache: dict[tuple[str, str], tuple[object, Any]] = {}  # (type name, cache key) -> (version, value)
        self._write_lock = Lock()

    @contextmanager
    def begin_read(self, types: RecordTypeRegistry) -> Iterator["RecordTransaction"]:
        with open_snapshot(self.engine) as connection:
            yield RecordTransaction(self, connection, types)

    @contextmanager
    def begin_write(self, types: RecordTypeRegistry) -> Iterator["RecordTransaction"]:
        """Writers are serialized across all nodes, so the rows that a writer reads are still current at its commit."""
        with self._write_lock, self.engine.begin() as connection:
            connection.execute(_UPSERT_REVISION, {"id": WRITE_LOCK_ID, "revision": generate_id(), "count": 0})
            yield RecordTransaction(self, connection, types)


class RecordTransaction:
    """A consistent snapshot of the records. The returned rows are shared with the cache: do not mutate them."""

    def __init__(self, store: RecordStore, connection: sa.Connection, types: RecordTypeRegistry) -> None:
        self._store = store
        self.connection = connection
        self.types = types
        self.is_sample = store.is_sample
        self._revisions = {name: (revision, count) for name, revision, count in connection.execute(_SELECT_REVISIONS)}
        self._large_type_cache: dict[object, Any] = {}  # discarded with this transaction

    @property
    def is_empty(self) -> bool:
        return not any(map(self.count_rows, self._revisions))

    def count_rows(self, type_name: str) -> int:
        return int(self._revisions.get(type_name, ("", 0))[1])

    def is_small(self, type_name: str) -> bool:
        return self.count_rows(type_name) <= MAX_CACHED_ROWS

    def get_cached(self, type_name: str, cache_key: str, compute: Callable[[], Value]) -> Value:
        """Return the result of `compute`, cached in the store until the type's rows or definition change."""
        version = self._revisions.get(type_name), self.types[type_name]
        entry = self._store.cache.get((type_name, cache_key))
        if entry is None or entry[0] != version:
            entry = version, compute()
            self._store.cache[type_name, cache_key] = entry
        value: Value = entry[1]
        return value

    def list_rows(self, type_name: str) -> list[Row]:
        def select_rows() -> list[Row]:
            return _parse_rows(self.connection.scalars(_SELECT_ALL, {"type_name": type_name}).all())

        return self._get_cached_by_size(type_name, "rows", select_rows)

    def get_page(self, type_name: str, offset: int, limit: int) -> list[Row]:
        query = _SELECT_ALL.offset(offset).limit(limit)
        return _parse_rows(self.connection.scalars(query, {"type_name": type_name}).all())

    def find_by_keys(self, type_name: str, keys: Sequence[str]) -> dict[str, Row]:
        get_key = self.types[type_name].get_key
        if not self.is_small(type_name) and len(keys) < self.count_rows(type_name) / 3:
            return {get_key(row): row for row in self._select_by_column(type_name, "id", keys)}
        rows = self._get_cached_by_size(
            type_name, "by key", lambda: {get_key(row): row for row in self.list_rows(type_name)}
        )
        return {key: rows[key] for key in keys if key in rows}

    def find_by_field(self, type_name: str, field_name: str, values: Sequence[str]) -> list[Row]:
        """Return the rows whose `field_name` is one of `values`."""
        record_type = self.types[type_name]
        column = _get_indexed_column(record_type, field_name)
        if column and not self.is_small(type_name):
            return sorted(self._select_by_column(type_name, column, values), key=record_type.get_key)
        value_set = set(values)
        return [row for row in self.list_rows(type_name) if row.get(field_name) in value_set]

    def get_name_index(self, type_name: str) -> NameIndex:
        def build_index() -> NameIndex:
            query = sa.select(records.c.id, records.c.names).where(_TYPE_FILTER)
            rows = self.connection.execute(query, {"type_name": type_name})
            entries = ((key, names.split("\n") if names else normalize_names(key)) for key, names in rows)
            return NameIndex(entries, head_final=self.types[type_name].head_final)

        return self.get_cached(type_name, "names", build_index)

    def write_rows(self, type_name: str, rows: dict[str, Row | None]) -> None:
        """Replace the record of each key in `rows`. A value of None deletes the record."""
        record_type = self.types[type_name]
        keys = list(rows)
        delete_statement = records.delete().where(_TYPE_FILTER, _KEY_FILTERS["id"])
        for start in range(0, len(keys), BATCH_SIZE):
            batch = keys[start : start + BATCH_SIZE]
            self.connection.execute(delete_statement, {"type_name": type_name, "keys": batch})
            table_rows = [self._serialize_row(type_name, key, row) for key in batch if (row := rows[key]) is not None]
            if table_rows:
                self.connection.execute(records.insert(), table_rows)
        count_query = sa.select(sa.func.count()).select_from(records).where(_TYPE_FILTER)
        row_count = self.connection.scalar(count_query, {"type_name": record_type.name})
        revision = generate_id()
        self._revisions[type_name] = revision, row_count
        self.connection.execute(_UPSERT_REVISION, {"id": type_name, "revision": revision, "count": row_count})

    def _get_cached_by_size(self, type_name: str, cache_key: str, compute: Callable[[], Value]) -> Value:
        """Cache the result of `compute` in the store for a small type, and only in this transaction for a large one."""
        if self.is_small(type_name):
            return self.get_cached(type_name, cache_key, compute)
        key = type_name, cache_key, self._revisions[type_name]
        if key not in self._large_type_cache:
            self._large_type_cache[key] = compute()
        value: Value = self._large_type_cache[key]
        return value

    def _serialize_row(self, type_name: str, key: str, row: Row) -> Row:
        record_type = self.types[type_name]
        names = (
            normalize_names(key, row.get("name", ""), aliases=row.get("aliases", "")) if record_type.is_named else []
        )
        references = record_type.indexed_references
        return {
            "type": type_name,
            "id": key,
            "link1": row.get(references[0]) if references else None,
            "link2": row.get(references[1]) if len(references) > 1 else None,
            "names": "\n".join(names),
            "document": json.dumps(row, ensure_ascii=False),
        }

    def _select_by_column(self, type_name: str, column: str, values: Sequence[str]) -> Iterator[Row]:
        distinct_values = list(set(values))
        for start in range(0, len(distinct_values), BATCH_SIZE):
            parameters = {"type_name": type_name, "keys": distinct_values[start : start + BATCH_SIZE]}
            yield from _parse_rows(self.connection.scalars(_SELECT_BY_COLUMN[column], parameters).all())


def _get_indexed_column(record_type: RecordType, field_name: str) -> str | None:
    if record_type.key == [field_name]:
        return "id"
    if field_name in record_type.indexed_references:
        return f"link{record_type.indexed_references.index(field_name) + 1}"
    return None


def _parse_rows(documents: Sequence[str]) -> list[Row]:
    # Parsing one JSON array is several times faster, and the rows share the strings of their field names.
    rows: list[Row] = json.loads(f"[{','.join(documents)}]")
    return rows
