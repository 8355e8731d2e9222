"""Parse what a tool's descriptions state about its enums: the Chinese labels of values, and the valid pairs."""

import re
from fnmatch import fnmatchcase
from typing import Any

from ...router.catalog.model import Parameter, Tool
from ...router.language.text import clean, is_chinese

_IDENTIFIER = re.compile(r"[a-z][a-z0-9_-]*\*?")
_SENTENCE_END = re.compile(r"[;。\n]|\. ")
_PARENTHESES = re.compile(r"\([^()]*\)")


def normalize_description(description: str) -> str:
    """Fold case, width and script, and remove Markdown emphasis."""
    return clean(description).clean.replace("**", "")


def find_named_values(text: str, parameter: Parameter) -> list[Any]:
    """Return the enum values that `text` names: exactly, by a wildcard (delay-*), or after a prefix (playlist-add)."""
    values = {str(choice).lower(): choice for choice in parameter.choices}
    named = []
    for word in _IDENTIFIER.findall(text):
        matches = [value for value in values if fnmatchcase(value, word)]
        named += matches or [value for value in values if value == word.partition("-")[2]]
    return [values[value] for value in dict.fromkeys(named)]


def find_value_labels(parameter: Parameter, tool: Tool) -> dict[Any, list[str]]:
    """Return each value's Chinese labels: from a list as long as the enum, or written directly after the value."""
    labels: dict[Any, list[str]] = {choice: [] for choice in parameter.choices}
    description = normalize_description(parameter.description)
    listing = description.rpartition(":")[2]
    listed = re.split(r"[/、|]", listing)
    if len(listed) == len(parameter.choices) and is_chinese(listing):
        for choice, label in zip(parameter.choices, listed, strict=True):
            labels[choice].append(label.strip())
    descriptions = f"{description};{normalize_description(tool.description)}"
    for choice in parameter.choices:
        pattern = rf"(?<![a-z/|=-]){re.escape(str(choice).lower())}(?: |=|\()([\u4e00-\u9fff][\u4e00-\u9fffa-z/]*)"
        for label in re.findall(pattern, descriptions):
            if not re.match("需|使用|[为时仅]", label):
                labels[choice] += label.split("/")
    return labels


def find_valid_pairs(tool: Tool, category: Parameter, action: Parameter) -> list[dict[str, Any]]:
    """Return the pairs that a description lists, as in "wifi: on/off; bluetooth: on/pair". Empty if it lists none."""
    categories_by_label = {
        label: choice for choice, labels in find_value_labels(category, tool).items() for label in labels
    }
    for description in (action.description, tool.description):
        allowed: dict[Any, list[Any]] = {}
        for sentence in _SENTENCE_END.split(normalize_description(description)):
            for heading, listing in re.findall(r"([\w/ -]+?) ?(?::|仅|only)([^:]+)", sentence):
                categories = find_named_values(heading, category) or [
                    choice for label, choice in categories_by_label.items() if heading.endswith(label)
                ]
                if actions := find_named_values(_PARENTHESES.sub("", listing), action):
                    allowed |= {choice: actions for choice in categories if choice not in allowed}
        if allowed:
            return [
                {category.name: first, action.name: second}
                for first in category.choices
                for second in allowed.get(first) or ([first] if first in action.choices else action.choices)
            ]
    return []
