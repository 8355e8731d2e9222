"""Detect arguments in which a cloud model refers to another step's result in an unsupported notation."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ...router.catalog.plan_checks import PlanError
from ...router.catalog.plans import PlanStep

_TEMPLATE = r"\$\{[^{}]*\}|\{\{[^{}]*\}\}|\$from\b|^<[^<>]+>$|^\{[\w.\[\]]+\}$|\$(?:steps?|results?|prev)\b"


def check_placeholders(steps: Sequence[PlanStep], earlier_ids: Sequence[str], goal: str) -> None:
    """Raises PlanError for a placeholder that the tool would receive as text. Text that `goal` contains is allowed."""
    step_ids = [*earlier_ids, *(step.id for step in steps)]
    named_ids = "|".join(re.escape(step_id) for step_id in step_ids if not step_id.isdigit()) or "(?!)"
    any_id = "|".join(map(re.escape, step_ids))
    placeholder = re.compile(
        rf"{_TEMPLATE}|[$@#{{<](?:{named_ids})\b|(?<![\w/.-])(?:{named_ids})(?:\.[^\W\d]\w*|\[\d)"
        rf"|(?:result|output) (?:of|from) (?:step )?(?:{any_id})\b"
        rf"|(?:{named_ids}) ?的(?:结果|输出)|\$(?:{any_id})\.[a-z]",
        re.ASCII,
    )
    for step in steps:
        for name, value in step.arguments.items():
            for text in _iter_literals(value, step_ids):
                if matches := [match[0] for match in placeholder.finditer(text) if match[0] not in goal]:
                    raise PlanError(
                        f"argument {name} of step {step.id} holds the placeholder {matches[0]!r:.60}, which would be "
                        'passed as text. Use {"$from": "<step id>", "path": "<JMESPath>"} as the whole value'
                    )


def _iter_literals(value: Any, step_ids: Sequence[str]) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _iter_literals(item, step_ids)
    elif isinstance(value, dict) and "$from" not in value:
        for key, item in value.items():
            # A misspelled reference, such as {"from": "s1"} or {"$ref": "s1"}.
            if key.lstrip("$") in ("from", "ref", "step") and item in step_ids and not item.isdigit():
                yield f"${{{item}}}"
            yield from _iter_literals(item, step_ids)
