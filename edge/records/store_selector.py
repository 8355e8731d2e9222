"""Selects the real record store or, while that is empty, the sample store, which is a separate SQLite file."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from threading import Lock

import sqlalchemy as sa

from ..config.schema import ResolvedSettings
from ..storage import tables
from ..storage.database import Database, create_sqlite_engine
from ..storage.sqlite_files import discard_if_corrupt
from .sample_data import generate_sample_records
from .schema import RecordTypeRegistry
from .store import RecordStore, RecordTransaction

_SAMPLE_TABLES = [tables.records, tables.revisions, tables.record_changes]
_SAMPLE_VERSION_ID = "§made"  # the row of `revisions` that holds the date and schema revision of the sample data


class RecordStoreSelector:
    def __init__(self, settings: ResolvedSettings, database: Database) -> None:
        self._settings = settings
        self.real_store = RecordStore(database.engine, is_sample=False)
        self._sample_lock = Lock()
        self._sample_store: RecordStore | None = None
        self._sample_date: date | None = None

    def get_current_date(self) -> date:
        return datetime.now(self._settings.effective_timezone).date()

    def get_active_store(self, types: RecordTypeRegistry) -> RecordStore:
        with self.real_store.begin_read(types) as transaction:
            return self._get_sample_store(types) if self._should_use_sample(transaction) else self.real_store

    async def has_records(self, types: RecordTypeRegistry) -> bool:
        def has_real_records() -> bool:
            with self.real_store.begin_read(types) as transaction:
                return not transaction.is_empty

        return await asyncio.to_thread(has_real_records)

    @contextmanager
    def begin_read(self, types: RecordTypeRegistry) -> Iterator[RecordTransaction]:
        with self.real_store.begin_read(types) as transaction:
            if not self._should_use_sample(transaction):
                yield transaction
                return
        with self._get_sample_store(types).begin_read(types) as transaction:
            yield transaction

    def _should_use_sample(self, real_transaction: RecordTransaction) -> bool:
        return real_transaction.is_empty and self._settings.sample_plant

    def _get_sample_store(self, types: RecordTypeRegistry) -> RecordStore:
        """The sample data is regenerated daily, because its dates are relative to the current date."""
        with self._sample_lock:
            today = self.get_current_date()
            if self._sample_store is None or self._sample_date != today:
                if self._sample_store is None:
                    file = self._settings.data_dir / "sample.db"
                    discard_if_corrupt(file)
                    engine = create_sqlite_engine(file)
                else:
                    engine = self._sample_store.engine
                store = RecordStore(engine, is_sample=True)
                _populate_sample_store(store, types, today)
                self._sample_store = store
                self._sample_date = today
            return self._sample_store


def _populate_sample_store(store: RecordStore, types: RecordTypeRegistry, today: date) -> None:
    version = f"{today} {tables.REVISION}"
    version_query = sa.select(tables.revisions.c.revision).where(tables.revisions.c.id == _SAMPLE_VERSION_ID)
    with store.engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        if sa.inspect(connection).has_table(tables.revisions.name) and connection.scalar(version_query) == version:
            return
        tables.metadata.drop_all(connection, _SAMPLE_TABLES)
        tables.metadata.create_all(connection, _SAMPLE_TABLES)
        transaction = RecordTransaction(store, connection, types)
        for type_name, rows in generate_sample_records(today).items():
            if type_name in types:
                transaction.write_rows(type_name, {types[type_name].get_key(row): row for row in rows})
        connection.execute(tables.revisions.insert(), {"id": _SAMPLE_VERSION_ID, "revision": version, "count": 0})
