"""Words that only make sense after a request: an answer, "what about X?", and "no, I meant X"."""

from collections.abc import Callable
from dataclasses import replace

from .arguments.choices import read_mentioned
from .arguments.found import Found
from .arguments.plan import is_period
from .arguments.rewording import Reading, Reworder
from .catalog.pools import Pools
from .classifier import Clause
from .language.data import any_of, language_data
from .language.pieces import NEW_SUBJECT, REFERENCE, find_pieces
from .language.text import EDGE_MARKS, Text, clean, is_chinese
from .steps import Step

_DATA = language_data("connectives")
_SLIPS, _MEANS = "|".join(_DATA["slips"]), "|".join(_DATA["meant"])
_SLIP = any_of([f"(?:(?:[,;。.] ?|(?<![ -~]) )(?:{_SLIPS})(?=[,;。. ]|{_MEANS}))+[,;。. ]*"])
_MEANT = any_of([f"(?:{_MEANS})? ?(.+?)(?:的|吧)?"])
_FRAMES = {name: "|".join(patterns) for name, patterns in _DATA["follow_up"].items()}
_CORRECTS = any_of([f"(?:{_SLIPS})(?=[,;。. ]|{_MEANS})|{_FRAMES['changes']}"])
_FRAMED = any_of(
    [
        f"(?P<before>(?:(?:{_CORRECTS.pattern}|{_FRAMES['before']})[,;。.!: ]*){{0,6}})"
        f"(?P<words>.+?)(?P<after>(?:[, ]*(?:{_FRAMES['after']})){{0,4}})"
    ]
)
MAX_REPLY = 80
# Words that score this well for some tool are a request, and no name.
REQUEST_SCORE = 0.45
SURE_REMARK = 0.8


def split_at_slip(text: Text) -> tuple[Text, Text] | None:
    """What comes before a "sorry, I mean", and what comes after."""
    slip = _SLIP.search(text.clean, 1)
    if slip is None or not text.clean[slip.end() :].strip(EDGE_MARKS):
        return None
    return text.part(0, slip.start()), text.part(slip.end(), len(text.clean.rstrip(EDGE_MARKS)))


def amended(step: Step, correction: Text, reworder: Reworder) -> Step | None:
    meant = _MEANT.fullmatch(correction.clean)
    reading = meant and reworder.changed(step.plan, Reading(step.text, step.found), correction.as_typed(*meant.span(1)))
    if not reading:
        return None
    reading.found.values = step.found.values | reading.found.values
    return replace(step, text=reading.text, found=reading.found, tier="l2", reason="it changes the request before")


class FollowUp:
    """Reads a short reply as values for the request before it."""

    def __init__(self, reworder: Reworder, pools: Pools, clause_of: Callable[[Text], Clause]) -> None:
        self._reworder, self._pools, self._clause_of = reworder, pools, clause_of

    def read(self, earlier: list[Step], reply: Clause) -> list[Step] | None:
        text = reply.text
        if len(text.clean) > MAX_REPLY or NEW_SUBJECT.search(text.clean):
            return None
        if len(pieces := find_pieces(text.clean)) == 2 and pieces[1].joint in ("pause", "stop"):
            opening, rest = text.part(0, pieces[0].end), text.part(pieces[1].start, len(text.clean))
            verdict = self._clause_of(opening).verdict
            # In "oops, wrong number, it is X", the first words only lead in.
            if verdict.kind == "remarks" or (verdict.score < REQUEST_SCORE and _CORRECTS.match(rest.clean)):
                return self._read(earlier, reply) or self._read(earlier, self._clause_of(rest))
        return self._read(earlier, reply)

    def _read(self, earlier: list[Step], reply: Clause) -> list[Step] | None:
        text = reply.text
        if not (framed := _FRAMED.fullmatch(text.clean.rstrip(EDGE_MARKS))):
            return None
        words = text.part(*framed.span("words"))
        if waiting := next((step for step in earlier if step.missing and not step.is_closed), None):
            answered = self._with_values(waiting, words, is_framed=True) or self._answer(waiting, reply)
            return [answered if step is waiting else step for step in earlier] if answered else None
        last, corrects = earlier[-1], _CORRECTS.search(framed["before"])
        # "What about X?" buys nothing, and nothing can be changed in a write that has run.
        if last.plan.tool.effect != "read" and (last.is_closed or not corrects):
            return None
        changed = self._with_values(last, words, is_framed=bool(framed["before"] or framed["after"]))
        return [changed] if changed else None

    def _with_values(self, step: Step, words: Text, *, is_framed: bool) -> Step | None:
        """None unless the words are values and nothing else."""
        found, names = self._without_choices(step, words)
        if names.clean:
            read = self._may_be_names(step, names, is_framed=is_framed) and self._named(step, names)
            if not read:
                return None
            found.values |= read.values
            found.weigh(read.confidence, read.doubt)
        if not found.values:
            return None
        if kept := step.found.values.keys() - found.values.keys():
            found.weigh(step.found.confidence, f"the {min(kept)} of the earlier request")
        found.values, found.needed = step.found.values | found.values, step.found.needed
        reason = "it answers the question before" if step.missing else "it changes the request before"
        return replace(step, found=found, tier="l2", reason=reason, is_closed=False)

    def _without_choices(self, step: Step, words: Text) -> tuple[Found, Text]:
        found, clause = Found(), self._clause_of(words)
        for parameter in step.plan.tool.parameters.values():
            if parameter in step.plan.mentioned or (parameter.name in step.missing and parameter.kind == "choice"):
                read_mentioned(step.plan, parameter, clause, found)
        rest = words
        for start, end in sorted(found.spans.values(), reverse=True):
            rest = rest.without(start, end + rest.clean.startswith("的", end))
        # Any other choice may be one word of a longer name.
        periods_only = all(is_period(step.plan.tool.parameters[name]) for name in found.values)
        if rest.clean and not periods_only:
            return Found(), words
        found.spans = {}
        return found, rest.part(0, len(rest.clean.rstrip(EDGE_MARKS + "的")))

    def _may_be_names(self, step: Step, words: Text, *, is_framed: bool) -> bool:
        if self._pools.pools_of(words.clean):
            return True
        clause = self._clause_of(words)
        verdict, has_digit = clause.verdict, any(map(str.isdigit, words.clean))
        if clause.numerals and clause.numerals[0].start == 0:
            # "25 tons" is an amount, and no name for a tool that takes none.
            known = self._pools.pools_of(words.clean[clause.numerals[0].end :].strip())
            if known and {each.pool for each in step.plan.tool.parameters.values()}.isdisjoint(known):
                return False
            if is_framed:
                return True
        if verdict.score > REQUEST_SCORE and not has_digit:
            return False
        if verdict.others["remarks"] > SURE_REMARK or REFERENCE.match(words.clean):
            return False
        return is_framed or has_digit

    def _named(self, step: Step, words: Text) -> Found | None:
        """Put them in the request before, and in the tool's own examples, and take the surest reading."""
        plan, typed = step.plan, words.as_typed()
        subjects = [*step.missing, *step.found.values, *plan.carriers]
        subject = next((name for name in subjects if name in plan.carriers), None)
        carriers = [
            each
            for each in plan.carriers.get(str(subject), [])
            if is_chinese("".join(each)) == is_chinese(step.text.clean)
        ]
        readings = (self._reworder.carried(plan, before, typed, after) for before, after in carriers)
        found = max((each.found for each in readings if each), key=lambda each: each.confidence, default=None)
        if found or step.missing:
            return found and replace(found, spans={})
        changed = self._reworder.changed(plan, Reading(step.text, step.found), typed)
        return changed.found if changed else None

    def _answer(self, asked: Step, reply: Clause) -> Step | None:
        """Read the request and the reply as one. It is an answer if it gives what was missing and little else."""
        if reply.verdict.tool != asked.plan.tool.name and reply.verdict.score > REQUEST_SCORE:
            return None
        both = clean(f"{asked.text.as_typed().rstrip(EDGE_MARKS)}, {reply.text.as_typed()}")
        found = self._reworder.read(asked.plan, both).found
        answered = replace(asked, text=both, found=found, tier="l2", reason="it answers the question before")
        given = found.values.keys() - asked.found.values.keys()
        covered = sum(end - start for name, (start, end) in found.spans.items() if name in given)
        if not given & set(asked.missing) or answered.differs_from(asked) or 3 * covered < len(reply.text.key):
            return None
        found.values = asked.found.values | found.values
        return answered
