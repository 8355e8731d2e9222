"""React to a settled run: enqueue its `onComplete` tasks, update its own task, and send notifications."""

import logging
from collections.abc import Callable, Iterator
from typing import Any

from ..core.hashing import compute_digest
from ..domain.run import SYSTEM_CALLER, Run, Step
from ..observability.feishu import FeishuNotifier
from ..pipelines.expressions.compiler import Scope
from ..pipelines.expressions.frame import ExpressionError, to_json_value
from ..pipelines.registry import CatalogSnapshot
from .queue import TaskQueue

MAX_CHAIN_LENGTH = 5
log = logging.getLogger("mtrouter.tasks")


class TaskTriggers:
    def __init__(self, queue: TaskQueue, get_snapshot: Callable[[], CatalogSnapshot], notifier: FeishuNotifier) -> None:
        self._queue = queue
        self._get_snapshot = get_snapshot
        self._notifier = notifier

    def handle_settled_run(self, run: Run) -> None:
        """Must be called before `run` is saved, so that the tasks are committed in the same transaction."""
        for step in run.filter_steps("done"):
            if step.handed_on:
                continue
            step.handed_on = True
            for task in self._build_tasks(run, step):
                self._queue.enqueue_task(task)
            result = step.result or {}
            if isinstance(alerts := result.get("alerts"), list) and not result.get("sample"):
                self._notifier.send_message("\n".join(map(str, alerts)))
        if run.chain:
            self._queue.set_status(run.id, run.status)
        if _should_send_answer(run):
            self._notifier.send_message(run.answer or "")

    def _build_tasks(self, run: Run, step: Step) -> Iterator[dict[str, Any]]:
        snapshot = self._get_snapshot()
        chain = run.chain or [step.tool]
        for spec in snapshot.get_pipeline_specs(step.tool):
            for index, trigger in enumerate(spec.collaboration.on_complete):
                scope = Scope(variables={"result": step.result, "args": step.arguments})
                tool = snapshot.resolve_trigger_tool(trigger)
                try:
                    is_triggered = scope.evaluate_condition(trigger.condition)
                    arguments = {
                        name: to_json_value(scope.evaluate_scalar(source)) for name, source in trigger.arguments.items()
                    }
                except ExpressionError as error:
                    log.warning("skipping onComplete[%d] of %s: %s", index, spec.id, error)
                    continue
                if not is_triggered:
                    continue
                if tool in chain or len(chain) > MAX_CHAIN_LENGTH:
                    log.warning(
                        "not enqueuing %s, which would make a loop or a chain of more than %d", tool, MAX_CHAIN_LENGTH
                    )
                    continue
                yield {
                    "id": compute_digest(run.id, step.id, spec.id, index),
                    "caller": run.caller,
                    "tool": tool,
                    "task_type": trigger.task_type,
                    "root": run.root or run.id,
                    "arguments": {name: value for name, value in arguments.items() if value is not None},
                    "chain": [*chain, tool],
                    "chinese": run.chinese,
                    "triggered_by": run.id,
                }


def _should_send_answer(run: Run) -> bool:
    """The answer of a scheduled run is sent, unless a result comes from sample data or has its own `alerts`."""
    if run.caller != SYSTEM_CALLER or run.status == "cancelled":
        return False
    results = [step.result or {} for step in run.steps]
    return not any(result.get("sample") or "alerts" in result for result in results)
