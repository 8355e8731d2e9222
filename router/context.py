"""What a call takes from the calls before it: in the same request, and earlier in the session."""

import threading
import time
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from .arguments.found import Found
from .arguments.plan import ToolPlan, is_period
from .decision import Candidate
from .language.pieces import EVERYTHING, NEW_SUBJECT, REFERENCE
from .language.text import Text
from .steps import Step

# What one decision leaves for the next. It is plain JSON, so that it can be stored.
Context = list[dict[str, Any]]

MAX_SESSIONS = 2000
SESSION_SECONDS = 1800.0
INHERITED_CONFIDENCE = 0.98
BORNE_OUT = 0.97


def share_arguments(steps: Sequence[Step], earlier: Sequence[Step], request: str) -> None:
    """In "check the sulfur stock, then compare prices", both calls are about sulfur."""
    for index, step in enumerate(steps):
        for source in reversed(steps[:index]):
            if source.plan is not step.plan or step.missing:
                _inherit(step, source, optional=True)
        for source in steps[index + 1 : index + 2]:
            if step.plan.tool.effect == "read":
                _inherit(step, source, optional=False)
        refers = REFERENCE.search(step.text.clean) is not None
        # "How much have we got?" is still about the last thing named. "What is running low?" is not.
        is_bare = not step.found.values and not EVERYTHING.search(step.text.clean)
        for source in () if NEW_SUBJECT.search(request) else reversed(earlier):
            before = dict(step.found.values)
            _inherit(step, source, optional=refers or (is_bare and source.plan is not step.plan))
            if step.found.values != before:
                step.found.weigh(source.found.confidence, "what the earlier request named")


def _inherit(step: Step, source: Step, *, optional: bool) -> None:
    refers = REFERENCE.search(step.text.clean) is not None
    parameters = step.plan.tool.parameters
    names_its_own = any(parameters[name].kind == "string" for name in step.found.spans if name in step.found.values)
    for name, value in source.found.values.items():
        parameter = parameters.get(name)
        if not parameter or name in step.found.values or source.is_amount(name):
            continue
        is_subject = parameter.kind == "string" or (
            parameter.kind == "choice" and not is_period(parameter) and not step.plan.groups
        )
        if is_subject and (parameter.required or (optional and (refers or not names_its_own))):
            step.found.values[name] = value
            step.found.weigh(INHERITED_CONFIDENCE, f"whether the same {name} is meant")
    # "The stock of X, then its BOM": one tool's material is another's product.
    strings = [
        value
        for name, value in source.found.values.items()
        if isinstance(value, str)
        and name not in step.plan.tool.parameters
        and source.plan.tool.parameters[name].kind == "string"
    ]
    wanted = [name for name in step.missing if step.plan.tool.parameters[name].kind == "string"]
    if refers and len(strings) == len(wanted) == 1 and step.plan.tool.effect == "read":
        step.found.values[wanted[0]] = strings[0]
        step.found.weigh(0.85, f"whether {strings[0]} is the {wanted[0]}")


def context_of(steps: Sequence[Step], *, shown: bool = False) -> Context:
    """A person who is `shown` a call, and carries on from it, bears it out."""
    return [
        {
            "tool": step.plan.tool.name,
            "text": [step.text.typed, step.text.clean, list(step.text.origins)],
            "values": step.found.values,
            "spans": step.found.spans,
            "needed": step.found.needed,
            "confidence": [max(each, BORNE_OUT * shown) for each in (step.tool_confidence, step.found.confidence)],
            "closed": step.is_closed,
        }
        for step in steps
    ]


def closed(context: Context) -> Context:
    """Its subject can still be referred to, but its question is no longer open, nor its write to changes."""
    return [each | {"closed": True} for each in context]


def steps_of(context: Context, plans: Mapping[str, ToolPlan]) -> list[Step]:
    """Nothing, if the catalogue has since lost a tool or a parameter that the context names."""
    steps = []
    for each in deepcopy(context):
        plan = plans.get(each["tool"])
        if plan is None or each["values"].keys() - plan.tool.parameters.keys():
            return []
        spans = {name: (start, end) for name, (start, end) in each["spans"].items()}
        of_tool, of_arguments = each["confidence"]
        found = Found(each["values"], spans, each["needed"], of_arguments, "the earlier request")
        candidates = [Candidate(each["tool"], of_tool)]
        steps.append(
            Step(plan, Text(*each["text"]), found, candidates, "l2", "it was asked for before", each["closed"])
        )
    return steps


class Sessions:
    """Each session's context, in memory, for a while."""

    def __init__(self) -> None:
        self._last: OrderedDict[str, tuple[float, Context]] = OrderedDict()
        self._lock = threading.Lock()

    def recall(self, session: str | None) -> Context:
        when, context = self._last.get(session or "", (0.0, []))
        return context if time.monotonic() - when < SESSION_SECONDS else []

    def remember(self, session: str | None, context: Context) -> None:
        if session:
            with self._lock:
                self._last[session] = (time.monotonic(), context)
                self._last.move_to_end(session)
                if len(self._last) > MAX_SESSIONS:
                    self._last.popitem(last=False)
