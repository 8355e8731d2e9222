"""The state machine of runs and steps. Each function modifies a run in memory, and performs no I/O.

A run is *settled* when its status is not `running`: it has ended, or it waits for the user.
"""

from collections.abc import Collection
from typing import Any

import jmespath

from ...router.catalog.plans import sources
from ..core.hashing import compute_digest
from ..core.redaction import MASK
from ..domain.run import Plan, Run, RunStatus, Step, StepStatus, generate_id, get_utc_now
from .formatting import format_run_answer
from .secret_arguments import mask_step_secrets
from .synthesis import build_synthesis, format_synthesis

_FINAL_STEP_STATUSES = ("done", "needs_input", "delegated", "failed", "skipped", "cancelled")
# A concluded run has the first of these that any of its steps has, and otherwise `done`.
_STATUS_PRECEDENCE: tuple[RunStatus, ...] = ("needs_approval", "cancelled", "failed", "needs_input", "delegated")


def settle_without_steps(run: Run, status: RunStatus, answer: str | None) -> None:
    run.status = status
    run.answer = answer


def request_upstream_plan(run: Run) -> None:
    """The executor requests an upstream plan for a running run that has no steps."""
    run.status = "running"
    run.answer = None


def start_plan(run: Run, plan: Plan) -> None:
    run.plan = plan
    run.status = "running"
    run.answer = None


def schedule_steps(run: Run, *, sequential: bool = False) -> list[Step]:
    """Resolve the pending steps that need no execution, and return the steps to start.

    `run.steps` must be in topological order.
    """
    steps_by_id = {step.id: step for step in run.steps}
    steps_to_start = []
    for step in run.filter_steps("pending"):
        if not all(steps_by_id[step_id].status in _FINAL_STEP_STATUSES for step_id in step.after):
            continue
        # A read has no side effects, so it needs only the steps that supply its arguments. Others need all ancestors.
        dependency_ids = sources(step.arguments) if step.is_read else _find_ancestor_ids(step, steps_by_id)
        dependency_statuses = {steps_by_id[step_id].status for step_id in dependency_ids}
        has_delegated_dependency = "delegated" in dependency_statuses
        if dependency_statuses - {"done", "delegated"}:
            step.status = "skipped"
        elif not has_delegated_dependency and (error := _resolve_references(run, step)):
            _fail_step(step, error)
        elif step.confirm and (not step.previews or has_delegated_dependency):
            step.status = "needs_approval"
        elif has_delegated_dependency or not step.runner:
            step.status = "delegated"
            step.ended_at = get_utc_now()
        elif not (sequential and run.filter_steps("running")):
            step.status = "running"
            step.started_at = get_utc_now()
            steps_to_start.append(step)
    return steps_to_start


def finish_step(step: Step, status: StepStatus, result: dict[str, Any]) -> None:
    step.status = status
    step.result = result
    step.preview = None
    step.ended_at = get_utc_now()


def request_approval(step: Step, preview: dict[str, Any]) -> None:
    step.status = "needs_approval"
    step.preview = preview
    step.confirm = step.promised = True


def substitute_tool(step: Step, tool: str, runner_identity: str, *, needs_approval: bool) -> None:
    """Make a failed step pending again with an alternative tool. `instead_of` keeps the original tool."""
    step.instead_of = step.instead_of or step.tool
    step.tool = tool
    step.runner = runner_identity
    step.confirm = needs_approval
    step.status = "pending"
    step.result = None


def cancel_step(step: Step) -> None:
    step.status = "cancelled"


def finalize_run(run: Run) -> None:
    """Set the status, approval token and answer of a run that has no more steps to start."""
    if run.filter_steps("needs_approval"):
        # One approval also covers later writes whose arguments are final.
        for step in run.filter_steps("pending"):
            if step.confirm and not (sources(step.arguments) or step.previews):
                step.status = "needs_approval"
    waiting_steps = [(step.id, step.attempts) for step in run.filter_steps("needs_approval")]
    step_statuses = {step.status for step in run.steps if not step.superseded}
    run.status = next((status for status in _STATUS_PRECEDENCE if status in step_statuses), "done")
    run.approval = compute_digest(run.id, waiting_steps)[:12] if waiting_steps else None
    run.synthesis = build_synthesis(run, run.plan) if run.plan else None
    run.answer = format_synthesis(run, run.synthesis) if run.synthesis else format_run_answer(run)


def begin_review(run: Run) -> Run:
    """Return a copy of a concluded run for the planner to review. Callers see `run` as running until `end_review`."""
    concluded_run = run.model_copy()
    run.status = "running"
    return concluded_run


def end_review(run: Run, reviewed_run: Run) -> None:
    run.status = reviewed_run.status
    run.answer = reviewed_run.answer
    run.synthesis = reviewed_run.synthesis


def mark_taken_over(run: Run) -> None:
    """Another process now owns the run. While this stale copy is `running`, its watchers poll the database."""
    run.status = "running"


def approve_run(run: Run, *, as_done: bool) -> None:
    """With `as_done`, mark the steps with an unknown outcome as done, and approve no other step."""
    for step in run.filter_steps("needs_approval"):
        if not as_done:
            step.status = "pending"
            step.confirm = False
        elif step.outcome_unknown:
            step.status = "done"
            step.result = {"marked_done": True}
            step.ended_at = get_utc_now()
        step.outcome_unknown = False
    run.status = "running"
    run.answer = None
    run.approval = None


def cancel_run(run: Run) -> None:
    for step in run.filter_steps("pending", "needs_approval"):
        cancel_step(step)


def cancel_restored_run(run: Run) -> None:
    """Any open write may have taken effect since the backup was made."""
    for step in run.filter_steps("pending", "running", "needs_approval"):
        step.status = "cancelled"
        step.outcome_unknown = not step.is_read
    finalize_run(run)
    run.status = "cancelled"


def fail_unfinished_steps(run: Run, cause: str) -> None:
    for step in run.filter_steps("cancelled", "pending", "needs_approval"):
        _fail_step(step, cause)


def build_resumed_run(run: Run) -> Run | None:
    """Return a new run that retries the unfinished steps of an ended one. Every step but a read needs a new approval.

    Return None if there is no such step, or if one has a masked argument.
    """
    steps = [step.model_copy() for step in run.steps]
    unfinished = [step for step in steps if step.status in ("failed", "skipped", "cancelled") and not step.superseded]
    if not unfinished or any(MASK in step.arguments.values() for step in unfinished):
        return None
    for step in unfinished:
        step.status = "needs_approval" if step.outcome_unknown else "pending"
        step.result = None
        step.ended_at = None
        step.confirm = step.promised = not step.is_read
    reset_fields = {"id": generate_id(), "created_at": get_utc_now(), "status": "running", "answer": None, "version": 0}
    return run.model_copy(update={**reset_fields, "steps": steps, "synthesis": None})


def mark_interrupted(run: Run) -> None:
    """Handle the death of the run's process. A running step that is unsafe to repeat waits for approval."""
    for step in run.filter_steps("running"):
        step.attempts += 1
        is_safe_to_repeat = step.repeatable or step.confirm  # an unapproved step was only computing its preview
        step.status = "pending" if is_safe_to_repeat else "needs_approval"
        step.outcome_unknown = not is_safe_to_repeat


def abandon_run(run: Run, cause: str) -> None:
    """Settle an interrupted run that no workflow will recover."""
    mark_interrupted(run)
    if not run.filter_steps("needs_approval"):
        for step in run.filter_steps("pending"):
            _fail_step(step, cause)
    finalize_run(run)
    if not run.steps:
        settle_without_steps(run, "failed", cause)


def abandon_unsaved_run(run: Run, started_steps: Collection[Step], cause: str) -> None:
    """Settle a run whose checkpoint failed. Only `started_steps` can have had an effect."""
    for step in run.filter_steps("running", "needs_approval"):
        step.status = "running" if step in started_steps else "pending"
    abandon_run(run, cause)


def _fail_step(step: Step, cause: str) -> None:
    step.status = "failed"
    step.result = {"error": cause}


def _find_ancestor_ids(step: Step, steps_by_id: dict[str, Step]) -> set[str]:
    ancestor_ids = set(step.after)
    for candidate in reversed(steps_by_id.values()):
        if candidate.id in ancestor_ids:
            ancestor_ids.update(candidate.after)
    return ancestor_ids


def _resolve_references(run: Run, step: Step) -> str | None:
    """Replace each `$from` reference in `step.arguments` with its value, or return an error message.

    A value that itself contains a reference is rejected, so that a tool result cannot inject one.
    """
    results = {source.id: source.result for source in run.steps}

    def resolve_value(value: Any) -> Any:
        if isinstance(value, dict) and "$from" in value:
            path = value.get("path") or "@"
            resolved = jmespath.search(path, results[value["$from"]])
            if resolved is None or sources(resolved):
                raise LookupError(f"the result of {value['$from']} has no {path}")
            return resolved
        if isinstance(value, dict):
            return {key: resolve_value(item) for key, item in value.items()}
        return [resolve_value(item) for item in value] if isinstance(value, list) else value

    try:
        step.arguments = resolve_value(step.arguments)
    except (LookupError, ValueError) as error:
        return str(error)
    mask_step_secrets(run, step)
    return None
