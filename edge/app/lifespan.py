"""Start-up, background work and the order of shutdown."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from sqlalchemy.exc import OperationalError

from ..core.http_client import HttpClientPool
from ..execution.executor import Executor
from ..learning.service import LearningService
from ..observability.feishu import FeishuNotifier
from ..pipelines.rule_registry import RuleRegistry
from ..storage.database import Database
from .registry_builder import ToolRegistryBuilder

if TYPE_CHECKING:
    from ..execution.dbos_recovery import WorkflowRecovery

DRAIN_SECONDS = 10.0
LEARNING_POLL_SECONDS = 0.5
BackgroundJob = Callable[[], Coroutine[Any, Any, None]]
log = logging.getLogger("mtrouter")


@dataclass
class Lifespan:
    database: Database
    http_clients: HttpClientPool
    notifier: FeishuNotifier
    rules: RuleRegistry
    registry_builder: ToolRegistryBuilder
    learning: LearningService
    executor: Executor
    recovery: "WorkflowRecovery | None"
    background_jobs: Sequence[BackgroundJob]
    event_loop: asyncio.AbstractEventLoop | None = field(default=None, init=False)  # None until `open` is entered

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        self.learning.sync_learned_items()
        self.event_loop = asyncio.get_running_loop()
        if self.recovery:
            self.recovery.open(self.executor.execute_workflow)
        background_tasks = [asyncio.create_task(job()) for job in self.background_jobs]
        try:
            yield
        finally:
            await self._shut_down(background_tasks)

    def start_learning_threads(self, stop: Event) -> None:
        """The threads run until `stop` is set. A refit is slow, so it has a separate thread."""
        for update_router in (self.learning.sync_learned_items, self.learning.updater.refit_if_due):
            Thread(target=_poll_until_stopped, args=[update_router, stop], daemon=True).start()

    async def _shut_down(self, background_tasks: list[asyncio.Task[None]]) -> None:
        await self.executor.drain(DRAIN_SECONDS)
        for task in background_tasks:
            task.cancel()
        if self.recovery:
            await self.recovery.close()
        await self.learning.close()
        with suppress(OperationalError):
            await self.rules.flush_counters()
        if self.notifier.send_tasks:
            await asyncio.wait(self.notifier.send_tasks, timeout=DRAIN_SECONDS)
        await self.http_clients.close()
        self.registry_builder.close_unused_connections(None)
        self.database.close()


def _poll_until_stopped(update_router: Callable[[], None], stop: Event) -> None:
    while not stop.wait(LEARNING_POLL_SECONDS):
        try:
            update_router()
        except Exception as error:
            log.warning("could not update the router: %r", getattr(error, "orig", error))
