"""A backup is a SQLite file with every table, whether the server uses SQLite or PostgreSQL."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout

from ...router.errors import FileError
from ..config.schema import DATABASE_FILE, ResolvedSettings
from ..core.scratch import create_scratch_directory
from ..domain.run import Run
from ..execution import transitions
from ..storage import tables
from ..storage.database import DamagedDatabaseError, Database, create_sqlite_engine, migrate_schema, open_snapshot
from ..storage.sqlite_files import (
    RESTORE_REMEDY,
    describe_error,
    find_corruption,
    is_corruption_error,
    move_database,
    suggest_remedy,
)

BATCH_SIZE = 2000
# A restore never deletes rows of these tables: without the record of an executed write, a retry would repeat it.
HISTORY_TABLES = (tables.runs, tables.turns, tables.stand_ins, tables.boxes, tables.tasks)


@dataclass(frozen=True)
class RestoreResult:
    previous_data: Path  # a backup of the replaced data, or the damaged database itself
    was_damaged: bool


def create_backup(settings: ResolvedSettings, file: Path) -> int:
    """Returns the row count. `file` appears complete or not at all."""
    if file.exists():
        raise FileError(f"{file}: a file is already there. Choose another path.")
    if not settings.database and not (settings.data_dir / DATABASE_FILE).exists():
        raise FileError(
            f"{settings.data_dir} has no {DATABASE_FILE}. Pass the --config or --data-dir that the server uses."
        )
    with closing(Database(settings, verify=True)) as database:
        try:
            with create_scratch_directory(file.parent) as scratch_directory:
                row_count = _copy_database(database.engine, scratch_directory / DATABASE_FILE)
                move_database(scratch_directory / DATABASE_FILE, file)
        except (OSError, ValueError, sa.exc.DBAPIError) as error:
            cause = describe_error(error)
            # A ValueError is a stored run that does not parse.
            if not settings.database and (is_corruption_error(error) or isinstance(error, ValueError)):
                source = settings.data_dir / DATABASE_FILE
                raise DamagedDatabaseError(f"{source} is damaged ({cause}). {RESTORE_REMEDY}.") from None
            remedy = suggest_remedy(error, file.parent, alternative="directory")
            raise FileError(f"cannot write {file} ({cause}). {remedy}.") from None
    return row_count


def restore_backup(settings: ResolvedSettings, file: Path) -> RestoreResult:
    timestamp = time.time_ns() // 10**6
    with (
        create_scratch_directory() as scratch_directory,
        _open_backup(file, scratch_directory / DATABASE_FILE) as backup,
    ):
        try:
            try:
                previous_data = settings.data_dir / f"before-restore-{timestamp}.db"
                _restore_into_database(settings, backup, previous_data)
                return RestoreResult(previous_data, was_damaged=False)
            except DamagedDatabaseError:
                previous_data = settings.data_dir / f"damaged-{timestamp}.db"
                _replace_database(settings, backup, previous_data)
                return RestoreResult(previous_data, was_damaged=True)
        except (OSError, sa.exc.DBAPIError) as error:
            remedy = "Check `database`" if settings.database else suggest_remedy(error, settings.data_dir)
            raise FileError(f"cannot restore {file} ({describe_error(error)}). {remedy}.") from None


def _copy_database(source_engine: sa.Engine, file: Path) -> int:
    row_count = 0
    with _open_standalone(file) as engine:
        migrate_schema(engine, file)
        with open_snapshot(source_engine) as source, engine.begin() as target:
            for table in tables.metadata.sorted_tables:
                target.execute(table.delete())
                for rows in _read_batches(source, table):
                    target.execute(table.insert(), rows)
                    row_count += len(rows)
    return row_count


def _restore_into_database(settings: ResolvedSettings, backup: sa.Engine, previous_data: Path) -> None:
    with closing(Database(settings)) as database:
        create_backup(settings, previous_data)
        with backup.connect() as source, database.engine.begin() as target:
            for table in tables.metadata.sorted_tables:
                if table not in HISTORY_TABLES:
                    target.execute(table.delete())
                for rows in _read_batches(source, table):
                    target.execute(database.build_insert(table).on_conflict_do_nothing(), rows)


def _replace_database(settings: ResolvedSettings, backup: sa.Engine, damaged_copy: Path) -> None:
    """Build a new database from `backup` and the readable history, and move the damaged one to `damaged_copy`."""
    file = settings.data_dir / DATABASE_FILE
    if _is_server_running(settings.data_dir):
        raise FileError(f"{file} is damaged, and a server has it open. Stop the server, then restore again.")
    with (
        FileLock(settings.data_dir / "migration.lock"),
        create_scratch_directory(settings.data_dir) as scratch_directory,
    ):
        replacement = scratch_directory / DATABASE_FILE
        _copy_database(backup, replacement)
        _recover_history(file, replacement)
        if os.name == "posix" and os.geteuid() == 0:  # the server's user must be able to open it
            os.chown(replacement, file.stat().st_uid, file.stat().st_gid)
        move_database(file, damaged_copy)
        move_database(replacement, file)


def _recover_history(damaged_file: Path, replacement: Path) -> None:
    """Copy each history table up to its first unreadable row, so that retried requests are still recognized."""
    damaged = sa.create_engine(sa.URL.create("sqlite", database=str(damaged_file)), poolclass=sa.NullPool)
    with _open_standalone(replacement) as engine, engine.begin() as target:
        for table in HISTORY_TABLES:
            for row in _read_until_error(damaged, table):
                with suppress(sa.exc.IntegrityError):
                    target.execute(table.insert().prefix_with("OR REPLACE"), row)


def _read_until_error(engine: sa.Engine, table: sa.Table) -> Iterator[dict[str, Any]]:
    with suppress(sa.exc.DBAPIError, ValueError, TypeError), engine.connect() as source:
        for rows in _read_batches(source, table, batch_size=1):
            if "document" in table.c:
                json.loads(rows[0]["document"])
            yield rows[0]


def _is_server_running(data_directory: Path) -> bool:
    """A running server holds the lock file of its workflow journal."""
    try:
        for lock_file in data_directory.glob("journal-*.lock"):
            with FileLock(lock_file, timeout=0):
                pass
    except Timeout:
        return True
    return False


@contextmanager
def _open_standalone(file: Path) -> Iterator[sa.Engine]:
    """Without a write-ahead log: on a full disk its final checkpoint fails silently, and `file` would lack data."""
    engine = create_sqlite_engine(file, "FULL", journal_mode="DELETE")
    try:
        yield engine
    finally:
        engine.dispose()


@contextmanager
def _open_backup(file: Path, copy: Path) -> Iterator[sa.Engine]:
    """Opens a copy, because an older backup is migrated."""
    with _open_standalone(shutil.copyfile(file, copy)) as engine:
        if find_corruption(copy) or not sa.inspect(engine).has_table("runs"):
            raise FileError(f"{file} is damaged, or is not an mtrouter backup. Nothing was changed.")
        migrate_schema(engine, file)
        yield engine


def _read_batches(
    source: sa.Connection, table: sa.Table, batch_size: int = BATCH_SIZE
) -> Iterator[list[dict[str, Any]]]:
    """Open runs and tasks are returned as cancelled."""
    for rows in source.execute(table.select().execution_options(yield_per=batch_size)).mappings().partitions():
        yield [_cancel_if_open(dict(row)) if "status" in table.c else dict(row) for row in rows]


def _cancel_if_open(row: dict[str, Any]) -> dict[str, Any]:
    """An open run or task may have progressed since the backup, so a restore must not resume it."""
    if row["status"] not in ("pending", "running", "needs_approval"):
        return row
    if "task_type" in row:
        return row | {"status": "cancelled"}
    run = Run.model_validate_json(row["document"])
    transitions.cancel_restored_run(run)
    return row | {"status": run.status, "document": run.model_dump_json(), "secrets": None}
