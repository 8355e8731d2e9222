"""Instantiate a playbook's steps with the arguments extracted from a goal."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ...router.catalog.model import Tool
from ...router.catalog.plans import PlanStep, PlaybookStep, sources, wanted
from ...router.catalog.schema import ArgumentChecker
from ...router.language.text import clean
from ...router.rules import PatternSet


def instantiate_playbook(
    steps: Sequence[PlaybookStep],
    goal: str,
    subjects: Mapping[str, Any],
    tools: Mapping[str, Tool],
    earlier_ids: Collection[str] = (),
) -> list[PlanStep]:
    """Omit each step that lacks a required argument, or whose `when` pattern does not match `goal`."""
    included_steps: dict[str, PlanStep] = {}
    for step in steps:
        tool = tools[step.tool]
        available_ids = {*included_steps, *earlier_ids}
        arguments: dict[str, Any] = {}
        for name, value in (*step.arguments.items(), *step.otherwise.items()):
            value = subjects.get(subject) if (subject := wanted(value)) else value
            if (
                value is not None
                and sources(value) <= available_ids
                and (sources(value) or _is_valid_argument(tool, name, value))
            ):
                arguments.setdefault(name, value)
        is_complete = all(
            name in arguments | tool.default_args for name, parameter in tool.parameters.items() if parameter.required
        )
        if is_complete and (step.when is None or PatternSet([step.when]).matching(clean(goal).clean)):
            after = [step_id for step_id in step.after if step_id in available_ids]
            included_steps[step.id] = PlanStep(id=step.id, tool=step.tool, arguments=arguments, after=after)
    return list(included_steps.values())


def _is_valid_argument(tool: Tool, name: str, value: Any) -> bool:
    return ArgumentChecker(tool.schema).problem({name: value}, complete=False) is None
