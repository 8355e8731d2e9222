"""What a tool's descriptions say about its enums: which values go together, what they mean, what each one needs."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any

from ..language.glossary import action_phrases, thing_names, verb_finder, words_of
from ..language.talk import NEED_NOTHING
from ..language.text import clean, is_chinese
from .model import Parameter, Tool

Option = dict[str, Any]

_IDENTIFIER = re.compile(r"[a-z][a-z0-9_-]*\*?")
_SENTENCE_END = re.compile(r"[;。\n]|\. ")
_NEEDS = re.compile(r"需|使用|必须|requires?|needs?|required|takes")
_HAS_DEFAULT = re.compile(r"默认|可选|可带|default|optional")
_BETWEEN_NOUNS = re.compile("的|当前|目标|指定|某个?|一[个台份条张]|所有|全部|控制|管理")
MAX_NAME = 8
_ASIDE = re.compile(r"\([^()]*\)")


def _plain(text: str) -> str:
    return clean(text).clean.replace("**", "")


def named_values(text: str, parameter: Parameter) -> list[Any]:
    """The enum's values that the text names: outright, by a wildcard (delay-*), or after a prefix (playlist-add)."""
    values = {str(choice).lower(): choice for choice in parameter.choices}
    named = []
    for word in _IDENTIFIER.findall(text):
        fits = [value for value in values if fnmatchcase(value, word)]
        named += fits or [value for value in values if value == word.partition("-")[2]]
    return [values[value] for value in dict.fromkeys(named)]


def glosses(parameter: Parameter, tool: Tool) -> dict[Any, list[str]]:
    """Chinese names for the values: from a list as long as the enum, or written just after each value."""
    found: dict[Any, list[str]] = {choice: [] for choice in parameter.choices}
    description = _plain(parameter.description)
    listed = re.split(r"[/、|]", description.rpartition(":")[2])
    if len(listed) == len(parameter.choices) and is_chinese(description.rpartition(":")[2]):
        for choice, gloss in zip(parameter.choices, listed, strict=True):
            found[choice].append(gloss.strip())
    for choice in parameter.choices:
        after = rf"(?<![a-z/|=-]){re.escape(str(choice).lower())}(?: |=|\()([\u4e00-\u9fff][\u4e00-\u9fffa-z/]*)"
        for gloss in re.findall(after, f"{description};{_plain(tool.description)}"):
            if not re.match("需|使用|[为时仅]", gloss):
                found[choice] += gloss.split("/")
    return found


def linked_options(tool: Tool, outer: Parameter, inner: Parameter) -> list[Option]:
    """The pairs that a description allows, as in "wifi: on/off/scan; bluetooth: on/off/pair". Empty if it is silent."""
    names = {gloss: choice for choice, known in glosses(outer, tool).items() for gloss in known}
    for description in (inner.description, tool.description):
        allowed: dict[Any, list[Any]] = {}
        for sentence in _SENTENCE_END.split(_plain(description)):
            for head, tail in re.findall(r"([\w/ -]+?) ?(?::|仅|only)([^:]+)", sentence):
                heads = named_values(head, outer) or [names[gloss] for gloss in names if head.endswith(gloss)]
                if tails := named_values(_ASIDE.sub("", tail), inner):
                    allowed |= {choice: tails for choice in heads if choice not in allowed}
        if allowed:
            return [
                {outer.name: first, inner.name: second}
                for first in outer.choices
                for second in allowed.get(first) or ([first] if first in inner.choices else inner.choices)
            ]
    return []


def ties(tool: Tool, parameter: Parameter, options: list[Option]) -> dict[int, bool]:
    """The options that a parameter belongs to, and whether each needs it. Empty if it belongs to them all."""
    deciding = [tool.parameters[name] for name in options[0] if tool.parameters[name].kind == "choice"]
    description = _plain(parameter.description)
    optional = bool(_HAS_DEFAULT.search(description))
    own = _named_options(description, deciding, options)
    tied = dict.fromkeys(own, False)
    for sentence in _SENTENCE_END.split(_plain(tool.description)):
        before = ""
        for part in re.split("[,(]", sentence):
            head, *tail = _NEEDS.split(part, maxsplit=1)
            if tail and parameter.name.lower() in _IDENTIFIER.findall(tail[0]):
                named = _named_options(head, deciding, options) or _named_options(before, deciding, options)
                named = named or _meant_options(before.partition(":")[0], deciding[0], tool, options)
                # "play needs index" is about the playlist's play, if the parameter's own description says so.
                named = [index for index in named if index in own] or named
                tied |= dict.fromkeys(named, not optional)
            elif not tail:
                before = part if ":" in part or not before else before
    tied = {
        index: needed and NEED_NOTHING.isdisjoint(words_of(options[index][deciding[-1].name])[-1:] * (len(tied) > 1))
        for index, needed in tied.items()
    }
    tied |= {index: True for index, option in enumerate(options) if parameter.name in option.values()}
    if not tied and len(deciding) > 1:
        meant = (_meant_options(description, choice, tool, options) for choice in deciding)
        tied = dict.fromkeys(next(filter(None, meant), []), False)
    return tied


def _named_options(text: str, deciding: list[Parameter], options: list[Option]) -> list[int]:
    outer, inner = deciding[0], deciding[-1]

    def has(index: int, after: str) -> bool:
        category = re.escape(str(options[index][outer.name]).lower())
        return re.search(f"(?<![a-z]){category}{after}", text) is not None

    # In "set id" the first word is a category, though "set" is an action too.
    found: list[int] = []
    for value in named_values(text, inner):
        having = [index for index, option in enumerate(options) if option[inner.name] == value]
        # In "play/playlist-add", the category goes with "add" alone.
        alone_or_prefix = f"(?:(?![a-z-])|-{re.escape(str(value).lower())})"
        found += [index for index in having if has(index, alone_or_prefix)] or having
    return found or [index for index in range(len(options)) if has(index, "(?![a-z])")]


def _meant_options(text: str, parameter: Parameter, tool: Tool, options: list[Option]) -> list[int]:
    """The options whose value the text names in other words."""
    known = glosses(parameter, tool)

    def names(choice: Any) -> Iterable[str]:
        stems = [phrase.strip("@# ") for phrase in action_phrases(choice)[:1]]
        return (name for name in (*known[choice], *thing_names(choice)[:1], *stems) if len(name) > 1)

    return [
        index for index, option in enumerate(options) if any(name in text for name in names(option[parameter.name]))
    ]


def hints(tool: Tool, options: list[Option]) -> list[tuple[list[str], Option]]:
    """Advice of the form: when the user says "a/b", use action=seek, seconds=0."""
    deciding = [tool.parameters[name] for name in options[0]]
    options = [option for option in options if len(option) == len(deciding)]  # not those that hints have added
    found = []
    for quoted, advice in re.findall(r'"([^"]+)"([^";。]+)', _plain(tool.description)):
        if len(named := _named_options(advice, deciding, options)) == 1:
            numbers = {name: int(value) for name, value in re.findall(r"([a-z_]+)=(\d{1,9})\b", advice)}
            fixed = {name: value for name, value in numbers.items() if name in tool.parameters}
            found.append((quoted.split("/"), options[named[0]] | fixed))
    return found


def listed_glosses(tool: Tool, options: list[Option]) -> dict[tuple[Any, ...], list[str]]:
    """Names for options from a headed list, such as 屏幕:熄屏/亮屏/锁屏, that is as long as its category."""
    outer = tool.parameters[next(iter(options[0]))]
    found: dict[tuple[Any, ...], list[str]] = {}
    for category, names in glosses(outer, tool).items():
        listed = [phrase for heading, phrase in phrases(tool) if heading in names or len(outer.choices) == 1]
        own = [option for option in options if option[outer.name] == category]
        if len(listed) == len(own):
            found |= {tuple(option.values()): [phrase] for option, phrase in zip(own, listed, strict=True)}
    return found


def phrases(tool: Tool) -> list[tuple[str, str]]:
    """The description cut into short phrases, each with the heading that it stands under, or ""."""
    found = []
    for sentence in re.split(r"[。;\n]|\. | / | - ", _ASIDE.sub("", _plain(tool.description))):
        heading, _, body = sentence.rpartition(":")
        # Usage lines and advice are for programmers: nobody asks in those words.
        if re.search(r'[=|"]', sentence) or any(
            name.lower() in _IDENTIFIER.findall(body) for name in tool.parameters if is_chinese(body)
        ):
            continue
        parts = re.split("[、/]" if heading else "、", body) if is_chinese(body) else [body]
        found += [(heading, part.strip(" .")) for part in parts if part.strip(" .")]
    return found


def title(tool: Tool) -> str:
    """The first Chinese phrase of its description."""
    return next(filter(is_chinese, re.split(r"[,。;:/\n]", _ASIDE.sub("", _plain(tool.description)))), "")


def objects(tool: Tool) -> list[str]:
    """What a Chinese description says that the tool acts on: 培养箱温度 and 培养箱, from 设置培养箱的目标温度."""
    first = title(tool)
    verbs = list(verb_finder().finditer(first))
    start = verbs[0].end() if verbs else 0
    for verb in verbs[1:]:
        start = verb.end() if first[start : verb.start()] in ("", "或", "和", "、", "并") else start
    body = first[start:].strip() or first[: verbs[0].start() if verbs else 0]
    parts = [part for part in _BETWEEN_NOUNS.split(body.strip()) if len(part) > 1]
    return [name for name in dict.fromkeys(["".join(parts), *parts[:1]]) if 1 < len(name) <= MAX_NAME]
