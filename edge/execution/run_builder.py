"""Build a run and its steps from tool calls."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Any

from ...router.decision import Call, Decision
from ...router.language.text import is_chinese
from ..core.redaction import MASK, mask_secrets
from ..domain.run import Run, Step
from ..tools.redaction import mask_request_text
from ..tools.registry import ToolRegistry
from . import transitions
from .formatting import format_missing_arguments, format_refusal
from .secret_arguments import mask_step_secrets, select_secret_arguments


def create_run(text: str, decision: Decision | None, caller: str, user: str, secrets: Iterable[object] = ()) -> Run:
    chinese = is_chinese(text) or not any(map(str.isalpha, text))
    return Run(text=mask_request_text(text, secrets), decision=decision, caller=caller, user=user, chinese=chinese)


def apply_decision(run: Run, registry: ToolRegistry, delegated: Container[str] = ()) -> None:
    """Add a step to a new run for each call of `run.decision`, or settle the run with a question or a refusal."""
    decision = run.decision
    assert decision is not None
    secrets: list[Any] = []
    masked_calls = []
    for call in decision.calls:
        secret_arguments = select_secret_arguments(call.arguments, registry.tools[call.tool].secret_names)
        secrets += secret_arguments.values()
        masked_calls.append(replace(call, arguments=call.arguments | dict.fromkeys(secret_arguments, MASK)))
    run.text = mask_secrets(run.text, secrets)
    # A reason may quote words of the request.
    reason = re.sub("“.*”|'.*'", MASK, decision.reason) if MASK in run.text else decision.reason
    run.decision = replace(decision, calls=masked_calls, reason=reason)
    if decision.action == "call":
        add_sequential_steps(run, decision.calls, registry, delegated)
    elif decision.action == "ask":
        transitions.settle_without_steps(run, "needs_input", format_missing_arguments(run, registry))
    else:
        transitions.settle_without_steps(run, "unhandled", format_refusal(run, registry, "no_cloud"))


def add_sequential_steps(
    run: Run, calls: Iterable[Call], registry: ToolRegistry, delegated: Container[str] = ()
) -> None:
    for call in calls:
        after = [step.id for step in run.steps[-1:]]
        step = add_step(run, f"s{len(run.steps) + 1}", call.tool, call.arguments, after, registry)
        if call.tool in delegated:
            step.handed_over = bool(step.runner)
            step.runner = ""
            step.previews = False


def add_step(
    run: Run, step_id: str, tool: str, call_arguments: dict[str, Any], after: list[str], registry: ToolRegistry
) -> Step:
    bound_tool = registry.tools[tool]
    arguments = bound_tool.tool.default_args | call_arguments
    effect = bound_tool.tool.effect
    confirm = bound_tool.needs_approval(arguments)
    step = Step(
        id=step_id,
        tool=tool,
        arguments=arguments,
        after=after,
        is_read=effect == "read",
        repeatable=effect == "read" or (effect == "write" and bound_tool.handling.idempotent),
        confirm=confirm,
        promised=confirm or effect == "write",
        runner=bound_tool.identity,
        secret_names=bound_tool.secret_names,
        previews=bound_tool.previews,
    )
    run.steps.append(step)
    mask_step_secrets(run, step)
    return step
