"""Examples as templates, and the labelled texts that they give when filled."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..language.glossary import wordings
from ..language.numerals import find_numerals
from ..language.spelling import spell_number
from ..language.text import Text, clean, is_chinese, whole_words
from .model import PLACEHOLDER, Catalog, Example, Parameter, Tool
from .pools import Pools

OTHER_LANGUAGE_SHARE = 0.08
LONGER_NAME_SHARE = 0.3


@dataclass(frozen=True)
class Slot:
    name: str
    typed: str | None = None  # None for a placeholder
    value: Any = None


@dataclass
class Template:
    tool: str  # or a kind of text that is no call
    parts: list[str | Slot]
    # Arguments that have no span of the text. None: the example does not say what its arguments are.
    implied: dict[str, Any] | None = field(default_factory=dict)
    written: bool = True  # by the site, not made up from a description
    is_learned: bool = False
    playbook: str = ""  # for a goal
    is_trained_on: bool = False  # the tuned layers know it by heart

    @property
    def key(self) -> str:
        return ascii((self.tool, [part if isinstance(part, str) else (part.name, part.typed) for part in self.parts]))

    @property
    def calibrates(self) -> bool:
        """Whether it can stand for a new request, once it is left out of a head."""
        return self.written and not self.is_trained_on

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]

    @property
    def is_chinese(self) -> bool:
        return any(is_chinese(part if isinstance(part, str) else part.typed or "") for part in self.parts)


@dataclass
class Sample:
    template: Template
    text: Text
    spans: dict[str, tuple[int, int]]  # in the cleaned text
    values: dict[str, Any]
    names: list[tuple[int, int]]  # the spans that hold open values, which say little about the tool


def template_of(example: Example, tool: Tool, pools: Pools, *, labelled: bool) -> Template:
    """`labelled`: some of the tool's examples give their arguments, so a bare text is taken to have none."""
    if example.is_learned:
        is_bare = example.arguments is None
        own = (
            Template(tool.name, [example.text], None)
            if is_bare
            else _locate(example.text, example.arguments or {}, tool)
        )
        return replace(own, written=False, is_learned=True)
    if example.arguments is not None:
        return _locate(example.text, example.arguments, tool)
    template = bare_template(example.text, tool.name)
    if tool.parameters and not template.slots:
        own_pools = {parameter.pool for parameter in tool.parameters.values()}
        names_a_value = any(pool in own_pools for _, _, pool in pools.mentions(clean(example.text).clean))
        if names_a_value or not labelled:
            template.implied = None
    return template


def bare_template(text: str, tool: str) -> Template:
    parts = PLACEHOLDER.split(text)
    return Template(tool, [Slot(part) if index % 2 else part for index, part in enumerate(parts)])


def _locate(typed: str, arguments: dict[str, Any], tool: Tool) -> Template:
    text = clean(typed)
    found: dict[tuple[int, int], str] = {}
    # Longest first, so that "art" is not found inside "art deco".
    for name in sorted(arguments, key=lambda name: -len(str(arguments[name]))):
        for start, end in _places(text.clean, tool.parameters[name], arguments[name]):
            if all(end <= left or start >= right for left, right in found):
                found[start, end] = name
                break
    parts: list[str | Slot] = []
    position = 0
    for (start, end), name in sorted(found.items()):
        parts += [typed[position : text.origins[start]], Slot(name, text.as_typed(start, end), arguments[name])]
        position = text.origins[end - 1] + 1
    implied = {name: value for name, value in arguments.items() if name not in found.values()}
    return Template(tool.name, [*parts, typed[position:]], implied)


def _places(text: str, parameter: Parameter, value: object) -> Iterator[tuple[int, int]]:
    if parameter.kind == "number":
        numerals = sorted(find_numerals(text), key=lambda numeral: numeral.weak)
        yield from ((numeral.start, numeral.end) for numeral in numerals if numeral.value == value)
    elif parameter.kind == "string" and isinstance(value, str) and (wanted := clean(value).clean):
        yield from (match.span() for match in re.finditer(whole_words(re.escape(wanted)), text))


class Filler:
    """Fills templates with values from the pools and from the other examples."""

    def __init__(
        self, catalog: Catalog, templates: list[Template], seed: int = 0, allows: Callable[[str], bool] = bool
    ) -> None:
        self.for_unseen: Filler | None = None  # the templates that a tuning has not seen get names that it has not
        self.random, self.longer_names = random.Random(seed), LONGER_NAME_SHARE
        self._tools = catalog.tools
        self._parameters = {name: p for tool in catalog.tools.values() for name, p in tool.parameters.items()}
        self.values: dict[str, list[str]] = defaultdict(list, {name: [*pool] for name, pool in catalog.pools.items()})
        for template in templates:
            for slot in template.slots:
                if slot.typed and (parameter := self._parameter(template, slot)) and parameter.kind == "string":
                    self.values[parameter.pool].append(slot.typed)
        for pool, names in self.values.items():
            self.values[pool] = list(filter(allows, names)) or names
        self._open: dict[str, bool] = {}
        self._by_language: dict[tuple[str, bool], list[str]] = {}

    def _parameter(self, template: Template, slot: Slot) -> Parameter | None:
        own = self._tools[template.tool].parameters if template.tool in self._tools else {}
        return own.get(slot.name) or self._parameters.get(slot.name)

    def first_filling(self, template: Template) -> Sample:
        """The same whatever other examples there are, so that adding one does not disturb the rest."""
        for each in filter(None, (self, self.for_unseen)):
            each.random.seed(repr(template.parts))
        return self.fill(template)

    def fill(self, template: Template, swap: float = 0.0) -> Sample:
        """`swap` is the chance that a value which the example gives is replaced by another."""
        if self.for_unseen and not template.is_trained_on:
            return self.for_unseen.fill(template, swap)
        chinese = template.is_chinese
        typed, places, values = "", {}, {}
        for part in template.parts:
            words = part if isinstance(part, str) else ""
            if isinstance(part, Slot):
                keep = part.typed is not None and self.random.random() >= swap
                words, value = (part.typed or "", part.value) if keep else self._draw(template, part, chinese)
            if _would_fuse(typed[-1:], words[:1]):
                typed += " "
            if isinstance(part, Slot) and part.name not in values:
                places[part.name], values[part.name] = (len(typed), len(typed) + len(words)), value
            typed += words
        text = clean(typed)
        spans = {name: text.span_of(*place) for name, place in places.items()}
        choices = {name for name in spans if name in self._parameters and self._parameters[name].kind == "choice"}
        names = [span for name, span in spans.items() if name not in choices]
        return Sample(template, text, spans, {**(template.implied or {}), **values}, names)

    def _draw(self, template: Template, slot: Slot, chinese: bool) -> tuple[str, Any]:
        parameter = self._parameter(template, slot)
        if parameter and parameter.kind == "number":
            return spell_number(parameter.schema, chinese, self.random)
        if parameter and parameter.kind == "choice":
            value = self.random.choice(parameter.choices)
            return self.random.choice(in_language(wordings(value), chinese) or [str(value)]), value
        pool = parameter.pool if parameter and self.values.get(parameter.pool) else slot.name
        # Chinese speakers often name things in English; the reverse is rare.
        key = (pool, chinese and self.random.random() > OTHER_LANGUAGE_SHARE)
        if key not in self._by_language:
            self._by_language[key] = in_language(self.values[pool], key[1])
        name = self.random.choice(self._by_language[key] or [slot.name])
        if self.random.random() < self.longer_names and self._is_open(pool):
            name = self._lengthened(name, self.random.choice(self._by_language[key]))
        return name, name

    def _is_open(self, pool: str) -> bool:
        """False for a small set of values that keep recurring, such as units."""
        if pool not in self._open:
            values = self.values[pool]
            lengths = sorted(len(value) if is_chinese(value) else len(value) / 4 for value in values)
            self._open[pool] = len(set(values)) > max(2, 0.4 * len(values)) and lengths[len(lengths) // 2] > 1.4
        return self._open[pool]

    def _lengthened(self, name: str, other: str) -> str:
        """The name with part of another. Real names often hold a known one, and the span must not stop at it."""
        before = self.random.random() < 0.7 or "." in name
        if is_chinese(name) and len(name) < 8:
            part = other[: self.random.choice((1, 2, 2, 3))] if before else other[-self.random.choice((1, 2)) :]
            part = part if all(map(is_chinese, part)) and part not in name else ""
            return part + name if before else name + part
        if name.isascii() and name.count(" ") < 2 and len(words := other.split()) > 1 and other.isascii():
            return f"{words[0]} {name}" if before else f"{name} {words[-1]}"
        is_phrase = name.isascii() and name.replace(" ", "").isalpha() and name.count(" ") > 1
        return "".join(word[0] for word in name.split()).upper() if is_phrase else name


def in_language(names: list[str], chinese: bool) -> list[str]:
    """Those that suit a sentence in that language, or else all. A code such as ECR-17 suits both."""
    suited = [name for name in names if is_chinese(name) == chinese or (chinese and _CODE.fullmatch(name))]
    return suited or names


_CODE = re.compile(r"[!-~]*[\d.][!-~]*|[A-Z]+|html|markdown|excel|xlsx|wifi|kg")


def _would_fuse(left: str, right: str) -> bool:
    pair = left + right
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())
