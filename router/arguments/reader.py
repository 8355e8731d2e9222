"""Read all the arguments of a tool from a clause."""

from dataclasses import dataclass

from ..catalog.model import Parameter
from ..catalog.pools import Pools
from ..classifier import Clause
from .choices import choose, read_mentioned
from .found import Found
from .learned import LearnedSpans
from .literals import read_codes, read_literals, weigh_leftovers, weigh_unused_literals
from .numbers import read_numbers
from .plan import ToolPlan
from .senses import sense_of, weigh_wording


@dataclass
class ArgumentReader:
    pools: Pools
    learned: LearnedSpans | None

    def read(self, plan: ToolPlan, clause: Clause) -> Found:
        found = Found()
        unused: set[str] = set()
        for group in plan.groups:
            option = choose(plan, group, clause, found)
            unused |= {name for name, tied in group.ties.items() if option not in tied}
            found.needed += [name for name, tied in group.ties.items() if tied.get(option)]
        if plan.spans and self.learned:
            self.learned.read(plan, self.pools, clause, found)

        def in_use(parameters: list[Parameter]) -> list[Parameter]:
            return [each for each in parameters if each.name not in unused and each.name not in found.values]

        ruled, mentioned = in_use(plan.ruled), in_use(plan.mentioned)
        strings = [parameter for parameter in ruled if parameter.kind == "string"]
        if plan.spans:
            # Labelled examples that never use an optional string say that requests seldom do.
            strings = [parameter for parameter in strings if parameter.required or parameter.pool in self.pools.names]
        if strings:
            read_literals(strings, self.pools, clause, found)
        for parameter in mentioned:
            read_mentioned(plan, parameter, clause, found)
        if strings:
            read_codes(plan, strings, clause, found)
        if any(parameter.kind == "number" for parameter in plan.ruled):
            read_numbers([parameter for parameter in ruled if parameter.kind == "number"], clause, found)
        others = [parameter for parameter in ruled if parameter.kind == "other"]
        unfilled = in_use([*strings, *others, *(() if plan.has_examples else mentioned)])
        if unfilled:
            weigh_leftovers(plan, unfilled, clause, found)
        if sense := sense_of(plan.senses, found.values) or next(iter(plan.senses), None):
            # A choice's own words stay in: they may be part of another word, such as 灯 in 台灯.
            taken = [span for name, span in found.spans.items() if name not in sense.option]
            weigh_wording(sense, plan.vocabulary, clause.text.clean, [*taken, *clause.taught], found)
            weigh_unused_literals(clause, found)
        return found
