"""How each parameter of a tool will be read. That depends on its type, and on what the examples show of it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from ...models.arrays import Floats
from ...models.lazy import lazy
from ..catalog import described
from ..catalog.described import Option
from ..catalog.model import Parameter, Tool
from ..catalog.samples import Template
from ..language.glossary import action_cores, boolean_actions, wordings, words_of
from ..language.text import clean, is_chinese
from ..language.time import PERIODS
from .coverage import Vocabulary
from .senses import Sense

# With fewer labelled examples than this, rules read a number better than the span scorer does.
ENOUGH_NUMBERS = 3
ENOUGH_EXAMPLES = 5
CARRIERS = 2


@dataclass
class ChoiceGroup:
    """Enum parameters that the classifier decides together. Its last option is "not given"."""

    options: list[Option]
    names: list[str]
    first_column: int = 0
    # For a parameter that belongs to some options only: their indexes, and whether each needs it.
    ties: dict[str, dict[int, bool]] = field(default_factory=dict)
    vocabularies: list[Vocabulary] = field(default_factory=list)  # the wording of each option

    @property
    def columns(self) -> slice:
        return slice(self.first_column, self.first_column + len(self.options))

    @lazy
    def siblings(self) -> Floats:
        """For each pair of options, how many values they share. "Wifi off" is some evidence for "bluetooth off"."""
        shared = [
            [len(one.items() & other.items()) * (one is not other) for other in self.options] for one in self.options
        ]
        return np.array(shared, np.float32)

    def index_of(self, values: Option) -> int | None:
        """The fullest option that agrees with the values. None if they give only part of one."""
        agreeing = [i for i, option in enumerate(self.options) if option and option.items() <= values.items()]
        if agreeing:
            return max(agreeing, key=lambda index: len(self.options[index]))
        return None if values.keys() & self.names else len(self.options) - 1


@dataclass
class ToolPlan:
    tool: Tool
    index: int
    has_examples: bool
    groups: list[ChoiceGroup]
    spans: list[Parameter]  # by the span scorer
    mentioned: list[Parameter]  # enums and booleans that count only if the request names a value
    ruled: list[Parameter]  # the rest: by their form and their place
    names: dict[str, dict[str, Any]] = field(default_factory=dict)  # for each enum, the value that each name means
    # For each string, what comes before and after it in a few short examples that name nothing else.
    carriers: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    # Filled in by fitting: the words of the tool's descriptions, and the cues that its own examples use.
    vocabulary: Vocabulary = frozenset()
    usual_cues: frozenset[str] = frozenset()
    joined_names: frozenset[str] = frozenset()  # parameters whose values often hold an "and" of their own
    senses: list[Sense] = field(default_factory=list)  # only for a tool without examples

    @property
    def modifiers(self) -> list[Parameter]:
        """The enums that say which or how, and not what is to be done."""
        deciding = {name for sense in self.senses for name in sense.option}
        return [each for each in self.tool.parameters.values() if each.kind == "choice" and each.name not in deciding]

    def unfilled(self, values: Option) -> list[Parameter]:
        """The parameters that could still be given, beside these values."""
        unused = {name for each in self.groups for name, tied in each.ties.items() if each.index_of(values) not in tied}
        return [each for name, each in self.tool.parameters.items() if name not in values and name not in unused]


def is_period(parameter: Parameter) -> bool:
    return sum(choice in PERIODS for choice in parameter.choices) * 2 > len(parameter.choices)


def plan_tool(tool: Tool, index: int, templates: list[Template]) -> ToolPlan:
    located = Counter(slot.name for template in templates for slot in template.slots)
    implied = Counter(name for template in templates for name in template.implied or ())
    plan = ToolPlan(tool, index, len(templates) >= ENOUGH_EXAMPLES, [], [], [], [])
    learned = []
    for name, parameter in tool.parameters.items():
        if parameter.kind != "choice":
            enough = plan.has_examples and located[name] >= (ENOUGH_NUMBERS if parameter.kind == "number" else 1)
            (plan.spans if enough and not parameter.is_array else plan.ruled).append(parameter)
        elif parameter.is_array or is_period(parameter):
            plan.mentioned.append(parameter)
        elif implied[name] or (not plan.has_examples and (parameter.required or boolean_actions(parameter.name))):
            learned.append(parameter)
        else:
            plan.mentioned.append(parameter)
    plan.names = {name: _names(tool, each) for name, each in tool.parameters.items() if each.kind == "choice"}
    plan.carriers = {
        each.name: found for each in plan.spans if each.kind == "string" and (found := _carriers(each.name, templates))
    }
    plan.groups = _groups(tool, learned)
    for group in plan.groups:
        for parameter in (*plan.mentioned, *plan.ruled):
            if not parameter.required and (tied := described.ties(tool, parameter, group.options[:-1])):
                group.ties[parameter.name] = tied
    return plan


def _carriers(name: str, templates: list[Template]) -> list[tuple[str, str]]:
    by_language: dict[bool, list[tuple[str, str]]] = {True: [], False: []}
    for template in templates:
        if [slot.name for slot in template.slots] == [name] and not template.implied:
            before, _, after = map(str, template.parts)
            if before.strip() and "@" not in before + after:
                by_language[is_chinese(before + after)].append((before, after))
    # Words on both sides show best where a name ends.
    ranked = (sorted(same, key=lambda each: (not each[1], len("".join(each)))) for same in by_language.values())
    return [carrier for same in ranked for carrier in same[:CARRIERS]]


def _names(tool: Tool, parameter: Parameter) -> dict[str, Any]:
    """A name that two values share names neither."""
    if actions := isinstance(parameter.choices[0], bool) and boolean_actions(parameter.name):
        pairs = {(name, value) for value, action in actions.items() for name in action_cores(action)}
    elif isinstance(parameter.choices[0], bool):
        gloss = re.sub("^(?:是否|要不要)", "", re.split(r"[ ,。.(]", clean(parameter.description).clean)[0])
        own = " ".join(word for word in words_of(parameter.name) if word not in ("is", "has", "use", "with"))
        pairs = {(name, True) for name in (*wordings(own), own.replace(" ", "-"), gloss * is_chinese(gloss))}
    else:
        glosses = described.glosses(parameter, tool)
        acts = sum(bool(action_cores(choice)) for choice in parameter.choices) * 2 > len(parameter.choices)
        pairs = {
            (name, choice)
            for choice in parameter.choices
            for name in (*glosses[choice], *wordings(choice), *(action_cores(choice) if acts else ()))
        }
    counts = Counter(name for name, _ in pairs)
    return {name: choice for name, choice in sorted(pairs, key=str) if name and counts[name] == 1}


def _groups(tool: Tool, learned: list[Parameter]) -> list[ChoiceGroup]:
    for outer, inner in combinations(learned, 2):
        if options := described.linked_options(tool, outer, inner):
            options += [option for _, option in described.hints(tool, options) if option not in options]
            others = [parameter for parameter in learned if parameter not in (outer, inner)]
            return [ChoiceGroup([*options, {}], [outer.name, inner.name]), *_groups(tool, others)]
    return [ChoiceGroup([*({each.name: choice} for choice in each.choices), {}], [each.name]) for each in learned]
