"""Start a run for each pending task, from a background loop or as the built-in `tasks` tool."""

import json
import logging
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from ...router.decision import Call
from ..core.hashing import compute_digest
from ..domain.run import Run
from ..execution import transitions
from ..execution.executor import Executor
from ..execution.run_builder import add_sequential_steps, create_run
from ..pipelines.messages import Translator
from ..pipelines.rule_registry import RuleRegistry
from ..tools.protocol import Result, ToolInvocation
from ..tools.registry import ToolRegistry
from .queue import TaskQueue
from .scheduler import TaskScheduler

POLL_SECONDS = 2.0
BATCH_SIZE = 20
MAX_LISTED_TASKS = 200
log = logging.getLogger("mtrouter.tasks")


class TaskWorker:
    def __init__(
        self,
        queue: TaskQueue,
        scheduler: TaskScheduler,
        executor: Executor,
        get_registry: Callable[[], ToolRegistry],
        rules: RuleRegistry,
    ) -> None:
        self._queue = queue
        self._scheduler = scheduler
        self._executor = executor
        self._get_registry = get_registry
        self._rules = rules

    async def poll_queue(self) -> None:
        """Run until cancelled. Each iteration also saves the hit counters of the rules."""
        while True:
            try:
                await self._scheduler.enqueue_due_tasks()
                await self._start_pending_tasks()
                await self._rules.flush_counters()
            except Exception as error:
                log.warning("could not process the task queue: %r", getattr(error, "orig", error))
            await self._queue.wait_for_task(POLL_SECONDS)

    async def check_health(self) -> str | None:
        return None

    async def run(self, invocation: ToolInvocation) -> Result:
        """Run as a tool: enqueue the failed tasks again, start the pending ones, and wait until they settle."""
        for task in await self._queue.list_tasks(invocation.caller, MAX_LISTED_TASKS):
            if task["status"] == "failed":
                self._queue.enqueue_task(task | {"id": compute_digest(task["id"]), "caller": invocation.caller})
                self._queue.set_status(task["id"], "retried", expected_status="failed")
        runs = [await self._executor.wait_until_settled(run) for run in await self._start_pending_tasks()]
        statuses = [task["status"] for task in await self._queue.list_tasks(invocation.caller, MAX_LISTED_TASKS)]
        counts = {
            "started": len(runs),
            "done": sum(run.status == "done" for run in runs),
            "waiting": statuses.count("needs_approval"),
        }
        return {"tool_output": Translator(chinese=invocation.chinese)("tasks", **counts), **counts}

    async def _start_pending_tasks(self) -> list[Run]:
        return [await self._start_task(task) for task in await self._queue.list_pending(BATCH_SIZE)]

    async def _start_task(self, task: sa.Row[Any]) -> Run:
        """The run has the task's id, so only one run is saved even if several nodes start the task."""
        run = await self._executor.find(task.id)
        if run is None:
            run = await self._executor.start(_build_run(task, self._get_registry()), waited_for=False)
        self._queue.set_status(task.id, run.status, expected_status="pending")
        return run


def _build_run(task: sa.Row[Any], registry: ToolRegistry) -> Run:
    document = json.loads(task.document)
    run = create_run(task.task_type or task.tool, None, task.caller, task.caller)
    run.id = task.id
    run.root = task.root
    run.chain = document["chain"]
    run.chinese = document["chinese"]
    if task.tool in registry.tools:
        add_sequential_steps(run, [Call(task.tool, document["arguments"])], registry)
        # No user requested this call, so a write needs approval regardless of the tool's settings.
        step = run.steps[0]
        step.confirm = step.promised = not step.is_read
    else:
        transitions.settle_without_steps(run, "failed", f"there is no tool {task.tool} any more")
    return run
