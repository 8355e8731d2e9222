"""Vary a phrasing as real requests do: with a scene before or after it, or with a pronoun for a name."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..catalog.samples import Slot, Template
from ..language.data import language_data
from ..language.pieces import find_pieces
from ..language.text import clean, is_chinese

SCENE_SHARE = 0.2
PRONOUN_SHARE = 0.05
QUOTED_SHARE = 0.03
CLIPPED_SHARE = 0.35  # without the 的 after a name, or the "the" before it


def stock_words(kind: str, chinese: bool) -> list[str]:
    words: list[str] = language_data("connectives")[kind]["chinese" if chinese else "english"]
    return words


def scenes_in(templates: list[Template]) -> Iterator[str]:
    """The words before an example's first comma, if no name is among them, set a scene for any request."""
    for template in templates:
        if template.slots and isinstance(template.parts[0], str):
            text = clean(template.parts[0] + "x")
            first, *rest = find_pieces(text.clean)
            if rest and rest[0].joint in ("pause", "stop"):
                yield text.as_typed(first.start, first.end)


def crossed(first: Template, second: Template, rng: random.Random) -> Template:
    """The beginning of one phrasing with the end of another, joined at a name that both have."""
    names = [[part.name if isinstance(part, Slot) else None for part in each.parts] for each in (first, second)]
    joints = [(a, names[1].index(name)) for a, name in enumerate(names[0]) if name and name in names[1]]
    if not joints or first.is_chinese != second.is_chinese or first.implied or second.implied:
        return first
    a, b = rng.choice(joints)
    template = replace(first, parts=[*first.parts[:a], *second.parts[b:]])
    return template if len({slot.name for slot in template.slots}) == len(template.slots) else first


class Variations:
    def __init__(self, scenes: Iterable[str], rng: random.Random) -> None:
        self._random = rng
        self._scenes = {chinese: [*stock_words("scenes", chinese)] for chinese in (True, False)}
        for scene in scenes:
            self._scenes[is_chinese(scene)].append(scene)

    def vary(self, template: Template, *, scene: bool = True) -> Template:
        parts, chinese = [*template.parts], template.is_chinese
        names = [n for n, part in enumerate(parts) if isinstance(part, Slot)]
        for index in (index for index in range(len(parts)) if self._random.random() < CLIPPED_SHARE):
            if isinstance(part := parts[index], str):
                part = part.removeprefix("的") if index - 1 in names else part
                parts[index] = part.removesuffix("the ") if index + 1 in names else part
        if len(names) == 1 and self._random.random() < PRONOUN_SHARE:
            parts[names[0]] = self._random.choice(stock_words("pronouns", chinese))
        elif names and self._random.random() < QUOTED_SHARE:
            quoted = self._random.choice(names)
            parts[quoted : quoted + 1] = ['"', parts[quoted], '"']
        if scene and self._random.random() < SCENE_SHARE:
            words = self._random.choice(self._scenes[chinese])
            mark = self._random.choice(["，", "，", " ", "。"] if chinese else [", ", ". "])
            parts = [words + mark, *parts] if self._random.random() < 0.75 else [*parts, mark + words]
        return replace(template, parts=parts)
