"""Exports the live learned items as a catalog file that can be listed under `include`."""

from collections import defaultdict
from typing import Any

import yaml

from .repository import LearnedItemRepository


class _QuotingDumper(yaml.SafeDumper):
    """Quotes strings, so that none is parsed back as a number or a boolean."""


_QuotingDumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, None if text.isidentifier() else '"'),
)


def export_catalog(repository: LearnedItemRepository, callers: list[str] | None) -> str:
    """The catalog schema cannot express an example with several calls, so those are listed in comments."""
    examples: dict[str, list[Any]] = defaultdict(list)
    other_sections: dict[str, list[Any]] = defaultdict(list)
    comments = []
    filters = {"caller": callers} if callers else {}
    for item in reversed(list(repository.find(None, 0, state=["live", "sentence_only"], **filters))):
        if item.rule:
            other_sections["rules"].append({"id": f"learned-{item.id}", **item.rule})
        for text in filter(None, item.phrases or [item.text]):
            template = text.replace("{", "(").replace("}", ")")  # braces would be parsed as a placeholder
            if len(item.calls) > 1:
                comments.append(f"# omitted, because it has several calls: {text!r}\n")
            elif not item.calls:
                other_sections["goals" if item.action == "plan" else "unrelated"].append(template)
            elif item.calls[0].arguments is None:
                examples[item.calls[0].tool].append(template)
            else:
                examples[item.calls[0].tool].append({"text": text, "arguments": item.calls[0].arguments})
    document = {"examples": dict(examples), **other_sections}
    return "".join(comments) + yaml.dump(document, Dumper=_QuotingDumper, allow_unicode=True, sort_keys=False)
