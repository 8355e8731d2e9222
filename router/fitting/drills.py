"""Endless variations of a catalogue's examples, to train the encoder on: other names, scenes, typos, lists, joins."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from anyascii import anyascii

from ...models.drills import Drill
from ..arguments.plan import ToolPlan
from ..catalog.samples import Filler, Template, bare_template
from ..language.pieces import find_pieces
from ..language.text import EDGE_MARKS, HAN, clean, is_chinese
from .variations import Variations, stock_words

JOINED_SHARE = 0.25
WRITTEN_COMPOUND_SHARE = 0.07
NO_CALL_IN_JOINED = 0.12  # so that a request which no tool serves is not taken for a scene
SAME_TOOL_SHARE = 0.15
NUMBERED_SHARE = 0.05
TYPO_SHARE = 0.15
LIST_SHARE = 0.02
COURTESY_SHARE = 0.08
UNPUNCTUATED_SHARE = 0.08
LONE_NAME_SHARE = 0.04  # as in a reply. Otherwise a name alone would be taken for a request.
LONE_NAME = ("§name",)
SWAP = 0.8
PLAIN = 20
Segments = list[tuple[str, int | None]]  # cleaned text, and the kind of argument that it is
_LONG_WORD = re.compile(r"[a-z]{4,}")


class Drills:
    def __init__(
        self,
        plans: Mapping[str, ToolPlan],
        templates: list[Template],
        filler: Filler,
        compounds: Sequence[str],
        scenes: Sequence[str],
    ) -> None:
        self._plans, self._templates, self._filler, self._random = plans, templates, filler, filler.random
        self._compounds = [[bare_template(part, "") for part in text.split("|")] for text in compounds]
        self._variations = Variations([filler.fill(bare_template(s, "")).text.typed for s in scenes], self._random)
        self.classes = _numbered([*map(self._class_of, templates), LONE_NAME])
        self.tags = _numbered([each.name for plan in plans.values() for each in plan.tool.parameters.values()])
        self._joinable: dict[tuple[bool, bool], list[Template]] = defaultdict(list)
        self._homophones: dict[str, list[str]] = defaultdict(list)
        for template in templates:
            if template.tool in plans or template.tool == "§unrelated":
                self._joinable[template.is_chinese, template.tool in plans].append(template)
            for char in HAN.findall(clean("".join(part for part in template.parts if isinstance(part, str))).clean):
                self._homophones[anyascii(char)].append(char)

    def plain(self) -> list[Drill]:
        """A few examples of each class, as they were written."""
        by_class = defaultdict(list)
        for template in self._random.sample(self._templates, len(self._templates)):
            by_class[self._class_of(template)].append(template)
        return [self._drill([(each, self._filled(each, 0.0))]) for same in by_class.values() for each in same[:PLAIN]]

    def __iter__(self) -> Iterator[Drill]:
        while True:
            for template in self._random.sample(self._templates, len(self._templates)):
                yield (drill := self._drill([(template, self._varied(template))]))
                if drill.tags and self._chance(LONE_NAME_SHARE):
                    start, end, _ = self._random.choice(drill.tags)
                    yield Drill(drill.text[start:end], [self.classes[LONE_NAME]], None, [])
                if self._chance(JOINED_SHARE):
                    yield self._joined(template.is_chinese)
                if self._compounds and self._chance(WRITTEN_COMPOUND_SHARE):
                    yield self._written(self._random.choice(self._compounds))

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _class_of(self, template: Template) -> tuple[object, ...]:
        """Options are told apart too, or the layers would learn to ignore them."""
        plan = self._plans.get(template.tool)
        values = (template.implied or {}) | {slot.name: slot.value for slot in template.slots}
        return template.tool, *(group.index_of(values) for group in (plan.groups if plan else ()))

    def _filled(self, template: Template, swap: float = SWAP) -> Segments:
        sample, plan = self._filler.fill(template, swap), self._plans.get(template.tool)
        text, segments, position = sample.text.clean, Segments(), 0
        for name, (start, end) in sorted(sample.spans.items(), key=lambda item: item[1]):
            if name in (plan.tool.parameters if plan else self.tags) and end > start:
                segments += [(text[position:start], None), (text[start:end], self.tags[name])]
                position = end
        return [*segments, (text[position:], None)]

    def _varied(self, template: Template) -> Segments:
        segments, chinese = self._filled(self._variations.vary(template)), template.is_chinese
        if len(segments) == 3 and self._chance(LIST_SHARE) and len(other := self._filled(template)) == 3:
            segments[2:2] = [("和" if chinese else " and ", None), other[1]]
        if template.tool in self._plans and self._chance(COURTESY_SHARE):
            before, after = clean(self._random.choice(stock_words("courtesies", chinese))).clean.split("@")
            segments = [(before, None), *segments[:-1], (segments[-1][0].rstrip(EDGE_MARKS) + after, None)]
        if self._chance(UNPUNCTUATED_SHARE):
            gap = self._random.choice(("", " ")) if chinese else " "
            segments = [(re.sub(r"[,。?!] ?", gap, text) if tag is None else text, tag) for text, tag in segments]
        if self._chance(TYPO_SHARE):
            wording = [n for n, (text, tag) in enumerate(segments) if tag is None for _ in text]
            for index in self._random.sample(wording, min(1, len(wording))):
                segments[index] = self._mistyped(segments[index][0]), None
        return segments

    def _mistyped(self, text: str) -> str:
        if places := [match.start() for match in HAN.finditer(text)]:
            sound = anyascii(text[place := self._random.choice(places)])
            wrong = sound.lower() if self._chance(0.15) else self._random.choice(self._homophones[sound] or [""])
            return text[:place] + wrong + text[place + 1 :]
        if words := list(_LONG_WORD.finditer(text)):
            word = self._random.choice(words)
            place = self._random.randrange(word.start() + 1, word.end() - 1)
            this, following = text[place], text[place + 1]
            wrong = self._random.choice([following, following + this, this + this + following])
            return text[:place] + wrong + text[place + 2 :]
        return text

    def _joined(self, chinese: bool) -> Drill:
        parts: list[tuple[Template, Segments]] = []
        numbering = self._random.choice((". ", ".", ")", "、")) * self._chance(NUMBERED_SHARE)
        for number in range(1, 1 + self._random.choice((2, 2, 2, 3, 3, 4) if numbering else (2, 2, 2, 3))):
            pool = self._joinable[chinese, not self._chance(NO_CALL_IN_JOINED)] or self._templates
            if parts and parts[-1][0].slots and self._chance(SAME_TOOL_SHARE):
                pool = [each for each in pool if each.tool == parts[-1][0].tool and each.slots] or pool
            # Within a compound request, people are brief.
            template = min(self._random.choices(pool, k=4), key=_length)
            segments = self._filled(self._variations.vary(template, scene=not parts and not numbering))
            segments[-1] = segments[-1][0].rstrip(EDGE_MARKS), None
            joiner = self._random.choice(stock_words("joiners", chinese)) if parts else ""
            parts.append(
                (template, [(f"{' ' * bool(parts)}{number}{numbering}" if numbering else joiner, None), *segments])
            )
        return self._drill(parts)

    def _written(self, parts: list[Template]) -> Drill:
        typed = [self._filler.fill(part).text.typed for part in parts]
        if not is_chinese("".join(typed)):
            typed = [part.strip() + " " for part in typed]
        text = clean("".join(typed))
        starts = [text.span_of(len("".join(typed[:n])), 0)[0] for n in range(1, len(typed))]
        return Drill(text.clean, [], None, _joints(text.clean, starts))

    def _drill(self, parts: list[tuple[Template, Segments]]) -> Drill:
        text, tags, starts = "", [], []
        for _, segments in parts:
            starts.append(len(text))
            for words, tag in segments:
                tags += [] if tag is None else [(len(text), len(text) + len(words), tag)]
                text += words
        classes = [self.classes[key] for template, _ in parts if (key := self._class_of(template)) in self.classes]
        is_labelled = all(template.implied is not None for template, _ in parts)
        return Drill(text, classes, tags if is_labelled else None, _joints(text, starts[1:]))


def _length(template: Template) -> int:
    return sum(len(part.encode()) for part in template.parts if isinstance(part, str))


def _joints(text: str, starts: list[int]) -> list[int]:
    """A request begins after its connective, where its first piece does."""
    if not starts:
        return []
    pieces = find_pieces(text)
    after = {at: right.start for left, right in pairwise(pieces) for at in range(left.end, right.start)}
    return [after.get(start, start + text.startswith(" ", start)) for start in starts]


def _numbered(keys: Sequence[object]) -> dict[object, int]:
    return {key: index for index, key in enumerate(dict.fromkeys(keys))}
