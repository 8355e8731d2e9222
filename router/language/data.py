"""The word lists that sit beside this file."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from .text import whole_words


@cache
def language_data(name: str) -> Any:
    # The base loader keeps every value a string, `on` and `no` too.
    return yaml.load((files(__package__) / f"{name}.yaml").read_bytes(), yaml.CBaseLoader)


def any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(whole_words("|".join(patterns)))
