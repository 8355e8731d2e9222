"""Build the run for a new request: route the text, apply the policy, and plan if the request is a goal."""

from typing import Any, Protocol

from ...router.context import Context
from ...router.decision import Call, Candidate, Decision
from ..config.schema import ResolvedSettings
from ..core.redaction import MASK
from ..domain.run import Run
from ..execution import transitions
from ..execution.formatting import parse_selected_option
from ..execution.run_builder import apply_decision, create_run
from ..learning.service import LearningService
from ..planning.planner import Planner
from ..tools.redaction import guess_secrets
from ..tools.registry import ToolRegistry
from .policy import ClientTools, RunPolicy, apply_argument_overrides, select_delegated_tools
from .request import RequestState
from .routing import RoutingService
from .sessions import SessionService


class ClientRouterSource(Protocol):
    async def get_registry(self, functions: list[dict[str, Any]], timeout: float, /) -> ToolRegistry | None:
        """Return a registry with a router for `functions`, or None if none can be fitted within `timeout` seconds."""


class RunFactory:
    """Nothing is executed here. The methods also set the dialogue state of `state.turn`, but do not save it."""

    def __init__(
        self,
        settings: ResolvedSettings,
        routing: RoutingService,
        client_routers: ClientRouterSource,
        planner: Planner,
        sessions: SessionService,
        learning: LearningService,
    ) -> None:
        self._settings = settings
        self._routing = routing
        self._client_routers = client_routers
        self._planner = planner
        self._sessions = sessions
        self._learning = learning

    async def create_run(self, state: RequestState, policy: RunPolicy) -> Run:
        decision, context = await self.route_text(state, state.registry)
        if policy.client_tools and (run := await self._create_client_run(state, policy.client_tools, decision)):
            return run
        if policy.argument_overrides is not None:
            decision = apply_argument_overrides(decision, policy.argument_overrides, state.registry)
        run = self._build_run(state, decision, context, select_delegated_tools(policy, decision.calls, state.registry))

        if policy.planning == "local" and decision.action == "plan":
            planned_run = run.model_copy(deep=True)
            if await self._plan_locally(state, planned_run) and all(step.runner for step in planned_run.steps):
                return planned_run
        elif policy.planning == "local_then_upstream":
            is_planned = await self._plan_locally(state, run)
            if not is_planned and run.status == "unhandled" and self._planner.can_plan(run):
                transitions.request_upstream_plan(run)
                run.history = await self._sessions.load_upstream_history(state.request)
        return run

    async def route_text(self, state: RequestState, registry: ToolRegistry) -> tuple[Decision, Context]:
        """Return the decision, and the dialogue context for the next turn."""
        request = state.request
        previous_turn = state.previous_turn if self._settings.continuous_mode.enabled else None
        # The text may select one of the values that a tool offered for an argument in the previous turn.
        if (
            previous_turn
            and previous_turn.wanted
            and (option := parse_selected_option(request.text, previous_turn.options))
        ):
            if previous_turn.unknown_name:
                self._learning.handle_name_selection(*previous_turn.unknown_name, option, request.caller)
            first, *remaining = previous_turn.context
            values = first["values"] | {previous_turn.wanted: option}
            context = [first | {"values": values, "needed": []}, *remaining]
            if all(entry["tool"] in registry.tools for entry in context):
                return _build_selection_decision(context), context
        return await self._routing.decide(registry, request.text, previous_turn.context if previous_turn else [])

    async def _create_client_run(
        self, state: RequestState, client_tools: ClientTools, catalog_decision: Decision
    ) -> Run | None:
        """Return a run of the client's tools, or None if `catalog_decision` applies."""
        catalog_tools = state.registry.tools
        is_executable = catalog_decision.action == "call" and all(
            catalog_tools[call.tool].runner or call.tool in client_tools.functions for call in catalog_decision.calls
        )
        functions = [function for name, function in client_tools.functions.items() if name not in catalog_tools]
        if is_executable or not functions:
            return None
        client_registry = await self._client_routers.get_registry(functions, client_tools.fit_timeout)
        if client_registry is None:
            return None
        decision, context = await self.route_text(state, client_registry)
        should_ask = decision.action == "ask" and client_tools.allows_ask and not catalog_decision.calls
        if decision.action != "call" and not should_ask:
            return None
        state.registry = client_registry
        return self._build_run(state, decision, context, frozenset())

    def _build_run(
        self, state: RequestState, decision: Decision, context: Context, delegated_tools: frozenset[str]
    ) -> Run:
        request = state.request
        previous_turn = state.previous_turn
        tools = state.registry.tools
        secrets = [
            call.arguments[name]
            for call in decision.calls
            for name in tools[call.tool].secret_names
            if name in call.arguments
        ]
        run = create_run(request.text, decision, request.caller, request.user or request.caller, secrets)
        run.is_local_only = request.is_local_only
        run.owner = request.owner if request.session else None
        if previous_turn and previous_turn.wants_secret and not decision.calls:
            run.text = MASK
            secrets = guess_secrets(request.text)
        self._sessions.record_secrets(request, secrets)
        apply_decision(run, state.registry, delegated_tools)

        if previous_turn and not decision.calls and self._settings.continuous_mode.keep_across_cloud:
            context = previous_turn.context
        state.turn.context = context
        state.turn.wants_secret = any(set(call.missing) & set(tools[call.tool].secret_names) for call in decision.calls)
        return run

    async def _plan_locally(self, state: RequestState, run: Run) -> bool:
        """Add steps to `run` from a playbook or a cached plan. Return False if there is none."""
        if not await self._planner.plan_locally(run, state.registry):
            return False
        self._sessions.record_secrets(state.request, run.secret_values)
        if state.registry.router:
            state.turn.context = state.registry.router.context_after(run.planned)
        return True


def _build_selection_decision(context: Context) -> Decision:
    tool = context[0]["tool"]
    calls = [Call(entry["tool"], entry["values"]) for entry in context]
    reason = f"{tool}: it picks one of the names that were offered"
    return Decision("call", "complex" if len(calls) > 1 else "simple", "l1", 1.0, calls, [Candidate(tool, 1.0)], reason)
