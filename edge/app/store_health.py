"""Health check that verifies that the database accepts writes."""

import asyncio
import logging
import sqlite3
import tempfile
import time
from pathlib import Path

import sqlalchemy as sa

from ..observability.alerts import AlertManager
from ..storage.database import Database
from ..storage.sqlite_files import describe_error, is_corruption_error
from ..storage.tables import boxes

ALERT_SUBJECT = "the store"
CHECK_INTERVAL_SECONDS = 60.0
# /ready needs no key, so the rate of probes is limited.
RESULT_TTL_SECONDS = 0.5
# A probe can wait behind the write lock of a long import. The previous result is reported meanwhile.
PROBE_WAIT_SECONDS = 1.0
# On a full disk a small commit can still fit into the allocated part of the write-ahead log, so space is probed too.
PROBE_FILE_BYTES = 256 * 1024
_PROBE_ID = "health-probe"
log = logging.getLogger("mtrouter.store")


class StoreHealth:
    def __init__(self, database: Database, data_directory: Path, alerts: AlertManager) -> None:
        self._database = database
        self._data_directory = data_directory
        self._alerts = alerts
        self._problem: str | None = None
        self._corruption: str | None = None
        self._probe: asyncio.Task[None] | None = None
        self._expiry = 0.0
        sa.event.listen(database.engine, "handle_error", self._record_corruption)

    async def find_problem(self) -> str | None:
        """Describe why writes fail, or return None. The description contains no path and no host name."""
        if self._probe is None or (self._probe.done() and time.monotonic() >= self._expiry):
            self._probe = asyncio.create_task(self._update_problem())
        await asyncio.wait([self._probe], timeout=PROBE_WAIT_SECONDS)
        return self._problem

    async def monitor_store(self) -> None:
        """Probe periodically, so that the alert is sent even if nothing polls the health endpoints."""
        while True:
            await asyncio.sleep(CHECK_INTERVAL_SECONDS)
            await self.find_problem()

    def _record_corruption(self, context: sa.engine.ExceptionContext) -> None:
        if is_corruption_error(context.original_exception):
            self._corruption = "the database is damaged. Stop the server and run `mtrouter restore BACKUP`"

    async def _update_problem(self) -> None:
        problem = await asyncio.to_thread(self._probe_writes)
        self._problem = self._corruption or problem
        self._expiry = time.monotonic() + RESULT_TTL_SECONDS
        self._alerts.record_outcome(ALERT_SUBJECT, self._problem, at_once=True)

    def _probe_writes(self) -> str | None:
        if not self._database.is_shared:
            try:
                with tempfile.TemporaryFile(dir=self._data_directory) as file:
                    file.write(bytes(PROBE_FILE_BYTES))
            except OSError as error:
                return f"data_dir is not writable ({error.strerror})"
        try:
            with self._database.engine.begin() as connection:
                connection.execute(boxes.insert(), {"id": _PROBE_ID, "beat": 0})
                connection.execute(boxes.delete().where(boxes.c.id == _PROBE_ID))
        except sa.exc.SQLAlchemyError as error:
            if isinstance(getattr(error, "orig", None), sqlite3.Error):
                return f"the database is not writable ({describe_error(error)})"
            if self._problem is None:
                log.error("the database failed: %s", describe_error(error))
            return "the database is unreachable or not writable. The log has the cause"
        return None
