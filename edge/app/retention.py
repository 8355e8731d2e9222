"""The background job that cancels expired approvals and deletes expired data."""

import asyncio
import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..config.schema import ResolvedSettings
from ..execution.executor import APPROVAL_TIMEOUT_SECONDS, Executor
from ..learning.repository import LearnedItemRepository
from ..planning.plan_cache import PlanCache
from ..reports.rendering import delete_expired_reports
from ..storage.database import Database
from ..storage.run_repository import RunRepository
from ..storage.tables import record_changes
from ..storage.turn_repository import TurnRepository
from ..tasks.queue import TaskQueue

if TYPE_CHECKING:
    from ..execution.dbos_recovery import WorkflowRecovery

INTERVAL_SECONDS = 3600.0
MIN_CHANGE_LOG_RETENTION_SECONDS = 90 * 86400.0
MAX_TEACHER_EXAMPLES = 100_000
log = logging.getLogger("mtrouter")


@dataclass(frozen=True)
class RetentionJob:
    settings: ResolvedSettings
    database: Database
    runs: RunRepository
    turns: TurnRepository
    tasks: TaskQueue
    plan_cache: PlanCache
    learned_items: LearnedItemRepository
    executor: Executor
    recovery: "WorkflowRecovery"

    async def run_periodically(self) -> None:
        retention_seconds = self.settings.retention_days * 86400
        while True:
            try:
                await self._cancel_expired_approvals(retention_seconds)
                await self._delete_expired_data(retention_seconds)
            except Exception:
                log.exception("could not delete expired data")
            await asyncio.sleep(min(INTERVAL_SECONDS, retention_seconds))

    async def _cancel_expired_approvals(self, retention_seconds: float) -> None:
        for run in await self.runs.list_awaiting_approval(min(APPROVAL_TIMEOUT_SECONDS, retention_seconds)):
            # Only a user can determine whether an interrupted write took effect.
            if not run.has_unknown_outcome:
                await self.executor.cancel(run)

    async def _delete_expired_data(self, retention_seconds: float) -> None:
        change_log_seconds = max(retention_seconds, MIN_CHANGE_LOG_RETENTION_SECONDS)
        await self.runs.delete_expired(retention_seconds)
        await self.turns.delete_expired(retention_seconds)
        await self.plan_cache.delete_unused_plans(retention_seconds)
        await self.tasks.delete_expired(retention_seconds)
        await self.database.delete_expired_rows(record_changes.c.created, change_log_seconds)
        await asyncio.to_thread(self.learned_items.delete_expired, change_log_seconds, MAX_TEACHER_EXAMPLES)
        delete_expired_reports(self.settings, retention_seconds)
        await self.recovery.delete_finished_workflows()
