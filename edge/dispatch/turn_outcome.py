"""Copy the outcome of a run into its turn, which is the dialogue state for the next request."""

from ...router.context import closed
from ..domain.run import Run, Step, StepView
from ..storage.turn_repository import Turn
from ..tools.protocol import NEEDS_INPUT


def apply_run_outcome(turn: Turn, run: Run) -> None:
    if run.status not in ("needs_input", "needs_approval", "unhandled"):
        turn.context = closed(turn.context)
    elif (waiting_steps := run.filter_steps("needs_input")) and not run.plan:
        _reopen_argument(turn, run, waiting_steps[0])
    turn.calls = [
        StepView.model_construct(**{name: getattr(step, name) for name in StepView.model_fields})
        for step in run.steps
        if step.ended_at and step.ended_at >= turn.created
    ]
    turn.approval = run.approval
    if run.by_cloud and not run.steps:
        turn.route = "cloud"
    elif run.status == "unhandled":
        turn.route = "offline"
    else:
        turn.route = "local"
    if run.steps:
        summary = ", ".join(f"{step.tool} ({step.status})" for step in run.steps)
        turn.stand_in = f"[Answered on the local box, where the results stay. Tools: {summary}.]"


def _reopen_argument(turn: Turn, run: Run, waiting_step: Step) -> None:
    """Let the next request supply the argument that the tool rejected. Completed steps are not repeated."""
    result = waiting_step.result or {}
    question = result[NEEDS_INPUT]
    parameter = question.get("parameter") if isinstance(question, dict) else None
    if len(turn.context) != len(run.steps) or not isinstance(parameter, str):
        return
    first, *remaining = (
        entry
        for entry, step in zip(turn.context, run.steps, strict=True)
        if step is waiting_step or step.status == "skipped"
    )
    turn.wanted = parameter
    turn.options = [str(option) for option in question.get("options") or ()]
    if question.get("unknown_in") and not result.get("sample"):
        turn.unknown_name = (str(question["unknown_in"]), str(waiting_step.arguments.get(parameter)))
    values = {name: value for name, value in first["values"].items() if name != parameter}
    turn.context = [first | {"values": values, "spans": {}, "needed": [parameter]}, *remaining]
