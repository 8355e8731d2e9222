"""L1: examples, keywords and patterns. A rule answers only when it accounts for the whole clause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import re2

from .catalog.model import Catalog, Parameter, Tool
from .catalog.pools import Pools
from .catalog.schema import compile_pattern, pattern_options
from .language.data import language_data
from .language.glossary import wordings
from .language.numerals import find_numerals
from .language.pieces import REFERENCE, find_pieces
from .language.text import EDGE_MARKS, Text, clean, fold_pattern
from .language.time import find_periods

MAX_OPEN_VALUE = 40
_QUESTION = re.compile(
    r"什么|哪|多少|怎么|为啥|\b(?:what|which|how|why|all|every|any)\b|所有|全部|^(?:帮|请|麻烦|给我|我想|我要|一?下)"
)
_PATTERN_MEMORY = 256 * 2**20  # a limit, not an allocation


class PatternSet:
    """Many patterns, tried in one pass over the text."""

    def __init__(self, patterns: Sequence[str], *, whole: bool = False) -> None:
        options = pattern_options()
        options.max_mem = _PATTERN_MEMORY
        self._set = (re2.Set.FullMatchSet if whole else re2.Set.SearchSet)(options)
        self._empty = not patterns
        for pattern in patterns:
            self._set.Add(fold_pattern(pattern))
        self._set.Compile()

    def matching(self, text: str) -> list[int]:
        return [] if self._empty else sorted(self._set.Match(text) or ())


@dataclass(frozen=True)
class RuleMatch:
    tool: str  # or a kind of text that is no call
    arguments: dict[str, Any] | None  # None: the rule gives the tool, and L2 reads the arguments
    reason: str


class Rules:
    def __init__(self, catalog: Catalog, pools: Pools, examples: dict[str, RuleMatch]) -> None:
        self._pools = pools
        self._examples = examples
        self._patterns = [(tool, pattern) for tool in catalog.tools.values() for pattern in tool.patterns]
        self._set = PatternSet([pattern for _, pattern in self._patterns], whole=True)
        self._keywords: dict[str, list[Tool]] = {}
        for tool in catalog.tools.values():
            for key in {clean(keyword).key for keyword in tool.keywords}:
                self._keywords.setdefault(key, []).append(tool)

    def example(self, text: Text) -> RuleMatch | None:
        return self._examples.get(text.key)

    def match(self, text: Text) -> RuleMatch | None:
        owners = self._keywords.get(text.key, [])
        # A bare noun is no order to change anything.
        if len(owners) == 1 and owners[0].effect == "read":
            return RuleMatch(owners[0].name, {}, f"“{text.key}” is its keyword")
        text = text.part(0, len(text.clean.rstrip(EDGE_MARKS)))
        found = []
        for index in self._set.matching(text.clean):
            tool, pattern = self._patterns[index]
            if (arguments := self._arguments(tool, pattern, text)) is not None:
                found.append(RuleMatch(tool.name, arguments, "the whole request fits one of its patterns"))
        return found[0] if found and all(match == found[0] for match in found) else None

    def _arguments(self, tool: Tool, pattern: str, text: Text) -> dict[str, Any] | None:
        match = compile_pattern(fold_pattern(pattern)).fullmatch(text.clean)
        arguments = {}
        for name, group in match.re.groupindex.items():
            start, end = match.span(group)
            if words := text.clean[start:end].strip():
                start = text.clean.index(words, start)
                value = self._value(tool.parameters[name], text.part(start, start + len(words)))
                if value is None:
                    return None
                arguments[name] = [value] if tool.parameters[name].is_array else value
        return arguments

    def _value(self, parameter: Parameter, captured: Text) -> Any:
        """None if the capture is not wholly one value. A greedy group takes more than its author meant."""
        words = captured.clean
        if parameter.kind == "number":
            return next((n.value for n in find_numerals(words) if (n.start, n.end) == (0, len(words))), None)
        if parameter.kind == "choice":
            periods = [p.value for p in find_periods(words) if (p.start, p.end) == (0, len(words))]
            return next(
                (choice for choice in parameter.choices if choice in periods or words in wordings(choice)), None
            )
        if parameter.pool in self._pools.names:
            known = parameter.pool in self._pools.pools_of(words) or _CODE.fullmatch(words)
            return captured.as_typed() if known else None
        is_wording = _QUESTION.search(words) or REFERENCE.search(words) or words in language_data("glossary")["fillers"]
        plain = len(words) <= MAX_OPEN_VALUE and len(find_pieces(words)) == 1 and not is_wording
        return captured.as_typed() if plain and parameter.kind == "string" else None


# An identifier that no sentence could hide in.
_CODE = re.compile(r"[a-z]{2,4}-\d[\d-]*|[a-z0-9_./*-]+\.[a-z0-9]{2,4}|~?/[a-z0-9_./-]*")
