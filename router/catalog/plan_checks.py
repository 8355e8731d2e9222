"""The checks that a plan passes before anything runs, whoever wrote it."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

import jmespath

from .model import Tool
from .plans import PlanStep, PlaybookStep, references, sources, wanted
from .schema import ArgumentChecker


class PlanError(ValueError):
    """What is wrong with a plan, in words that its author can act on."""


Some = TypeVar("Some", bound=PlanStep)


def checked(steps: Sequence[Some], tools: Mapping[str, Tool], earlier: Sequence[str] = ()) -> list[Some]:
    """The steps, each after those that it needs. `earlier` names steps that have run already."""
    by_id = {step.id: step for step in steps}
    if len(by_id) < len(steps) or by_id.keys() & earlier:
        raise PlanError("two steps have the same id")
    for step in steps:
        if step.tool not in tools:
            raise PlanError(f"step {step.id} names {step.tool}, which is no tool")
        if unknown := set(step.needs) - by_id.keys() - set(earlier):
            raise PlanError(f"step {step.id} needs {min(unknown)}, which is no step")
        if problem := _misfit(step, tools[step.tool]):
            raise PlanError(f"step {step.id} does not fit {step.tool} ({problem})")
    try:
        TopologicalSorter({step.id: step.needs for step in steps}).prepare()
    except CycleError as cycle:
        raise PlanError(f"steps wait for each other in a cycle: {', '.join(cycle.args[1])}") from None
    ordered: dict[str, Some] = {}
    while len(ordered) < len(steps):  # as near to the author's order as can be
        waiting = (step for step in steps if step.id not in ordered)
        step = next(step for step in waiting if set(step.needs) <= {*ordered, *earlier})
        ordered[step.id] = step
    return list(ordered.values())


def _misfit(step: PlanStep, tool: Tool) -> str | None:
    is_template = isinstance(step, PlaybookStep)
    given = {**getattr(step, "otherwise", {}), **step.arguments}
    if unknown := given.keys() - tool.parameters.keys():
        return f"it has no parameter {min(unknown)}"
    if absent := [n for n, each in tool.parameters.items() if each.required and n not in given | tool.default_args]:
        return f"{absent[0]} is required"
    for reference in references([step.arguments, getattr(step, "otherwise", {})]):
        try:
            jmespath.compile(reference.get("path") or "@")
        except (ValueError, TypeError, RecursionError):
            return f"{reference.get('path')!r:.60} is no JMESPath"
    known = {name: value for name, value in given.items() if not (sources(value) or (is_template and wanted(value)))}
    return ArgumentChecker(tool.schema).problem(known, complete=False)
