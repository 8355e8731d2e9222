"""The entry point for requests from the HTTP adapters and the CLI."""

import asyncio
import logging
from collections.abc import Callable

from ...router.context import closed
from ...router.decision import Call, Decision
from ..config.schema import ResolvedSettings
from ..domain.run import Run, get_utc_now
from ..execution import transitions
from ..execution.executor import Executor
from ..execution.formatting import format_message, format_refusal, is_continue_request, parse_approval_reply
from ..execution.run_builder import add_sequential_steps, create_run
from ..observability.usage_stats import UsageStats
from ..tools.registry import ToolRegistry
from .client_results import ClientResults, build_result_run
from .idempotency import InFlightRequests
from .policy import RunPolicy
from .request import DispatchResult, RequestContext, RequestState
from .run_factory import RunFactory
from .sessions import SessionService
from .turn_outcome import apply_run_outcome

MAX_UNROUTED_CHARACTERS = 2000  # stored in the turn of a request that was not routed
log = logging.getLogger("mtrouter.requests")


class RequestDispatcher:
    def __init__(
        self,
        settings: ResolvedSettings,
        get_registry: Callable[[], ToolRegistry],
        run_factory: RunFactory,
        executor: Executor,
        sessions: SessionService,
        usage: UsageStats,
    ) -> None:
        self._settings = settings
        self._get_registry = get_registry
        self._run_factory = run_factory
        self._executor = executor
        self._sessions = sessions
        self._usage = usage
        self._in_flight = InFlightRequests()
        self._background_tasks: set[asyncio.Task[None]] = set()

    async def route_request(self, request: RequestContext) -> Decision:
        """Route the text without creating a run."""
        state = self._create_state(request)
        state.previous_turn = await self._sessions.link_turn(request, state.turn)
        decision, state.turn.context = await self._run_factory.route_text(state, state.registry)
        if request.session:
            self._sessions.save_turn(state.turn)
            await self._sessions.flush_turns()
        return decision

    async def submit_request(self, request: RequestContext, policy: RunPolicy) -> DispatchResult:
        """Handle text: a retry, a reply to an approval prompt, a request to continue, or a new request."""
        state = self._create_state(request)
        async with self._in_flight.track_request(state):
            # The loop repeats only if another server claims the same idempotency key first.
            while not (result := await self._find_replay(state)):
                state.previous_turn = await self._sessions.link_turn(request, state.turn)
                is_approved = _parse_approval_reply(state)
                run = await self._find_previous_run(state, is_approved)
                if run is None:
                    run = await self._run_factory.create_run(state, policy)
                    state.turn.text = run.text
                if await self._reserve_turn(state, run):
                    result = await self._execute_run(state, run, is_approved)
                    break
            await self._wait_for_run(request, result, records_usage=policy.records_usage)
            return result

    async def submit_call(self, request: RequestContext, call: Call) -> DispatchResult:
        """Execute a call that names its tool. Nothing is routed, but approval and idempotency apply."""
        state = self._create_state(request)
        async with self._in_flight.track_request(state):
            while not (result := await self._find_replay(state)):
                run = create_run("", None, request.caller, request.caller)
                add_sequential_steps(run, [call], state.registry)
                if await self._reserve_turn(state, run):
                    result = await self._execute_run(state, run, is_approved=None)
                    break
            await self._wait_for_run(request, result, records_usage=False)
            return result

    async def submit_unrouted(self, request: RequestContext, results: ClientResults | None) -> DispatchResult:
        """Handle a request that has no text to route. The run is `unhandled` unless `results` answer delegated calls.

        Nothing is executed, and the turn is saved only when the adapter records its answer.
        """
        state = self._create_state(request)
        turn = state.turn
        previous_turn = state.previous_turn = await self._sessions.link_turn(request, turn)
        turn.retry_key = turn.body = None
        if results and (run := await self._resolve_client_results(state, results)):
            apply_run_outcome(turn, run)
            turn.run_id = run.id
            turn.context = previous_turn.context if previous_turn else []
        else:
            run = create_run(request.text[:MAX_UNROUTED_CHARACTERS], None, request.caller, request.caller)
            transitions.settle_without_steps(run, "unhandled", format_refusal(run, state.registry, "no_cloud"))
        turn.text = previous_turn.text if previous_turn and run.steps else run.text
        return DispatchResult(run, turn, state.registry)

    def _create_state(self, request: RequestContext) -> RequestState:
        return RequestState(request, request.create_turn(), self._get_registry())

    async def _find_replay(self, state: RequestState) -> DispatchResult | None:
        """Return the run and turn of an earlier attempt, if the request is a retry."""
        original_turn = await self._sessions.find_original_turn(state.turn) if state.request.may_be_retry else None
        if original_turn is None:
            return None
        if original_turn.run_id and (run := await self._executor.find(original_turn.run_id)):
            return DispatchResult(run, original_turn, state.registry, is_replay=True)
        # The earlier attempt executed nothing, so this one replaces it. With the same ids, only one can be stored.
        state.turn.id = original_turn.id
        state.turn.run_id = original_turn.run_id
        return None

    async def _find_previous_run(self, state: RequestState, is_approved: bool | None) -> Run | None:
        """Return the run that the text approves, rejects or continues. None means that it is a new request."""
        request = state.request
        previous_turn = state.previous_turn
        if previous_turn is None:
            return None
        if is_approved is not None:
            run = await self._executor.get(str(previous_turn.run_id), request.caller)
        elif is_continue_request(request.text) and (
            active_run := await self._sessions.find_active_run(request, previous_turn)
        ):
            run = _continue_run(active_run, request)
        else:
            return None
        state.turn.text = request.text
        state.turn.context = closed(previous_turn.context) if is_approved is False else previous_turn.context
        return run

    async def _reserve_turn(self, state: RequestState, run: Run) -> bool:
        """Save the turn before execution, so that a retry finds `run`. Return False if another attempt has the key."""
        turn = state.turn
        if turn.run_id and not run.version:
            run.id = turn.run_id
        turn.run_id = run.id
        if turn.retry_key:
            return await self._sessions.claim_turn(turn)
        if state.request.wait_timeout is not None or not all(step.is_read for step in run.steps):
            self._sessions.save_turn(turn)  # writes are ordered, so this is committed before any step starts
        return True

    async def _execute_run(self, state: RequestState, run: Run, is_approved: bool | None) -> DispatchResult:
        if is_approved is None:
            if not run.version:  # a run with a version is stored, and has already been started
                await self._executor.start(run, waited_for=state.request.wait_timeout != 0)
        elif not is_approved:
            run = await self._executor.cancel(run)
        elif state.previous_turn and run.status != "cancelled":
            await self._executor.approve(run, state.previous_turn.approval)
        return DispatchResult(run, state.turn, state.registry)

    async def _wait_for_run(self, request: RequestContext, result: DispatchResult, *, records_usage: bool) -> None:
        """After `request.wait_timeout`, the turn is finished in the background."""
        finish = self._finish_turn(request, result, records_usage=records_usage)
        if request.wait_timeout is None:
            await finish
            return
        task = asyncio.ensure_future(finish)
        self._background_tasks.add(task)
        task.add_done_callback(self._background_tasks.discard)
        await asyncio.wait([task], timeout=request.wait_timeout)

    async def _finish_turn(self, request: RequestContext, result: DispatchResult, *, records_usage: bool) -> None:
        """Wait until the run ends or needs a reply, then update `result.run` and save the answer."""
        run = result.run = await self._executor.wait_until_settled(result.run)
        turn = result.turn
        if result.is_replay and turn.answer:
            return
        apply_run_outcome(turn, run)
        if records_usage and run.created_at >= turn.created:  # a reply to an earlier run is not counted again
            self._record_usage(run)
        self._sessions.record_answer(request, turn, run.answer or "")
        # The next request may arrive after a restart, or at another server.
        if request.session or self._settings.database:
            await self._sessions.flush_turns()
        tools = [step.tool for step in run.steps]
        log.debug("run %s is %s", run.id, run.status, extra={"text": turn.text, "tools": tools})

    def _record_usage(self, run: Run) -> None:
        tool = run.steps[0].tool if run.steps else None
        run_seconds = (get_utc_now() - run.created_at).total_seconds()
        routing_seconds = run.decision.elapsed_ms / 1000 if run.decision else 0
        self._usage.record_request(run.caller, tool, run_seconds + routing_seconds, routed=run.is_handled_locally)

    async def _resolve_client_results(self, state: RequestState, results: ClientResults) -> Run | None:
        run = await self._executor.find(results.pending_run_id) if results.pending_run_id else None
        if run and run.caller == state.request.caller and run.status == "needs_approval":
            return run
        return build_result_run(state, results)


def _parse_approval_reply(state: RequestState) -> bool | None:
    """Return whether the text approves the previous turn's prompt, or None if it is not a reply to one."""
    previous_turn = state.previous_turn
    # A reply that quotes an older approval prompt must not approve the latest one.
    if previous_turn and previous_turn.approval and state.request.quoted_run_id in (None, previous_turn.run_id):
        return parse_approval_reply(state.request.text)
    return None


def _continue_run(active_run: Run, request: RequestContext) -> Run:
    """Continuing is not an approval: a run that needs approval prompts again."""
    if active_run.is_open:
        return active_run
    if resumed_run := transitions.build_resumed_run(active_run):
        return resumed_run
    run = create_run(request.text, None, request.caller, active_run.user)
    transitions.settle_without_steps(run, "done", format_message(run, "nothing_left"))
    return run
