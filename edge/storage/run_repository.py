"""Run storage with optimistic locking, so that two processes can never both advance the same run."""

import json
import time
from collections.abc import Sequence
from typing import Any, get_args

import sqlalchemy as sa

from ..domain.run import Run, RunStatus
from .database import Database, TransactionFunction
from .tables import runs

_INSERT = runs.insert()
_UPDATE = (
    runs.update()
    .where(runs.c.id == sa.bindparam("run"), runs.c.version == sa.bindparam("expected_version"))
    .returning(runs.c.cancel_asked)
)
_SELECT = sa.select(runs.c.document, runs.c.version, runs.c.secrets, runs.c.updated)
_SELECT_BY_ID = _SELECT.where(runs.c.id == sa.bindparam("run"))
_TERMINAL_STATUSES = [status for status in get_args(RunStatus) if status not in ("running", "needs_approval")]


class VersionConflictError(Exception):
    """Another writer has saved the run since it was read."""


class RunRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, run: Run, *, durable: bool = False) -> bool:
        """Save `run`, and return whether its cancellation has been requested."""
        is_cancel_requested = await self._database.run_transaction(
            _build_save_transaction(run, self._database), durable=durable
        )
        run.version += 1
        return is_cancel_requested

    def enqueue_save(self, run: Run) -> None:
        """Queue a save of `run` without waiting for the commit."""
        self._database.enqueue_write(_build_save_transaction(run, self._database))
        run.version += 1

    async def find(self, run_id: str) -> Run | None:
        row = await self._database.run_transaction(
            lambda connection: connection.execute(_SELECT_BY_ID, {"run": run_id}).first()
        )
        return _parse_run(row) if row else None

    async def request_cancellation(self, run_id: str) -> None:
        await self._database.run_transaction(
            lambda connection: connection.execute(runs.update().where(runs.c.id == run_id), {"cancel_asked": True})
        )

    async def list_awaiting_approval(self, min_age_seconds: float) -> list[Run]:
        """Return the runs that have awaited approval for longer than `min_age_seconds`."""
        query = _SELECT.where(runs.c.status == "needs_approval", runs.c.updated < time.time() - min_age_seconds)
        return [
            _parse_run(row)
            for row in await self._database.run_transaction(lambda connection: connection.execute(query).all())
        ]

    async def list_latest(self, callers: list[str], statuses: Sequence[str], limit: int) -> list[Run]:
        query = _SELECT.where(runs.c.caller.in_(callers), runs.c.status.in_(statuses or get_args(RunStatus)))
        query = query.order_by(runs.c.updated.desc()).limit(limit)
        return [
            _parse_run(row)
            for row in await self._database.run_transaction(lambda connection: connection.execute(query).all())
        ]

    async def list_running(self) -> list[tuple[str, str | None, bool]]:
        """Return (run id, id of the executing node, whether cancellation is requested) for each running run."""
        query = sa.select(runs.c.id, runs.c.driver, runs.c.cancel_asked).where(runs.c.status == "running")
        return [
            (row[0], row[1], row[2])
            for row in await self._database.run_transaction(lambda connection: connection.execute(query).all())
        ]

    async def delete_expired(self, retention_seconds: float) -> None:
        await self._database.delete_expired_rows(
            runs.c.updated, retention_seconds, runs.c.status.in_(_TERMINAL_STATUSES)
        )


def _build_save_transaction(run: Run, database: Database) -> TransactionFunction[bool]:
    expected_version = run.version
    run.saved_at = time.time()
    erases_secrets = bool(run.secrets) and not run.is_open
    values = {
        "status": run.status,
        "caller": run.caller,
        "driver": run.driver,
        "updated": run.saved_at,
        "version": expected_version + 1,
        "document": run.model_dump_json(),
        "secrets": json.dumps(run.secrets) if run.secrets and run.is_open else None,
    }

    def write_run(connection: sa.Connection) -> bool:
        if not expected_version:
            try:
                connection.execute(_INSERT, {"id": run.id, **values})
            except sa.exc.IntegrityError:
                raise VersionConflictError from None
            return False
        is_cancel_requested = connection.scalar(
            _UPDATE, {"run": run.id, "expected_version": expected_version, **values}
        )
        if is_cancel_requested is None:
            raise VersionConflictError
        if erases_secrets:
            database.request_wal_purge()
        return bool(is_cancel_requested)

    return write_run


def _parse_run(row: Any) -> Run:
    run = Run.model_validate_json(row.document)
    run.version, run.secrets = row.version, json.loads(row.secrets or "{}")
    run.saved_at = row.updated
    return run
