"""Enqueue a task whenever a cron schedule in the catalog becomes due."""

from collections.abc import Callable
from datetime import datetime

from ..config.schema import ResolvedSettings
from ..core.hashing import compute_digest
from ..domain.run import SYSTEM_CALLER
from ..pipelines.registry import CatalogSnapshot
from ..pipelines.runners import InternalRunner
from ..records.store_selector import RecordStoreSelector
from .queue import CATCH_UP_SECONDS, TaskQueue


class TaskScheduler:
    def __init__(
        self,
        settings: ResolvedSettings,
        queue: TaskQueue,
        get_snapshot: Callable[[], CatalogSnapshot],
        record_stores: RecordStoreSelector,
    ) -> None:
        self._settings = settings
        self._queue = queue
        self._get_snapshot = get_snapshot
        self._record_stores = record_stores
        self._last_due_times: dict[str, float] = {}

    async def enqueue_due_tasks(self) -> None:
        """The task id is derived from the due time, so nodes that share a database enqueue each task only once."""
        snapshot = self._get_snapshot()
        current_time = datetime.now(self._settings.effective_timezone)
        for spec in snapshot.roster.pipelines.values():
            if not spec.schedule:
                continue
            due_time = spec.schedule.get_last_due_time(current_time).timestamp()
            if self._last_due_times.get(spec.id) == due_time:
                continue
            self._last_due_times[spec.id] = due_time
            if current_time.timestamp() - due_time > CATCH_UP_SECONDS:
                continue
            # A schedule never runs on the sample records.
            uses_records = isinstance(snapshot.tools[spec.id].runner, InternalRunner)
            if uses_records and not await self._record_stores.has_records(snapshot.roster.types):
                continue
            task_id = compute_digest(spec.id, due_time)
            self._queue.enqueue_task(
                {
                    "id": task_id,
                    "caller": SYSTEM_CALLER,
                    "tool": spec.id,
                    "task_type": "schedule",
                    "root": task_id,
                    "arguments": spec.schedule.arguments,
                    "chain": [spec.id],
                    "chinese": self._settings.language == "zh",
                    "triggered_by": spec.schedule.cron,
                }
            )
