"""Database access on one thread. Transactions run in submission order, so a read sees every earlier write."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.dialects import postgresql, sqlite

from ...router.errors import FileError
from ..config.schema import DATABASE_FILE, ResolvedSettings
from .sqlite_files import (
    RESTORE_REMEDY,
    check_sqlite_version,
    describe_error,
    find_corruption,
    is_corruption_error,
    suggest_remedy,
    truncate_wal,
)
from .tables import REVISION

BUSY_TIMEOUT_SECONDS = 30
DELETE_BATCH_SIZE = 500
MIGRATION_LOCK_ID = 18790
WRITE_DELAY_SECONDS = 0.02
Value = TypeVar("Value")
TransactionFunction = Callable[[sa.Connection], Value]
log = logging.getLogger("mtrouter.store")


class DamagedDatabaseError(FileError):
    """The SQLite file is corrupt."""


def create_sqlite_engine(file: Path, synchronous: str = "NORMAL", journal_mode: str = "WAL") -> sa.Engine:
    file.touch(0o600)
    url = sa.URL.create("sqlite", database=str(file))
    engine = sa.create_engine(url, connect_args={"timeout": BUSY_TIMEOUT_SECONDS}, hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def configure_connection(connection: Any, _record: object) -> None:
        connection.isolation_level = "IMMEDIATE"
        pragmas = {"journal_mode": journal_mode, "synchronous": synchronous, "secure_delete": "ON", "cache_size": -1000}
        for name, value in pragmas.items():
            connection.execute(f"PRAGMA {name}={value}")

    return engine


@contextmanager
def open_snapshot(engine: sa.Engine) -> Iterator[sa.Connection]:
    """Yield a connection whose reads all see the same snapshot and block no writer."""
    with engine.connect() as connection:
        is_sqlite = engine.name == "sqlite"
        connection.exec_driver_sql("BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield connection


class Database:
    """A SQLite file in the data directory, or a PostgreSQL database that several nodes share."""

    def __init__(self, settings: ResolvedSettings, *, verify: bool = False) -> None:
        """With `verify`, the whole SQLite file is checked for corruption first."""
        url = settings.database and sa.make_url(settings.database.get_secret_value()).set(
            drivername="postgresql+psycopg"
        )
        file = settings.data_dir / DATABASE_FILE
        display_name = f"the database {url.database} at {url.host}" if url else str(file)
        if not url:
            check_sqlite_version()
            if verify and (corruption := find_corruption(file)):
                raise DamagedDatabaseError(f"{file} is damaged ({corruption}). {RESTORE_REMEDY}.")
        try:
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.engine = _create_postgresql_engine(url) if url else create_sqlite_engine(file)
            with FileLock(settings.data_dir / "migration.lock"):
                migrate_schema(self.engine, display_name)
            self._connection = self.engine.connect()
        except (OSError, UnicodeDecodeError, sa.exc.DBAPIError) as error:
            if url and not isinstance(error, OSError):
                raise FileError(f"cannot use {display_name} ({describe_error(error)}). Check `database`.") from None
            cause = describe_error(error)
            remedy = suggest_remedy(error, settings.data_dir)
            if is_corruption_error(error):
                raise DamagedDatabaseError(f"{file} is damaged ({cause}). {remedy}.") from None
            raise FileError(f"cannot use {settings.data_dir if url else file} ({cause}). {remedy}.") from None
        self.is_shared = bool(url)
        self._file = file
        self._is_wal_purge_due = verify and not url  # the last server may have been killed before its purge
        self._executor = ThreadPoolExecutor(1, "store")
        self._queued_writes: list[TransactionFunction[object]] = []

    async def run_transaction(self, function: TransactionFunction[Value], *, durable: bool = False) -> Value:
        """Run `function` and commit. Every commit survives a process crash; a `durable` one also a power failure."""
        return await asyncio.shield(asyncio.wrap_future(self._submit_transaction(function, durable)))

    def enqueue_write(self, function: TransactionFunction[object]) -> None:
        """Queue `function` without waiting. It commits with the next transaction, or after WRITE_DELAY_SECONDS."""
        if not self._queued_writes:
            asyncio.get_running_loop().call_later(WRITE_DELAY_SECONDS, self._submit_queued_writes)
        self._queued_writes.append(function)

    async def delete_expired_rows(
        self, timestamp_column: sa.Column[Any], max_age_seconds: float, *conditions: sa.ColumnElement[bool]
    ) -> None:
        """Delete in batches, so that the transactions of requests can run between them."""
        table = timestamp_column.table
        is_expired = timestamp_column < time.time() - max_age_seconds
        expired_ids = sa.select(table.c.id).where(is_expired, *conditions).limit(DELETE_BATCH_SIZE)
        statement = table.delete().where(table.c.id.in_(expired_ids))
        while await self.run_transaction(lambda connection: connection.execute(statement).rowcount):
            pass

    async def flush(self) -> None:
        """Wait until every queued write has been committed or has failed."""
        with suppress(sa.exc.DBAPIError):
            await self.run_transaction(_do_nothing)

    def request_wal_purge(self) -> None:
        """Erase overwritten data from the write-ahead log too, after the next transaction that finds it idle.

        Call this inside the transaction that overwrites the data, or after its commit.
        """
        self._is_wal_purge_due = not self.is_shared

    def create_separate_engine(self) -> sa.Engine:
        return _create_postgresql_engine(self.engine.url)

    def build_insert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """Return an INSERT in the dialect of this database, which supports ON CONFLICT."""
        return postgresql.insert(table) if self.is_shared else sqlite.insert(table)

    def close(self) -> None:
        self._submit_queued_writes()
        self._executor.shutdown()
        self._purge_wal_if_due()
        self._connection.close()
        self.engine.dispose()

    def _submit_queued_writes(self) -> None:
        if self._queued_writes:
            self._submit_transaction(_do_nothing, durable=False).add_done_callback(_log_future_error)

    def _submit_transaction(self, function: TransactionFunction[Value], durable: bool) -> "Future[Value]":
        queued_writes = self._queued_writes
        self._queued_writes = []
        return self._executor.submit(self._run_batch, queued_writes, function, durable)

    def _run_batch(
        self, queued_writes: list[TransactionFunction[object]], function: TransactionFunction[Value], durable: bool
    ) -> Value:
        """Run `queued_writes` and then `function` in one transaction.

        If it fails, retry each in a separate transaction, so that one failure does not discard the other writes.
        """
        try:
            return self._execute_transaction(queued_writes, function, durable)
        except Exception:
            if not queued_writes:
                raise
        for write in queued_writes:
            try:
                self._execute_transaction([], write, durable=False)
            except Exception as error:
                _log_write_error(error)
        return self._execute_transaction([], function, durable)

    def _execute_transaction(
        self, queued_writes: list[TransactionFunction[object]], function: TransactionFunction[Value], durable: bool
    ) -> Value:
        needs_full_sync = durable and not self.is_shared  # every PostgreSQL commit is already durable
        if needs_full_sync:
            driver: Any = self._connection.connection.driver_connection
            driver.execute("PRAGMA synchronous=FULL")
        try:
            with self._connection.begin():
                for write in queued_writes:
                    write(self._connection)
                return function(self._connection)
        finally:
            if needs_full_sync:
                driver.execute("PRAGMA synchronous=NORMAL")
            self._purge_wal_if_due()

    def _purge_wal_if_due(self) -> None:
        if self._is_wal_purge_due:
            self._is_wal_purge_due = False  # cleared first, so that a concurrent request is not lost
            if not truncate_wal(self._file):
                self._is_wal_purge_due = True


def build_upsert(table: sa.Table, *updated_columns: str) -> sa.TextClause:
    """Return an INSERT that updates `updated_columns` if the id exists. It is valid in SQLite and PostgreSQL."""
    names = [column.name for column in table.columns]
    return sa.text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({', '.join(f':{name}' for name in names)}) "
        f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in updated_columns)}"
    )


def _do_nothing(_connection: sa.Connection) -> None:
    pass


def _log_future_error(future: "Future[None]") -> None:
    if error := future.exception():
        _log_write_error(error)


def _log_write_error(error: BaseException) -> None:
    log.error("could not write to the database: %r", getattr(error, "orig", error))


def _create_postgresql_engine(url: sa.URL) -> sa.Engine:
    # Detect a dead connection within seconds.
    timeouts = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}
    return sa.create_engine(url, connect_args=timeouts, pool_pre_ping=True, hide_parameters=True)


def migrate_schema(engine: sa.Engine, display_name: object) -> None:
    """Upgrade the schema to REVISION. `display_name` identifies the database in error messages."""
    with engine.begin() as connection:
        if engine.name == "postgresql":  # several nodes may start concurrently
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK_ID)))
        is_new = not sa.inspect(connection).has_table("alembic_version")
        stored_revision = None if is_new else connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if stored_revision == REVISION:
            return
        if stored_revision and int(stored_revision) > int(REVISION):
            raise FileError(
                f"{display_name} was written by a later mtrouter (schema revision {stored_revision}; "
                f"this version supports {REVISION}). Upgrade mtrouter."
            )
        from alembic import command, config

        if engine.name == "sqlite":  # otherwise the driver commits each DDL statement separately
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        alembic_config = config.Config(attributes={"connection": connection})
        alembic_config.set_main_option(
            "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
        )
        command.upgrade(alembic_config, REVISION)
