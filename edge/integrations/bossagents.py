"""The BossAgents adapter. Its response is either a result, or a route decision that delegates the work."""

import time
from collections.abc import Callable
from typing import Any

from ..dispatch.policy import RunPolicy
from ..dispatch.request import RequestContext
from ..dispatch.service import RequestDispatcher
from ..domain.run import Run
from ..execution.executor import Executor
from ..observability.usage_stats import UsageStats
from ..pipelines.registry import CatalogSnapshot
from ..records.store_selector import RecordStoreSelector
from ..tools.http_runner import BossAgentsRunner, PendingIntents
from ..tools.protocol import ROUTE_DECISION
from ..tools.registry import ToolRegistry

# BossAgents times out after 3 s and does the work itself, so it must be told before then that a write has started.
WAIT_TIMEOUT_SECONDS = 2.5
_DELEGATION_FIELDS = {ROUTE_DECISION: True, "execution_mode": "delegate"}
# For an intent that this server sent to BossAgents. Routing it again would cause a loop.
ECHO_RESPONSE = {
    "mtclaw_routed": False,
    "matched_tool": None,
    "staff_id": None,
    **_DELEGATION_FIELDS,
    "arguments": {},
    "reason": "the box sent it",
}


class BossAgentsService:
    def __init__(
        self,
        dispatcher: RequestDispatcher,
        executor: Executor,
        get_snapshot: Callable[[], CatalogSnapshot],
        record_stores: RecordStoreSelector,
        pending_intents: PendingIntents,
        usage: UsageStats,
    ) -> None:
        self._dispatcher = dispatcher
        self._executor = executor
        self._get_snapshot = get_snapshot
        self._record_stores = record_stores
        self._pending_intents = pending_intents
        self._usage = usage

    async def run_intent(
        self, request: RequestContext, staff_id: str | None, parameters: dict[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        """Return the run's id and the response body."""
        start_time = time.perf_counter()
        result = await self._dispatcher.submit_request(request, await self._build_policy(staff_id, parameters))
        run = result.run
        if all(step.is_read for step in run.steps):  # the wait timeout is only needed to prevent a repeated write
            run = await self._executor.wait_until_settled(run)
        response = _build_response(run, result.registry)
        if not result.is_replay:
            seconds = time.perf_counter() - start_time
            self._usage.record_request(request.caller, response["matched_tool"], seconds, routed=run.is_handled_locally)
        return run.id, response

    def is_pending_intent(self, intent: str, user_id: str | None) -> bool:
        """Whether this server has sent `intent` to BossAgents, and is waiting for the response."""
        return self._pending_intents.contains(intent, user_id)

    async def find_withheld_tools(self) -> frozenset[str]:
        """Return the record tools until real records exist, because BossAgents must never receive sample data."""
        snapshot = self._get_snapshot()
        record_tools = snapshot.internal_tool_names
        if record_tools and not await self._record_stores.has_records(snapshot.roster.types):
            return record_tools
        return frozenset()

    async def _build_policy(self, staff_id: str | None, parameters: dict[str, Any]) -> RunPolicy:
        withheld_tools = await self.find_withheld_tools()
        # Also delegate tools that BossAgents would execute anyway, and those of another staff member.
        delegated_tools = withheld_tools.union(
            name
            for name, bound_tool in self._get_snapshot().tools.items()
            if bound_tool.runner is None
            or isinstance(bound_tool.runner, BossAgentsRunner)
            or (staff_id and bound_tool.tool.staff_id not in (None, staff_id))
        )
        return RunPolicy(
            delegated_tools=delegated_tools, delegation_scope="whole_request", argument_overrides=parameters
        )


def build_route_decision(run: Run, registry: ToolRegistry) -> dict[str, Any]:
    first_call = run.decision.calls[0] if run.decision and run.decision.calls else None
    first_step = run.steps[0] if run.steps else None
    response = _build_common_fields(run, registry)
    if first_step:
        response["arguments"] = run.get_unmasked_arguments(first_step)
    else:
        response["arguments"] = first_call.arguments if first_call else {}
    response["reason"] = run.answer if run.status == "failed" or not run.decision else run.decision.reason
    if first_call and first_call.missing:
        response["missing"] = first_call.missing
    if first_step and first_step.result and first_step.status == "delegated":
        # A script's output takes precedence, except for its speedup estimate, which is not a measurement.
        response |= {name: value for name, value in first_step.result.items() if not name.startswith("speedup")}
    return response | _DELEGATION_FIELDS


def _build_response(run: Run, registry: ToolRegistry) -> dict[str, Any]:
    # BossAgents may retry a failed read itself. It must not repeat any other step that was executed here.
    has_side_effects = any(
        step.runner and not step.is_read and step.status not in ("delegated", "skipped") for step in run.steps
    )
    if not (has_side_effects or run.status in ("done", "cancelled")):
        return build_route_decision(run, registry)
    results = [step.result for step in run.steps]
    result = results[0] if len(results) == 1 and results[0] else {"message": run.answer, "results": results}
    return {**_build_common_fields(run, registry), ROUTE_DECISION: False, "accelerated": True, "result": result}


def _build_common_fields(run: Run, registry: ToolRegistry) -> dict[str, Any]:
    calls = run.decision.calls if run.decision else []
    tool = registry.catalog.tools.get(calls[0].tool) if calls else None
    return {
        "mtclaw_routed": bool(calls),
        "matched_tool": calls[0].tool if calls else None,
        "staff_id": tool and tool.staff_id,
        "success": run.status != "failed",
        "status": run.status,
        "run_id": run.id,
        "answer": run.answer,
    }
