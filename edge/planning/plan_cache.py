"""Cache successful plans of the upstream model, and reuse one for a similar goal with that goal's values."""

import re
import time
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from ...models.units import UNIT
from ...router.catalog.plans import PlanStep
from ...router.language.cues import find_cues
from ...router.language.numerals import find_numerals
from ...router.language.pieces import find_pieces
from ...router.language.text import Text, clean, whole_words
from ...router.language.time import PERIODS, find_periods
from ..core.hashing import compute_digest
from ..storage.database import Database, build_upsert
from ..storage.tables import plans

MAX_SEARCHED_PLANS = 300
MAX_CANDIDATES = 10
MAX_GOAL_LENGTH = 400
MIN_SIMILARITY = 0.8
Span = tuple[int, int]
_STEPS = TypeAdapter(list[PlanStep])
_UPSERT_PLAN = build_upsert(plans, "used", "steps")
_PADDED_TOKEN = re.compile(rf" ?(?:{UNIT.pattern}) ?")


class PlanMatch(NamedTuple):
    similarity: float
    plan_id: str
    steps: list[PlanStep]


class PlanCache:
    """Plans are cached per caller, because a plan contains text from its goal."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save_plan(self, caller: str, goal: str, steps: list[PlanStep]) -> None:
        row = {
            "id": compute_digest(caller, goal),
            "caller": caller,
            "goal": goal,
            "steps": _STEPS.dump_json(steps).decode(),
        }
        if len(goal) <= MAX_GOAL_LENGTH and goal.isprintable():
            self._database.enqueue_write(
                lambda connection: connection.execute(_UPSERT_PLAN, row | {"used": time.time()})
            )

    def record_use(self, plan_id: str, *, succeeded: bool) -> None:
        statement = plans.update().values(used=time.time()) if succeeded else plans.delete()
        self._database.enqueue_write(lambda connection: connection.execute(statement.where(plans.c.id == plan_id)))

    async def find_similar_plan(self, caller: str, goal: str) -> PlanMatch | None:
        """Return the most similar cached plan, with its arguments adapted to `goal`."""
        if len(goal) > MAX_GOAL_LENGTH:
            return None
        query = plans.select().where(plans.c.caller == caller).order_by(plans.c.used.desc()).limit(MAX_SEARCHED_PLANS)
        rows = await self._database.run_transaction(lambda connection: connection.execute(query).all())
        tokens = set(UNIT.findall(goal.lower()))
        candidates = sorted(rows, key=lambda row: -len(tokens & set(UNIT.findall(row.goal.lower()))))[:MAX_CANDIDATES]
        matches = [match for row in candidates if (match := _adapt_plan(row, clean(goal)))]
        return max(matches, key=lambda match: match.similarity, default=None)

    async def delete_unused_plans(self, retention_seconds: float) -> None:
        await self._database.delete_expired_rows(plans.c.used, retention_seconds)


def _adapt_plan(row: sa.Row[Any], new_goal: Text) -> PlanMatch | None:
    """Replace the arguments that came from the cached goal with the corresponding values in `new_goal`."""
    old_goal = clean(row.goal)
    steps = _STEPS.validate_json(row.steps)
    if _find_modality_kinds(old_goal) != _find_modality_kinds(new_goal):
        return None
    span_mapping: dict[Span, Span] = {}
    for step in steps:
        for name, value in step.arguments.items():
            if old_span := next(_find_value_spans(value, old_goal), None):
                if not (new_span := _find_corresponding_span(old_span, old_goal.clean, new_goal.clean)):
                    return None
                if (new_value := _parse_value(value, new_goal.part(*new_span))) is None:
                    return None
                span_mapping[old_span] = new_span
                step.arguments[name] = new_value
    old_tokens = _tokenize_without_values(old_goal, list(span_mapping))
    new_tokens = _tokenize_without_values(new_goal, list(span_mapping.values()))
    matcher = SequenceMatcher(None, old_tokens, new_tokens, autojunk=False)
    # A replacement of several tokens may be a new subject, which no step would receive as an argument.
    has_replaced_phrase = any(tag == "replace" and end - start > 1 for tag, _, _, start, end in matcher.get_opcodes())
    if has_replaced_phrase or matcher.ratio() < MIN_SIMILARITY:
        return None
    return PlanMatch(matcher.ratio(), row.id, steps)


def _find_modality_kinds(text: Text) -> list[str]:
    return [cue.kind for cue in find_cues(text.clean, find_pieces(text.clean))]


def _find_value_spans(value: object, text: Text) -> Iterator[Span]:
    if isinstance(value, str) and value in PERIODS:
        yield from ((period.start, period.end) for period in find_periods(text.clean) if period.value == value)
    elif isinstance(value, str) and (normalized := clean(value).clean):
        yield from (match.span() for match in re.finditer(whole_words(re.escape(normalized)), text.clean))
    elif isinstance(value, int | float):
        yield from ((numeral.start, numeral.end) for numeral in find_numerals(text.clean) if numeral.value == value)


def _find_corresponding_span(old_span: Span, old_goal: str, new_goal: str) -> Span | None:
    """Return the only span of `new_goal` that has the same two tokens on each side as `old_span` in `old_goal`."""
    prefix = old_goal[: old_span[0]]
    suffix = old_goal[old_span[1] :]
    left = "".join(_PADDED_TOKEN.findall(prefix)[-2:]).lstrip()
    right = "".join(_PADDED_TOKEN.findall(suffix)[:2]).rstrip()
    pattern = f"{re.escape(left) if prefix else '^'}([^,;。?!]{{1,40}}?){re.escape(right) if suffix else '$'}"
    matches = list(re.finditer(pattern, new_goal))
    return matches[0].span(1) if len(matches) == 1 else None


def _parse_value(old_value: object, text: Text) -> Any:
    """Parse the whole of `text` as the same kind of value as `old_value`: a string, a period or a number."""
    if isinstance(old_value, str) and old_value not in PERIODS:
        return text.as_typed().strip()
    mentions = find_periods(text.clean) if isinstance(old_value, str) else find_numerals(text.clean)
    return next((mention.value for mention in mentions if mention.end - mention.start == len(text.clean)), None)


def _tokenize_without_values(text: Text, value_spans: list[Span]) -> list[str]:
    tokens = (
        match[0]
        for match in UNIT.finditer(text.clean)
        if not any(start <= match.start() < end for start, end in value_spans)
    )
    return ["0" if token.isdigit() else token for token in tokens if token.isalnum()]
