"""Paths, links, addresses, clock times and quoted text."""

import re

from .data import language_data

FORMS = language_data("literals")
LITERAL = re.compile("|".join(f"(?P<{name}>{form['pattern']})" for name, form in FORMS.items()))
_HAS_MARK = re.compile("[./:@]")


def without_literals(text: str) -> str:
    """Each literal gives way to the name of its form: the words inside a path say nothing of the request."""
    if not _HAS_MARK.search(text):
        return text
    return LITERAL.sub(lambda match: match[0] if match.lastgroup == "quoted" else f" a{match.lastgroup} ", text)
