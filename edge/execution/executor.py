"""Schedule and checkpoint the steps of runs. A step that is unsafe to repeat is saved as running before it starts."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from ..config.schema import PlanningSettings
from ..core.errors import BusyError, ConflictError, NotFoundError
from ..domain.run import SYSTEM_CALLER, Run, Step, generate_id
from ..observability import metrics
from ..storage.run_repository import RunRepository, VersionConflictError
from . import transitions
from .formatting import format_message
from .step_runner import StepRunner

if TYPE_CHECKING:
    from .dbos_recovery import WorkflowRecovery

MAX_ACTIVE_RUNS = 1000
POLL_SECONDS = 0.05
APPROVAL_TIMEOUT_SECONDS = 86400.0
# Called synchronously when a run ends or starts to wait, before it is saved: its writes join that transaction.
SettledListener = Callable[[Run], None]
log = logging.getLogger("mtrouter.runs")


class PlannerProtocol(Protocol):
    async def plan_run(self, run: Run) -> None:
        """Add steps to the run, or settle it."""

    def substitute_tool(self, run: Run, step: Step) -> None:
        """Make a failed step of a plan pending again with an alternative tool, if one exists."""

    async def revise_plan(self, run: Run) -> None:
        """Add steps to a plan that has stopped with a failed step, or has missed its target."""

    async def review_plan(self, run: Run) -> None:
        """Post-process a concluded plan: update the plan cache and the summary."""


@dataclass
class _ActiveRun:
    run: Run
    cancelled: bool = False
    timed_out: bool = False
    planner_task: asyncio.Task[None] | None = None
    in_flight: dict[asyncio.Task[None], Step] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def notify_watchers(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class Executor:
    """Without `recovery`, as in a CLI command that exits after its run, interrupted runs are not resumed."""

    def __init__(
        self,
        runs: RunRepository,
        planner: PlannerProtocol,
        step_runner: StepRunner,
        recovery: "WorkflowRecovery | None",
        settings: PlanningSettings,
        settled_listeners: Sequence[SettledListener],
    ) -> None:
        self._runs = runs
        self._planner = planner
        self._step_runner = step_runner
        self._recovery = recovery
        self._settings = settings
        self._settled_listeners = settled_listeners
        self._active_runs: dict[str, _ActiveRun] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self, run: Run, *, waited_for: bool = True) -> Run:
        """Return once the run is accepted.

        A synchronous run of one step that is not a declared write and needs no approval creates no DBOS workflow.
        """
        if run.status != "running":
            self._runs.enqueue_save(run)
            metrics.RUNS.labels(run.status).inc()
            return run
        can_skip_workflow = waited_for and len(run.steps) == 1 and not (run.steps[0].promised or run.plan)
        return await self._activate_run(run, None if can_skip_workflow else self._recovery)

    async def wait_until_settled(self, run: Run) -> Run:
        """Return the run once it has ended or waits for the user."""
        async for latest in self.watch(run):
            run = latest
        return run

    async def watch(self, run: Run) -> AsyncIterator[Run]:
        """Yield the run now, and whenever it may have changed, until it is settled."""
        while True:
            active = self._active_runs.get(run.id)
            changed = active and active.changed
            run = active.run if active else run
            if run.status != "running" and not active:
                yield run
                return
            if run.status == "running":
                yield run
            if changed:
                await changed.wait()
            else:
                await asyncio.sleep(POLL_SECONDS)
                run = await self.get(run.id, run.caller)

    async def find(self, run_id: str) -> Run | None:
        if active := self._active_runs.get(run_id):
            # A run that has just settled is returned only after it is saved.
            return active.run if active.run.status == "running" else await self.wait_until_settled(active.run)
        return await self._runs.find(run_id) if run_id.isascii() and run_id.isalnum() else None

    async def get(self, run_id: str, caller: str) -> Run:
        if (run := await self.find(run_id)) is None or run.caller not in (caller, SYSTEM_CALLER):
            raise NotFoundError("there is no such run")
        # The retention sweep runs only hourly, so an expired approval is also cancelled when it is read.
        is_expired = run.saved_at is not None and time.time() - run.saved_at > APPROVAL_TIMEOUT_SECONDS
        if run.status == "needs_approval" and is_expired and not run.has_unknown_outcome:
            return await self.cancel(run)
        return run

    async def approve(self, run: Run, approval: str | None = None, *, as_done: bool = False) -> Run:
        """Idempotent: approving an already approved run has no effect."""
        if run.status == "cancelled":
            raise ConflictError("this run has been cancelled")
        if run.status != "needs_approval" or approval not in (None, run.approval) or run.id in self._active_runs:
            return run
        is_interrupted = any(step.outcome_unknown for step in run.filter_steps("needs_approval"))
        if as_done and not is_interrupted:
            raise ConflictError("only a step whose outcome is unknown can be marked as done")
        if is_interrupted and approval is None and not as_done:
            # This may be a retry of the request that started the interrupted step.
            raise ConflictError(
                "a step was interrupted and may have taken effect. To run it again, send the run's current "
                '`approval`. If it did take effect, send {"outcome": "done"}.'
            )
        transitions.approve_run(run, as_done=as_done)
        return await self._activate_run(run, self._recovery)

    async def cancel(self, run: Run) -> Run:
        """Running reads are aborted. Other running steps finish, and their results are reported."""
        if active := self._active_runs.get(run.id):
            self._abort_run(active)
        elif run.status == "running":
            await self._runs.request_cancellation(run.id)
        run = await self.wait_until_settled(run)
        if run.status == "needs_approval":
            transitions.cancel_run(run)
            transitions.finalize_run(run)
            self._notify_settled(run)
            try:
                await self._runs.save(run, durable=True)
            except VersionConflictError:
                return await self.cancel(await self.get(run.id, run.caller))
        return run

    async def drain(self, timeout: float) -> None:
        runs = [self.wait_until_settled(active.run) for active in self._active_runs.values()]
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(asyncio.gather(*runs), timeout)

    async def execute_workflow(self, run_id: str, workflow_id: str) -> None:
        """The body of the DBOS workflow, both on its first execution and on recovery."""
        if run_id not in self._active_runs:
            run = await self._runs.find(run_id)
            if run is None or run.status != "running" or not str(run.driver).endswith(workflow_id):
                return
            assert self._recovery is not None
            run.driver = f"{self._recovery.node_id}.{workflow_id}"  # DBOS may recover it on any node
            await self._step_runner.kill_orphans(run)
            transitions.mark_interrupted(run)
            self._active_runs.setdefault(run_id, _ActiveRun(run))
        active = self._active_runs[run_id]
        if str(active.run.driver).endswith(workflow_id):
            await self._execute_run(active)

    def is_run_active(self, run_id: str) -> bool:
        return run_id in self._active_runs

    def handle_cancel_request(self, run_id: str) -> None:
        if active := self._active_runs.get(run_id):
            self._abort_run(active)

    async def adopt(self, run: Run) -> None:
        """Resume an orphaned run. If its owner is still alive, optimistic locking lets only one of the two save it."""
        if run.id not in self._active_runs:
            await self._step_runner.kill_orphans(run)
        if run.id not in self._active_runs:
            transitions.mark_interrupted(run)
            await self._activate_run(run, self._recovery)

    async def _activate_run(self, run: Run, recovery: "WorkflowRecovery | None") -> Run:
        if len(self._active_runs) >= MAX_ACTIVE_RUNS:
            raise BusyError(f"{MAX_ACTIVE_RUNS:,} runs are under way already")
        active = self._active_runs[run.id] = _ActiveRun(run)
        run.driver = f"{recovery.node_id}.{generate_id()}" if recovery else None
        accepted = active.changed
        if recovery:
            try:
                await recovery.start_workflow(run.id, str(run.driver).partition(".")[2])
            except BaseException:
                self._release_run(active)
                raise
        else:
            task = asyncio.create_task(self._execute_run(active))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        await accepted.wait()
        return run

    async def _execute_run(self, active: _ActiveRun) -> None:
        run = active.run
        try:
            if not run.steps:
                await self._plan_run(active)
            if run.steps:
                await (self._run_plan(active) if run.plan else self._run_steps(active))
                transitions.finalize_run(run)
            if run.plan and not active.cancelled:
                await self._review_plan(active)
            self._notify_settled(run)
            if run.driver or any(step.promised for step in run.steps):
                await self._runs.save(run, durable=any(step.promised and step.attempts for step in run.steps))
            else:
                self._runs.enqueue_save(run)
            metrics.RUNS.labels(run.status).inc()
        except VersionConflictError:
            transitions.mark_taken_over(run)
        except Exception as error:  # such as a full disk: a step that cannot be checkpointed does not start
            log.exception("run %s could not be recorded", run.id)
            cause = f"the run could not be recorded ({type(error).__name__})"
            transitions.abandon_unsaved_run(run, active.in_flight.values(), cause)
            self._runs.enqueue_save(run)
        finally:
            self._abort_run(active)
            self._release_run(active)

    async def _plan_run(self, active: _ActiveRun) -> None:
        active.cancelled |= await self._save_checkpoint(active.run, [])
        if not await self._call_planner(active, self._planner.plan_run(active.run)):
            transitions.settle_without_steps(active.run, "cancelled", format_message(active.run, "given_up"))

    async def _review_plan(self, active: _ActiveRun) -> None:
        run = active.run
        concluded_run = transitions.begin_review(run)
        if not run.version:
            await self._save_checkpoint(run, [])
        await self._call_planner(active, self._planner.review_plan(concluded_run))
        transitions.end_review(run, concluded_run)

    async def _call_planner(self, active: _ActiveRun, planner_call: Coroutine[Any, Any, None]) -> bool:
        """Run `planner_call` as a cancellable task. Return False if it was cancelled."""
        active.planner_task = asyncio.create_task(planner_call)
        if active.cancelled:
            self._abort_run(active)
        active.notify_watchers()
        await asyncio.wait([active.planner_task])
        if active.planner_task.cancelled():
            return False
        active.planner_task.result()
        return True

    async def _run_plan(self, active: _ActiveRun) -> None:
        def handle_timeout() -> None:
            active.timed_out = not active.cancelled
            self._abort_run(active)

        run = active.run
        timer = asyncio.get_running_loop().call_later(self._settings.timeout / 1000, handle_timeout)
        try:
            while True:
                await self._run_steps(active)
                if active.cancelled or run.filter_steps("needs_approval"):
                    break
                await self._save_checkpoint(run, [])
                await self._call_planner(active, self._planner.revise_plan(run))
                if not run.filter_steps("pending"):
                    break
        finally:
            timer.cancel()
        if active.timed_out:
            transitions.fail_unfinished_steps(run, f"the plan took longer than {self._settings.timeout / 1000:g} s")

    async def _run_steps(self, active: _ActiveRun) -> None:
        run = active.run
        sequential = not self._settings.parallel_execution
        while True:
            steps_to_start = [] if active.cancelled else transitions.schedule_steps(run, sequential=sequential)
            if not (steps_to_start or active.in_flight):
                break
            if await self._save_checkpoint(run, steps_to_start) or active.cancelled:
                self._abort_run(active)
                for step in steps_to_start:
                    transitions.cancel_step(step)
            else:
                for step in steps_to_start:
                    active.in_flight[asyncio.create_task(self._step_runner.run_step(run, step))] = step
            active.notify_watchers()
            if active.in_flight:
                await self._collect_finished_steps(active)
        if active.cancelled:
            transitions.cancel_run(run)

    async def _collect_finished_steps(self, active: _ActiveRun) -> None:
        finished_tasks, _ = await asyncio.wait(active.in_flight, return_when="FIRST_COMPLETED")
        for task in finished_tasks:
            step = active.in_flight[task]
            if task.cancelled():
                transitions.cancel_step(step)
            else:
                task.result()
                if active.run.plan and step.status == "failed":
                    self._planner.substitute_tool(active.run, step)
            del active.in_flight[task]

    async def _save_checkpoint(self, run: Run, steps_to_start: list[Step]) -> bool:
        """Save the run before `steps_to_start` start. Return True if its cancellation has been requested."""
        durable = any(step.promised for step in steps_to_start)
        if run.driver:
            return await self._runs.save(run, durable=durable)
        if run.version or not all(step.is_read for step in steps_to_start):
            # No workflow will recover this run, so the saved state is the one that is correct after a crash.
            crash_state = run.model_copy(update={"steps": [step.model_copy() for step in run.steps]})
            transitions.abandon_run(crash_state, "the process ended before it did")
            await self._runs.save(crash_state, durable=durable)
            run.version = crash_state.version
        return False

    def _notify_settled(self, run: Run) -> None:
        for listener in self._settled_listeners:
            listener(run)

    def _abort_run(self, active: _ActiveRun) -> None:
        active.cancelled = True
        if active.planner_task:
            active.planner_task.cancel()
        for task, step in active.in_flight.items():
            if step.is_read:
                task.cancel()

    def _release_run(self, active: _ActiveRun) -> None:
        del self._active_runs[active.run.id]
        active.notify_watchers()
