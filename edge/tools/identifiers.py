"""Split identifiers into words."""

import re

from ...router.language.text import clean

_CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")


def split_identifier(identifier: object) -> list[str]:
    """`setPrimary`, `set-primary` and `SET_PRIMARY` all give ["set", "primary"]."""
    return re.findall(r"[^\W_]+", clean(_CAMEL_CASE_BOUNDARY.sub(" ", str(identifier))).clean)
