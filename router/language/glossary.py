"""What a schema's identifiers mean in Chinese and English, so that a tool can be used with no examples."""

import re
from functools import cache

from .data import language_data
from .text import clean

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def words_of(identifier: object) -> list[str]:
    """`setPrimary`, `set-primary` and `SET_PRIMARY` are all [set, primary]."""
    return re.findall(r"[^\W_]+", clean(_CAMEL_HUMP.sub(" ", str(identifier))).clean)


@cache
def _section(name: str) -> dict[str, list[str]]:
    """A key in several entries has the phrases of them all."""
    found: dict[str, list[str]] = {}
    for keys, phrases in language_data("glossary")[name].items():
        for key in keys.split("|"):
            found.setdefault(key, []).extend(phrase.lower() for phrase in phrases)
    return found


def action_phrases(identifier: object) -> list[str]:
    """Ways to ask for an action. `@` stands for the thing that it acts on, and `#` for a value."""
    return _section("actions").get(" ".join(words_of(identifier)), [])


def action_cores(identifier: object) -> list[str]:
    """The words of each phrase that stand together: 关掉 from "关掉@", "turn off" from "turn off @"."""
    parts = (re.split("[@#]", phrase.removeprefix("把")) for phrase in action_phrases(identifier))
    cores = ([part.strip() for part in split if part.strip()] for split in parts)
    return [core[0] for core in cores if len(core) == 1 and len(core[0]) > 1]


@cache
def verb_finder() -> re.Pattern[str]:
    """The Chinese verbs of two characters that go before their object."""
    phrases = (phrase for known in _section("actions").values() for phrase in known[:3])
    return re.compile("|".join(sorted({each[:2] for each in phrases if re.fullmatch("[^ -~把]{2}@", each)} | {"获取"})))


def is_query(identifier: object) -> bool:
    return identifier in language_data("glossary")["queries"]


def thing_names(identifier: object) -> list[str]:
    things, name = _section("things"), " ".join(words_of(identifier))
    return things.get(name) or things.get(re.sub("ies$", "y", name).removesuffix("s"), [])


def wordings(identifier: object) -> list[str]:
    """Ways to name an enum value or a parameter, its own words included."""
    words = words_of(identifier)
    periods = language_data("time")["wordings"].get("_".join(words), [])
    return [name for name in (*periods, *thing_names(identifier), " ".join(words)) if name]


def boolean_actions(name: str) -> dict[bool, str]:
    """The actions that set a boolean such as `locked` or `is_enabled`. Empty if its name is no such state."""
    pair = language_data("glossary")["states"].get(" ".join(words_of(name)[-1:]))
    return dict(zip((True, False), pair, strict=True)) if pair else {}
