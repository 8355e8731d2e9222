"""Run one step, with argument validation, a timeout, a concurrency limit, and retries where they are safe."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from ..core.redaction import MASK, mask_secrets
from ..domain.run import Run, Step, StepStatus
from ..observability import metrics
from ..observability.alerts import AlertManager
from ..tools.processes import kill_job_processes
from ..tools.protocol import (
    NEEDS_INPUT,
    PREVIEW,
    ROUTE_DECISION,
    ConnectionLostError,
    OutcomeUnknownError,
    Result,
    Runner,
    ToolError,
    ToolInvocation,
    is_failure,
)
from ..tools.registry import BoundTool, ToolRegistry
from . import transitions

INITIAL_BACKOFF_SECONDS = 0.02
# Returns the results of earlier runs in the same session.
SessionResultsLoader = Callable[[Run], Awaitable[list[Result]]]
log = logging.getLogger("mtrouter.tools")


def get_result_status(result: Result) -> StepStatus:
    if is_failure(result):
        return "failed"
    if result.get(ROUTE_DECISION) is True:
        return "delegated"
    return "needs_input" if result.get(NEEDS_INPUT) else "done"


def _get_job_id(run: Run, step: Step) -> str:
    return f"{run.id}-{step.id}"


class StepRunner:
    def __init__(
        self,
        get_registry: Callable[[], ToolRegistry],
        max_parallel: int,
        retries: int,
        alerts: AlertManager,
        load_session_results: SessionResultsLoader,
    ) -> None:
        self._load_session_results = load_session_results
        self._get_registry = get_registry
        self._retries = retries
        self._alerts = alerts
        self._semaphore = asyncio.Semaphore(max_parallel)

    async def run_step(self, run: Run, step: Step) -> None:
        registry = self._get_registry()
        started_at = time.perf_counter()
        bound_tool = registry.tools.get(step.tool)
        invocation = self._build_invocation(run, step)
        if not bound_tool or not bound_tool.runner or bound_tool.identity != step.runner:
            result: Result = {"error": "the tool has been changed or removed since this was asked for"}
        elif masked_names := [name for name in step.secret_names if invocation.arguments.get(name) == MASK]:
            result = {"error": f"invalid arguments ({masked_names[0]} is the mask {MASK}, not a secret)"}
        elif problem := bound_tool.checker.problem(invocation.arguments, complete=True):
            result = {"error": f"invalid arguments ({problem})"}
        else:
            result = await self._run_with_retries(bound_tool, bound_tool.runner, step, invocation)
        result = mask_secrets(result, [*run.secret_values, *registry.secrets])
        if step.previews and PREVIEW in result:
            transitions.request_approval(step, result)
            return
        transitions.finish_step(step, get_result_status(result), result)
        metrics.TOOL_CALLS.labels(step.tool, step.status).inc()
        metrics.TOOL_SECONDS.observe(time.perf_counter() - started_at)
        if step.status == "failed":
            log.warning("%s failed", step.tool, extra={"run": run.id, "step": step.id, "attempts": step.attempts})
        if step.attempts:
            # A plan may be unattended, so its failure raises an alert immediately.
            problem = f"last in run {run.id}" if step.status == "failed" else None
            self._alerts.record_outcome(f"tool {step.tool}", problem, at_once=run.plan is not None)

    async def kill_orphans(self, run: Run) -> None:
        """Kill the script processes that the running steps of `run` left behind when their server died."""
        if job_ids := {_get_job_id(run, step) for step in run.filter_steps("running")}:
            await kill_job_processes(job_ids)

    def _build_invocation(self, run: Run, step: Step) -> ToolInvocation:
        async def get_available_results() -> list[Result]:
            run_results = [done_step.result for done_step in run.filter_steps("done") if done_step.result]
            return run_results or await self._load_session_results(run)

        return ToolInvocation(
            id=_get_job_id(run, step),
            arguments=run.get_unmasked_arguments(step),
            text=run.text,
            user=run.user,
            caller=run.caller,
            run_id=run.id,
            chinese=run.chinese,
            at_hand=get_available_results,
            is_preview=step.confirm,
            approved=(step.preview or {}).get(PREVIEW),
        )

    async def _run_with_retries(
        self, bound_tool: BoundTool, runner: Runner, step: Step, invocation: ToolInvocation
    ) -> Result:
        retry_count = self._retries if step.repeatable else 0
        try:
            for retry in range(retry_count):
                if not is_failure(result := await self._run_once(bound_tool, runner, step, invocation)):
                    return result
                await asyncio.sleep(INITIAL_BACKOFF_SECONDS * 2**retry)
            return await self._run_once(bound_tool, runner, step, invocation)
        except ToolError as error:
            return error.result
        except Exception as error:  # a bug in a runner fails only this step
            log.exception("the runner of %s raised an unexpected exception", step.tool)
            step.outcome_unknown = not (step.is_read or invocation.is_preview)
            return {"error": f"its runner broke ({type(error).__name__})"}

    async def _run_once(self, bound_tool: BoundTool, runner: Runner, step: Step, invocation: ToolInvocation) -> Result:
        try:
            await asyncio.wait_for(self._semaphore.acquire(), bound_tool.timeout if self._semaphore.locked() else None)
        except asyncio.TimeoutError:
            raise ToolError("too many tools are running, so it was not started") from None
        try:
            step.attempts += 1
            result = await asyncio.wait_for(runner.run(invocation), bound_tool.timeout)
            # After a lost connection, only a successful retry makes the outcome known.
            step.outcome_unknown = step.outcome_unknown and is_failure(result)
            return result
        except OutcomeUnknownError as error:
            step.outcome_unknown = not (step.is_read or invocation.is_preview)
            if isinstance(error, ConnectionLostError):
                return error.result
            raise
        except asyncio.TimeoutError:
            step.outcome_unknown = not (step.is_read or invocation.is_preview)
            raise ToolError("execution timeout") from None
        finally:
            self._semaphore.release()
