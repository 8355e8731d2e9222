"""Adopt orphaned runs: those of a node whose heartbeat has stopped, and those that this node no longer executes."""

import asyncio
import itertools
import logging
import time

import sqlalchemy as sa

from ..storage.database import Database, build_upsert
from ..storage.run_repository import RunRepository
from ..storage.tables import boxes
from .executor import Executor

HEARTBEAT_SECONDS = 1.0
# Counted in this node's own checks, so clocks are never compared, and time without the database does not count.
MAX_MISSED_HEARTBEATS = 6
_UPSERT_HEARTBEAT = build_upsert(boxes, "beat")
log = logging.getLogger("mtrouter.runs")


class FailoverMonitor:
    def __init__(self, node_id: str, database: Database, runs: RunRepository, executor: Executor) -> None:
        self._node_id = node_id
        self._database = database
        self._runs = runs
        self._executor = executor
        # For each run that is not active here: its driver with that node's heartbeat, and the count of missed beats.
        self._observations: dict[str, tuple[object, int]] = {}

    async def monitor_runs(self) -> None:
        for heartbeat in itertools.count(time.time_ns() // 10**6):
            try:
                await self._check_runs(heartbeat)
            except Exception as error:
                log.warning("could not check for orphaned runs: %r", getattr(error, "orig", error))
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _check_runs(self, heartbeat: int) -> None:
        def exchange_heartbeats(connection: sa.Connection) -> dict[str, int]:
            connection.execute(_UPSERT_HEARTBEAT, {"id": self._node_id, "beat": heartbeat})
            return {node_id: count for node_id, count in connection.execute(boxes.select()) if node_id != self._node_id}

        running = await self._runs.list_running()
        peer_heartbeats = await self._database.run_transaction(exchange_heartbeats) if running else {}
        previous_observations = self._observations
        self._observations = {}
        for run_id, driver, is_cancel_requested in running:
            if self._executor.is_run_active(run_id):
                if is_cancel_requested:
                    self._executor.handle_cancel_request(run_id)
                continue
            owner_state = driver, peer_heartbeats.get(str(driver).partition(".")[0])
            previous_state, missed_count = previous_observations.get(run_id, (None, 0))
            missed_count = missed_count + 1 if owner_state == previous_state else 0
            self._observations[run_id] = owner_state, missed_count
            if missed_count >= MAX_MISSED_HEARTBEATS:
                await self._take_over(run_id, driver)

    async def _take_over(self, run_id: str, driver: str | None) -> None:
        if (run := await self._runs.find(run_id)) and (run.status, run.driver) == ("running", driver):
            log.warning("taking over run %s, which no node is executing", run_id)
            await self._executor.adopt(run)
