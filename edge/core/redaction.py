"""Replace known secret values with a mask."""

import re
from collections.abc import Iterable
from typing import Any

MASK = "***"
# Shorter values are placeholders, such as the API key "none" for a local server, and would match ordinary text.
MIN_SECRET_LENGTH = 6


def mask_secrets(value: Any, secrets: Iterable[object]) -> Any:
    """Return `value` with every occurrence of `secrets` in its strings replaced by MASK."""
    literals = sorted(filter(None, map(str, secrets)), key=len, reverse=True)
    return _mask_matches(value, re.compile("|".join(map(re.escape, literals)))) if literals else value


def _mask_matches(value: Any, pattern: re.Pattern[str]) -> Any:
    if isinstance(value, dict):
        return {key: _mask_matches(item, pattern) for key, item in value.items()}
    if isinstance(value, list):
        return [_mask_matches(item, pattern) for item in value]
    return pattern.sub(MASK, value) if isinstance(value, str) else value
