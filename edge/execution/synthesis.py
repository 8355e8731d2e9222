"""Summarize the results of a plan. Every number in the summary comes from a result."""

import re

from ..domain.result import extract_result_message
from ..domain.run import Plan, Run, Step, Synthesis
from .formatting import format_approval_prompt, format_message, format_step_call, format_step_outcome

# Multiplies the confidence once for each alternative tool that was used, and once if the plan was revised.
FALLBACK_FACTOR = 0.9
UNMEASURED_TARGET_FACTOR = 0.8
MAX_FINDING_LENGTH = 300
MAX_SUGGESTIONS = 6
_KEY_FIGURE_NAME = re.compile("count|total|amount|rate|percent|score|status", re.IGNORECASE)


def build_synthesis(run: Run, plan: Plan) -> Synthesis:
    done_steps = run.filter_steps("done")
    failed_steps = run.filter_steps("failed")
    progress = format_message(run, "progress", total=len(run.steps), done=len(done_steps), failed=len(failed_steps))
    opening = format_message(run, "single", tool=run.steps[0].tool) if plan.source == "single" else ""
    suggestions = [suggestion for step in done_steps for suggestion in _get_string_list(step, "suggestions")]
    suggestions += [
        format_message(run, "mend", tool=step.tool) for step in failed_steps if step.attempts and not step.superseded
    ]
    if plan.target and plan.target.is_missed:
        suggestions.append(format_message(run, "close_gap"))
    return Synthesis(
        summary=" ".join(filter(None, [opening, progress, _format_target_status(run, plan)])),
        key_findings=list(dict.fromkeys(finding for step in done_steps for finding in _extract_findings(step))),
        reasoning_chain=[*filter(None, [plan.rationale]), *(_format_reasoning_step(run, step) for step in run.steps)],
        failed_steps=[step.id for step in failed_steps],
        confidence=round(_compute_confidence(run, plan), 2),
        suggestions=list(dict.fromkeys(suggestions))[-MAX_SUGGESTIONS:],
    )


def format_synthesis(run: Run, synthesis: Synthesis) -> str:
    def format_section(heading: str, items: list[str]) -> list[str]:
        return [format_message(run, heading), *(f"• {item}" for item in items)] if items else []

    substitutions = [
        format_message(run, "stood_in", tool=step.instead_of, other=step.tool) for step in run.steps if step.instead_of
    ]
    lines = [synthesis.summary, *format_section("findings", synthesis.key_findings), *substitutions]
    lines += [format_step_outcome(run, step) for step in run.steps if step.status != "done"]
    if not run.filter_steps("needs_approval"):
        lines += [
            format_message(run, "confidence", confidence=synthesis.confidence),
            *format_section("suggestions", synthesis.suggestions),
        ]
    return "\n".join(filter(None, [*lines, format_approval_prompt(run)]))


def _compute_confidence(run: Run, plan: Plan) -> float:
    effective_steps = [step for step in run.steps if not step.superseded]
    fallback_count = sum(bool(step.instead_of) for step in effective_steps)
    if any(step.superseded for step in run.steps):
        fallback_count += 1
    done_count = sum(step.status == "done" for step in effective_steps)
    confidence = plan.confidence * done_count / len(effective_steps) * FALLBACK_FACTOR**fallback_count
    if target := plan.target:
        confidence *= (
            UNMEASURED_TARGET_FACTOR if target.achieved is None else min(1, max(0, target.achieved / target.percent))
        )
    return confidence


def _format_target_status(run: Run, plan: Plan) -> str:
    if not (target := plan.target) or run.filter_steps("needs_approval"):
        return ""
    if target.achieved is None:
        return format_message(run, "unmeasured", percent=f"{target.percent:g}")
    figures = {
        "percent": target.percent,
        "achieved": target.achieved,
        "gap": round(target.percent - target.achieved, 2),
    }
    return format_message(
        run, "missed" if target.is_missed else "met", **{name: f"{value:g}" for name, value in figures.items()}
    )


def _format_reasoning_step(run: Run, step: Step) -> str:
    message_key = "link" if step.after else "first_link"
    return format_message(
        run, message_key, id=step.id, call=format_step_call(step), after=", ".join(step.after), status=step.status
    )


def _extract_findings(step: Step) -> list[str]:
    """Return the result's `findings`, or else the first line of its message with the key figures that line omits."""
    result = step.result or {}
    first_line = extract_result_message(result).partition("\n")[0][:MAX_FINDING_LENGTH]
    figures = [
        f"{name} {value}"
        for name, value in result.items()
        if _KEY_FIGURE_NAME.search(name) and isinstance(value, int | float | str) and str(value) not in first_line
    ]
    finding = ", ".join(filter(None, [first_line, *figures]))
    if findings := _get_string_list(step, "findings"):
        return findings
    return [f"{step.tool}: {finding}"] if finding else []


def _get_string_list(step: Step, name: str) -> list[str]:
    items = (step.result or {}).get(name)
    return [item[:MAX_FINDING_LENGTH] for item in items if isinstance(item, str)][:5] if isinstance(items, list) else []
