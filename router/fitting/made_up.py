"""Examples for a tool that has none, made from its name, its descriptions and the glossary."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..arguments.coverage import content_words, vocabulary_of
from ..arguments.plan import ChoiceGroup, ToolPlan
from ..arguments.senses import Sense
from ..catalog import described
from ..catalog.described import Option
from ..catalog.model import Parameter
from ..catalog.samples import Template, in_language
from ..language.data import language_data
from ..language.glossary import action_phrases, boolean_actions, is_query, thing_names, wordings, words_of
from ..language.literals import FORMS
from ..language.pieces import CONJUNCTION
from ..language.spelling import spell_number
from ..language.talk import STANDS_FOR, finder_of
from ..language.text import clean, is_chinese
from .variations import stock_words

PER_OPTION = 40
FEW_EXAMPLES = 30
BESIDE_EXAMPLES = 5
NAMES = ["Alfa_2", "Novo Q", "K7-zed", "Orla Venn", "tp301"]
LITERAL_SHARE = 0.5
COURTESY_SHARE = 0.3
MODIFIED_SHARE = 0.6
BORROWED = 6


def described_templates(plan: ToolPlan) -> list[Template]:
    """The tool's name, keywords and description, as examples whose arguments are unknown."""
    tool = plan.tool
    texts = [" ".join(words_of(tool.name)), *tool.keywords, *tool.capabilities]
    for heading, phrase in described.phrases(tool):
        texts.append(f"{heading} {phrase}" if heading and heading not in phrase and len(phrase) < 5 else phrase)
    return [Template(tool.name, [text], None, written=False) for text in dict.fromkeys(texts) if text.strip()]


def made_up_templates(plans: list[ToolPlan], budget: int) -> list[Template]:
    """At most about `budget` examples, shared evenly between the options of the tools that lack examples."""
    writers = [_Writer(plan) for plan in plans if len(plan.tool.examples) < FEW_EXAMPLES]
    claims: dict[Any, list[_Writer]] = defaultdict(list)
    for writer in writers:
        for category in writer.categories:
            claims[category].append(writer)
    for category, rivals in claims.items():
        # "Louder" alone is for the tool with no subject of its own: the system's volume, not one player's.
        owner = min(rivals, key=lambda rival: (bool(rival.subjects), -rival.categories[category]))
        for rival in rivals:
            if rival is not owner and thing_names(category):
                rival.borrowed.add(category)
    for writer in writers:
        writer.plan.senses = [] if writer.plan.has_examples else list(writer.senses())
    share = min(PER_OPTION, budget // max(1, sum(len(writer.options) for writer in writers)))
    return [
        template
        for writer in writers
        for template in writer.templates(min(share, BESIDE_EXAMPLES) if writer.plan.has_examples else share)
    ]


class _Writer:
    def __init__(self, plan: ToolPlan) -> None:
        self.plan, self.tool = plan, plan.tool
        self.random = random.Random(plan.tool.name)
        self.main = max(plan.groups, key=self._action_share, default=None)
        if self.main and self._action_share(self.main) < 0.4:
            self.main = None
        self.options: list[Option] = self.main.options[:-1] if self.main else []
        if not (self.main and self.tool.parameters[self.main.names[-1]].required):
            self.options = [*self.options, {}]
        self.modifiers = [self.tool.parameters[name] for g in plan.groups if g is not self.main for name in g.names]
        self.modifiers += [p for p in plan.mentioned if not any(p.name in g.ties for g in plan.groups)]
        self.glosses = {name: described.glosses(p, self.tool) for name, p in self.tool.parameters.items() if p.choices}
        self.categories: dict[Any, int] = defaultdict(int)
        for option in self.options if self.main and len(self.main.names) > 1 else ():
            self.categories[next(iter(option.values()))] += 1
        self.borrowed: set[Any] = set()
        self.listed = described.listed_glosses(self.tool, self.options) if self.categories else {}
        words = [word for word in words_of(self.tool.name) if word not in language_data("glossary")["empty"]]
        verbs = [word for word in words[:1] + words[-1:] if action_phrases(word) and len(words) > 1]
        self.verb = verbs[0] if verbs else ""
        self.subjects = _names([word for word in words if word != self.verb and word not in self.categories])
        self.hints = described.hints(self.tool, self.options) if self.categories else []
        self.shared: list[str] = []
        self.told: dict[int, list[str]] = {}
        if not plan.has_examples:
            self._learn_from_description()

    def _learn_from_description(self) -> None:
        if self.categories:
            taken = {name for category in self.categories for name in self._category_names(category)}
            self.subjects = [name for name in self.subjects if name not in taken]
            # "VLC 媒体播放器控制" says that 播放器 is the whole tool, though it could name its playback alone.
            title = described.title(self.tool)
            if self.subjects and not CONJUNCTION.search(title):
                self.shared = [name for name in finder_of(taken).findall(title) if len(name) > 2]
                self.subjects += self.shared
        else:
            self.subjects += described.objects(self.tool) * 2
        # Each phrase of the description goes to the one option whose action it words best.
        actions = [vocabulary_of(self._phrases(option, [])) for option in self.options]
        for heading, phrase in described.phrases(self.tool) if self.main else ():
            fits = []
            for option, action in zip(self.options, actions, strict=True):
                things = vocabulary_of(self._things(option) or ())
                words = [word for word in content_words(phrase, ()) if word.known(things) < 1]
                is_about = any(len(pair) > 1 for pair in things & vocabulary_of([heading, phrase]))
                fits.append(sum(word.known(action) == 1 for word in words) + 0.5 * is_about)
            best, second, *_ = sorted([*fits, 0.0], reverse=True)
            if best >= 2 and best > second:
                self.told.setdefault(fits.index(best), []).append(phrase)

    def senses(self) -> Iterator[Sense]:
        for index, option in enumerate(self.options):
            action = self._action(option, self.main.names[-1]) if self.main and option else self.verb
            things = self._category_names(next(iter(option.values()))) if self.categories and option else []
            texts = [*self._all_phrases(index, []), *self._all_phrases(index, self._numbers(index)), *things]
            texts += [*self.subjects, *(self._things(option) or ()), *words_of(self.tool.name)]
            texts += [name for value in option.values() for word in words_of(value) for name in wordings(word)]
            if not self.main:
                texts.append(clean(self.tool.description).clean)
            for parameter in self.plan.unfilled(option):
                texts += [*wordings(parameter.name), *self.plan.names.get(parameter.name, ())]
                texts.append(re.split("[(,]", clean(parameter.description).clean)[0])
            owners = tuple(dict.fromkeys(self.subjects))
            subjects = (tuple(things), owners) if self.categories else (owners, ())
            yield Sense(option, " ".join(words_of(action)), *subjects, vocabulary_of(texts), self._quoted(option))

    def _category_names(self, category: Any) -> list[str]:
        """Empty for a category that is no thing, such as `set` or `other`."""
        known = thing_names("lights" if category == "light" else category)  # alone, "light" is a theme
        if not self.main or category in ("auto", "other") or (action_phrases(category) and not known):
            return []
        names = dict.fromkeys([*known, *self.glosses[self.main.names[0]][category], " ".join(words_of(category))])
        return [name for name in names if name not in self.shared]

    def _action_share(self, group: ChoiceGroup) -> float:
        actions = [self._action(option, group.names[-1]) for option in group.options[:-1]]
        return (
            len(group.names) - 1 + sum(any(map(action_phrases, words_of(action))) for action in actions) / len(actions)
        )

    @staticmethod
    def _action(option: Option, name: str) -> str:
        value = option[name]
        return boolean_actions(name).get(value, "") if isinstance(value, bool) else str(value)

    def templates(self, share: int) -> Iterator[Template]:
        for index, option in enumerate(self.options):
            numbers = self._numbers(index)
            phrases = self._all_phrases(index, numbers)
            things = self._things(option)
            if not phrases or things is None or (self.plan.has_examples and not self.main and not self.verb):
                continue
            self.random.shuffle(phrases)
            phrases = [*self.told.get(index, ()), *phrases]
            written = dict(self._write(phrases[n % len(phrases)], things, option, numbers) for n in range(share))
            yield from (Template(self.tool.name, [text], values, written=False) for text, values in written.items())

    def _all_phrases(self, index: int, numbers: list[Parameter]) -> list[str]:
        option = self.options[index]
        own = self._phrases(option, numbers) if len(option) <= 2 else []
        return [*self._quoted(option), *own, *self.told.get(index, ())]

    def _quoted(self, option: Option) -> tuple[str, ...]:
        return tuple(phrase for said, hinted in self.hints if hinted == option for phrase in said if phrase)

    def _borrowed_phrases(self, action: str, option: Option) -> list[str]:
        """Where there is no `resume`, "carry on" means `play`."""
        name = self.main.names[-1] if self.main and option else ""
        beside = {
            self._action(each, name) for each in self.options if name in each and each | {name: option[name]} == option
        }
        others = [] if self.plan.has_examples else [each for each in STANDS_FOR.get(action, ()) if each not in beside]
        return [phrase for other in others for phrase in action_phrases(other)[:BORROWED]]

    def _numbers(self, index: int) -> list[Parameter]:
        ties = self.main.ties if self.main else {}
        return [p for p in self.plan.ruled if p.kind == "number" and index in ties.get(p.name, [index])]

    def _phrases(self, option: Option, numbers: list[Parameter]) -> list[str]:
        if self.main and option:
            name = self.main.names[-1]
            phrases = [*_compose(words_of(self._action(option, name)))]
            idioms = [
                phrase
                for thing in self._own_things(option)
                for phrase in action_phrases(f"{thing} {self._action(option, name)}")
            ]
            phrases += idioms + self._borrowed_phrases(self._action(option, name), option)
            glosses = [*self.glosses[name][option[name]], *self.listed.get(tuple(option.values()), ())]
            phrases = [*phrases, *glosses, *(f"@{gloss}" for gloss in glosses)]
        else:
            phrases = [*(action_phrases(self.verb) or ["@", *action_phrases("status")[:2]])]
            if not self.plan.has_examples:
                things = [word for word in words_of(self.tool.name) if word != self.verb]
                phrases += [
                    phrase for thing in things for phrase in action_phrases(f"{thing} {self.verb}") if "@" in phrase
                ]
                phrases += self._borrowed_phrases(self.verb, option)
        with_value = [phrase for phrase in phrases if "#" in phrase]
        without = [phrase for phrase in phrases if "#" not in phrase]
        if not numbers:
            return without or phrases
        if not with_value:
            with_value = [f"{phrase} #" for phrase in without[::2]]
        return with_value * max(1, len(without) // (2 * len(with_value) or 1)) + without

    def _own_things(self, option: Option) -> list[str]:
        if not self.categories:
            return words_of(self.tool.name)
        category = next(iter(option.values()))
        # In hvac_control, "hvac" is the `ac` category's word, and lends no idioms to another.
        others = [names for each in self.categories if each != category and (names := thing_names(each))]
        return [
            str(category),
            *(word for word in words_of(self.tool.name) if thing_names(word) not in others or is_query(category)),
        ]

    def _literals(self, option: Option) -> list[str]:
        """Stand-ins for the strings that the option takes."""
        ties, index = self.main.ties if self.main else {}, self.options.index(option)
        strings = [p for p in self.plan.ruled if p.kind == "string" and index in ties.get(p.name, [index])]
        found: list[str] = []
        for parameter in strings:
            forms = [
                form
                for form in FORMS.values()
                if set(words_of(parameter.name)) & set(form["taken_by"]) and form["samples"]
            ]
            samples = (
                forms[-1 if "file" in parameter.name or parameter.name == "dir" else min(1, len(forms) - 1)]["samples"]
                if forms
                else NAMES
            )
            found += [f"{sample}, {other}" for sample, other in pairwise(samples)] if parameter.is_array else samples
        return found

    def _things(self, option: Option) -> list[str] | None:
        """What the action acts on. None if the option is another tool's and cannot be told from it."""
        if not (self.main and self.categories):
            return self.subjects or [""]
        name = self.main.names[0]
        category = option[name]
        is_thing = bool(thing_names(category)) and (category != "auto")
        names = (
            [*thing_names(category), *self.glosses[name][category] * 2] if is_thing else self.glosses[name][category]
        )
        if not self.plan.has_examples and not is_thing and (own := self._category_names(category)):
            is_thing, names = True, own
        both = [_join(subject, name) for name in names for subject in in_language(self.subjects, is_chinese(name))]
        if category in self.borrowed:
            return both or None
        if is_thing:
            return names * max(1, len(self.subjects)) + both
        if action_phrases(category) or category == "other":
            others = [
                name
                for other in self.categories
                if str(other) in words_of(self.tool.name)
                for name in thing_names(other)
            ]
            return self.subjects or others or [""]
        return both or names or [str(category)]

    def _write(self, phrase: str, things: list[str], option: Option, numbers: list[Parameter]) -> tuple[str, Option]:
        chinese, values = is_chinese(phrase) or not re.search("[a-z]", phrase), dict(option)
        thing = self.random.choice(in_language(things, chinese))
        if "@" not in phrase and self.main and option.get(self.main.names[0]) in self.borrowed:
            phrase = f"{self.random.choice(self.subjects)} {phrase}"
        if numbers and not option and "#" in phrase and self.random.random() < 0.5:
            thing = _join(thing, self.random.choice(in_language(wordings(self.random.choice(numbers).name), chinese)))
        for modifier in self.modifiers:
            value = self.random.choice(modifier.choices)
            share = MODIFIED_SHARE if modifier.required else MODIFIED_SHARE / len(self.modifiers)
            if "@" in phrase and isinstance(value, str) and self.random.random() < share:
                names = [*self.glosses[modifier.name][value], *wordings(value)]
                thing, values[modifier.name] = _join(self.random.choice(in_language(names, chinese)), thing), value
        number = spell_number(numbers[0].schema, chinese, self.random)[0] if numbers else ""
        if (
            numbers
            and re.search("秒|second|minute", f"{numbers[0].name}{numbers[0].description}")
            and "minutes" not in phrase
        ):
            number = str(self.random.randint(2, 60)) + self.random.choice(
                ["秒", "分钟"] if chinese else [" seconds", " minutes"]
            )
        literals = self._literals(option)
        if literals and (("#" in phrase and not numbers) or self.random.random() < LITERAL_SHARE):
            literal = self.random.choice(literals)
            if "#" in phrase and not numbers:
                number = literal
            else:
                thing = self.random.choice([literal, f"{thing} {literal}", f"{literal} {thing}"])
        text = " ".join(phrase.replace("@", thing).replace("#", number).split())
        if self.random.random() < COURTESY_SHARE:
            text = self.random.choice(stock_words("courtesies", chinese)).replace("@", text)
        return text, values


def _compose(words: list[str]) -> list[str]:
    """Phrases for an action of several words, such as delay-shutdown, from the phrases and names of its parts."""
    if known := action_phrases(" ".join(words)):
        return known
    verbs = [word for word in words if action_phrases(word)]
    if not verbs:
        kinds = [_BARE, _LISTING] if is_query(" ".join(words)) else [_BARE]
        return [
            shape.replace("*", name) for name in _names(words) for each in kinds for shape in each[is_chinese(name)]
        ]
    # In fullscreen-off and schedule-cancel the last word is the verb; in delay-shutdown and add-dir the first is.
    verb = verbs[-1] if verbs[-1] in ("on", "off", "cancel") and words[0] != "delay" and len(words) == 2 else verbs[0]
    rest = [word for word in words if word != verb]
    inner = [phrase for phrase in _compose(rest) if "#" not in phrase] if any(map(action_phrases, rest)) else []
    objects = [phrase.replace("@", "").strip() for phrase in sorted(inner, key=len)] or _names(rest)
    if verb == "set" and not inner:
        # set-primary makes something the primary one.
        shapes = [phrase for phrase in action_phrases(verb) if "#" in phrase]
        return [shape.replace("#", name) for shape in shapes for name in in_language(objects, is_chinese(shape))[:3]]
    return [
        phrase.replace("@", name)
        for phrase in action_phrases(verb)
        if "@" in phrase
        for name in in_language(objects, is_chinese(phrase))[:3]
    ]


_BARE = {True: ["*", "@*", "*@", "用*@", "@改成*"], False: ["*", "* @", "@ *", "use * @"]}
_LISTING = {True: ["@有哪些*", "查看@的*", "列出@*"], False: ["list @ *", "what @ * are there"]}


def _names(words: list[str]) -> list[str]:
    """Names for a thing of several words, in both languages."""
    if not words or thing_names(" ".join(words)):
        return wordings(" ".join(words))
    known = [[name for name in thing_names(word) if is_chinese(name)] for word in words]
    chinese = ["".join(names[rank % len(names)] for names in known if names) for rank in range(2)]
    return [name for name in dict.fromkeys([" ".join(words), *chinese]) if name]


def _join(first: str, second: str) -> str:
    return f"{first}{second}" if is_chinese(first + second) else f"{first} {second}".strip()
