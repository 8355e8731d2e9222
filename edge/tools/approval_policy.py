"""Determine which calls a tool's description marks as DANGEROUS. If the scope is ambiguous, every call matches."""

import re
from collections.abc import Mapping
from typing import Any

from ...router.catalog.model import Parameter, Tool
from .enum_descriptions import find_named_values, find_valid_pairs, find_value_labels, normalize_description

_DANGER_MARKER = re.compile(r"(?<!not )(?<!不是)dangerous|危险操作")
_SENTENCE_END = re.compile(r"[。\n]|\. ")
_EXCLUSION_TERM = re.compile(r"except|other|only|unless|but |not |safe|除|其[他余它]|以外|之外|非|安全")
# For each parameter name, the values to which a DANGEROUS marker applies. An empty rule matches every call.
Rule = dict[str, list[Any]]


class DangerousActionMatcher:
    def __init__(self, tool: Tool) -> None:
        enum_parameters = [
            parameter for parameter in tool.parameters.values() if parameter.kind == "choice" and not parameter.is_array
        ]
        selectors = [parameter for parameter in enum_parameters if parameter.required] or enum_parameters
        texts = [tool.description, *(parameter.description for parameter in tool.parameters.values())]
        sentences = [part for text in texts for part in _SENTENCE_END.split(normalize_description(text))]
        self._rules = [
            _parse_rule(sentence, marker, tool, selectors)
            for sentence in sentences
            for marker in _DANGER_MARKER.finditer(sentence)
        ]
        self._valid_pairs: list[dict[str, Any]] = []
        if self._rules and len(selectors) > 1:
            self._valid_pairs = find_valid_pairs(tool, selectors[0], selectors[1])

    def is_dangerous(self, arguments: Mapping[str, Any]) -> bool:
        """An argument that is absent or not yet resolved is assumed to have a dangerous value."""

        def can_match(name: str, values: list[Any]) -> bool:
            return not isinstance(arguments.get(name), str | bool) or arguments[name] in values

        # A script may ignore the category and still execute the action, so an undocumented pair is dangerous.
        if self._valid_pairs and not any(pair.items() <= arguments.items() for pair in self._valid_pairs):
            return True
        return any(all(can_match(name, values) for name, values in rule.items()) for rule in self._rules)


def _parse_rule(sentence: str, marker: re.Match[str], tool: Tool, selectors: list[Parameter]) -> Rule:
    if not selectors:
        return {}
    before, after = sentence[: marker.start()], sentence[marker.end() :]
    heading, colon, _ = before.partition(":")
    rule: Rule = {}
    if colon and len(selectors) > 1:
        category_parameter = selectors[0]
        labeled_values = [
            value
            for value, labels in find_value_labels(category_parameter, tool).items()
            if heading.startswith(tuple(labels))
        ]
        if categories := find_named_values(heading, category_parameter) or labeled_values:
            rule[category_parameter.name] = categories
            before = before.removeprefix(heading)
    # In "a/b/c (b is DANGEROUS)" the actions are inside the parentheses. In "a, b (DANGEROUS)" they precede them.
    clause = before.rpartition(";")[2]
    parenthetical = clause.rpartition("(")[2] if clause.count("(") > clause.count(")") else ""
    following = re.split("[;)]", after)[0]
    if _EXCLUSION_TERM.search(clause + following):
        return rule
    scope = parenthetical if re.search("[a-z]", parenthetical) else clause
    for parameter in reversed(selectors):
        if parameter.name not in rule and (values := find_named_values(f"{scope} {following}", parameter)):
            return rule | {parameter.name: values} if _has_only_enum_values(scope, parameter) else rule
    return rule


def _has_only_enum_values(scope: str, parameter: Parameter) -> bool:
    """False for a list such as "reboot/power down", in which an item is not one of the enum values."""
    items = re.split(r"[/|、]|, | and | or |和|或", scope)
    return all(find_named_values(item, parameter) for item in items if item.strip(" :,("))
