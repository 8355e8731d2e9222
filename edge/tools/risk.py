"""Classify a call of a tool that declares no `effect`, from its name, its description and its arguments.

The classification fails closed. A call is harmless only if it is recognized as a query or as a low-risk control
(volume, playback, lights) and nothing in it is destructive. Unrecognized vocabulary gives `Risk.UNKNOWN`.
"""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from ...router.catalog.model import Tool
from .approval_policy import DangerousActionMatcher
from .enum_descriptions import find_named_values, find_value_labels, normalize_description
from .identifiers import split_identifier
from .risk_terms import build_terms_pattern, compile_terms

# A longer description is not analyzed, so its tool is never harmless.
MAX_DESCRIPTION_CHARACTERS = 20_000

# "已删除的订单" and "取消记录" name data, and "does not delete" denies the action.
_NOT_NEGATED = "(?<![已被未])(?<!不会)(?<!not )(?<!never )(?<!without )"
_DESTRUCTIVE = re.compile(rf"{_NOT_NEGATED}{build_terms_pattern('destructive')}(?!除?(?:的|记录|原因|历史|率))")
_DESTRUCTIVE_EXCEPTIONS = re.compile(r"(?:取消|解除)静音|已被?删除|cancel mute")
# Playing a file replaces the play queue, but that does not make playback destructive.
_PLAY_QUEUE = re.compile(r"playlist|play queue|播放列表|播放队列")
_MUTATING = compile_terms("mutating")
_CHECK_IN_OR_OUT = re.compile(r"checks? (?:an?|the) \w+ (?:back in|in at|in$|out\b)")
_QUERY_VERB = compile_terms("query_verbs")
# "Returns the tide table" is a query. "Return unused rods" and "Return the rods to the store" are not.
_RETURNS_VALUE = r"return(?:s|(?= the | a list| all ))\b(?!.*\b(?:back|to the)\b)"
_QUERY_OPENING = re.compile(f"{build_terms_pattern('query_verbs', 'query_description_verbs')}|{_RETURNS_VALUE}")
_QUERY_ENDING = re.compile(rf"{build_terms_pattern('query_nouns')}(?: all)?$")
_CONTROL_VERB = compile_terms("low_risk_verbs", "stop_verbs")
_STOP_VERB = compile_terms("stop_verbs")
_LOW_RISK_SUBJECT = compile_terms("low_risk_subjects")
_LOW_RISK_CATEGORY = compile_terms("low_risk_subjects", "low_risk_categories")
_LOW_RISK_WORD = compile_terms("low_risk_verbs", "stop_verbs", "low_risk_subjects", "low_risk_modifiers")
_NETWORK_SUBJECT = compile_terms("network_subjects")
_NETWORK_VERB = compile_terms("network_verbs")
_HOST_SUBJECT = compile_terms("host_subjects")
_SENSITIVE_SUBJECT = compile_terms("sensitive_subjects")
_ACTION_PARAMETER = re.compile(rf"(?:\w+ )?{build_terms_pattern('action_parameters')}(?: ?(?:type|name|类型))?")
_CODE_PARAMETER = compile_terms("code_parameters")
_CODE_TERM = compile_terms("code_terms")
_CODE_VALUE = re.compile(
    r"(?i)\b(?:(?:drop|truncate|alter)\s+(?:table|database|schema)|delete\s+from|insert\s+into|update\s+\S+\s+set|rm\s+-)"
)
_SENTENCE_END = re.compile(r"[;。\n!]|\. | / ")
_CLAUSE_END = re.compile(r"[;。\n!,]|\. | / ")
_CONJUNCTION = re.compile(r"\b(?:and then|and|then|or)\b|并且?|然后|随后|同时|之后|或者?")
_PREAMBLE = re.compile(
    r"(?:(?:use )?this (?:tool|function|api) (?:to |will |can )?|(?:a )?tool (?:to|that) |该?(?:工具|接口)?用[于来])?"
    r"(?:(?:根据|按照?|通过)[^,。;]{1,20}?(?=查|获取|搜索|检索|统计|计算|列出))?"
)
# An English clause of the form "VERB the ...", whatever the verb is.
_ENGLISH_IMPERATIVE = re.compile(r"(?!(?:for|of|in|on|to|if|with|from|by|at)\b)[a-z]+ (?:the|an?|all|every|it|them)\b")
_CHINESE_SEQUENCE = re.compile(r"(?:(?<![合兼])并且?(?![行发列])|然后|随后)(?:自动)?([^,。;]+)")


class Risk(IntEnum):
    HARMLESS = 0
    UNKNOWN = 1
    DESTRUCTIVE = 2


class RiskClassifier:
    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        self._danger_matcher = DangerousActionMatcher(tool)
        self._name = _join_words(tool.name)
        self._description = normalize_description(tool.description[:MAX_DESCRIPTION_CHARACTERS])
        # The first sentence, without an opening such as "Use this tool to".
        self._summary = _PREAMBLE.sub("", _SENTENCE_END.split(self._description)[0].strip(), count=1)

    def classify_call(self, arguments: Mapping[str, Any]) -> Risk:
        """An action that is absent, or that an earlier step supplies, gets the highest risk of its possible values."""
        if (
            self._danger_matcher.is_dangerous(arguments)
            or _is_destructive(self._name)
            or self._has_destructive_argument(arguments)
        ):
            return Risk.DESTRUCTIVE
        if len(self._tool.description) > MAX_DESCRIPTION_CHARACTERS:
            return Risk.UNKNOWN
        names = [name for name in {*self._tool.parameters, *arguments} if self._is_action_parameter(name)]
        category = " ".join(
            _join_words(value)
            for name, value in arguments.items()
            if name not in names and isinstance(value, str) and self._get_choices(name)
        )
        risks = [
            self._classify_action(name, action, category)
            for name in names
            for action in self._get_possible_values(name, arguments)
        ]
        return max(risks) if risks else self._classify_tool(category)

    def _get_choices(self, name: str) -> list[str]:
        parameter = self._tool.parameters.get(name)
        return [choice for choice in parameter.choices if isinstance(choice, str)] if parameter else []

    def _is_action_parameter(self, name: str) -> bool:
        """Whether the parameter selects the operation, judging by its name or by a destructive value in its enum."""
        parameter = self._tool.parameters.get(name)
        words = _join_words(name)
        if _ACTION_PARAMETER.fullmatch(words):
            return not (parameter and parameter.kind == "number")
        choices = map(_join_words, self._get_choices(name))
        return not _QUERY_VERB.match(self._name) and any(map(_is_destructive, choices))

    def _get_possible_values(self, name: str, arguments: Mapping[str, Any]) -> list[str]:
        parameter = self._tool.parameters.get(name)
        value = arguments.get(name, parameter.schema.get("default") if parameter else None)
        values = value if isinstance(value, list) and value else [value]
        return values if all(isinstance(item, str) for item in values) else self._get_choices(name) or [""]

    def _has_destructive_argument(self, arguments: Mapping[str, Any]) -> bool:
        for name in {*self._tool.parameters, *arguments}:
            parameter = self._tool.parameters.get(name)
            words = _join_words(name)
            value = arguments.get(name, parameter.schema.get("default") if parameter else None)
            is_flag = value is True or isinstance(value, dict)
            if is_flag and _is_destructive(words):
                return True
            if value and not self._get_choices(name) and _CODE_PARAMETER.search(words):
                return True
            if isinstance(value, str) and _CODE_VALUE.search(value):
                return True
            if words.endswith("method") and str(value).upper() in ("POST", "PUT", "PATCH", "DELETE"):
                return True
        return False

    def _classify_tool(self, category: str) -> Risk:
        """Classify a tool that has no action parameter, so that the entire description applies to every call."""
        if _is_destructive(self._description) or _CODE_TERM.search(f"{self._name} {self._description}"):
            return Risk.DESTRUCTIVE
        if _has_mutating_verb(self._name) or _has_mutating_verb(self._description) or self._has_unknown_second_verb():
            return Risk.UNKNOWN
        if self._is_query_tool():
            return Risk.HARMLESS
        # A name in pinyin or an abbreviation has no known verb, so the description must supply it.
        words = [word for word in self._name.split() if not _LOW_RISK_WORD.fullmatch(word)]
        has_known_verb = _CONTROL_VERB.match(self._name) or _CONTROL_VERB.match(self._summary) or not words
        if not has_known_verb and not _ENGLISH_IMPERATIVE.match(self._summary):
            has_known_verb = bool(re.search(r"(?:control|控制|调节|设置|开关)$", self._name)) or bool(
                re.match(r".{0,12}(?:control|控制|调节|开关)", self._summary)
            )
        is_low_risk = has_known_verb and self._is_low_risk_control(f"{self._name} {self._summary} {category}", category)
        return Risk.HARMLESS if is_low_risk else Risk.UNKNOWN

    def _classify_action(self, name: str, value: str, category: str) -> Risk:
        """Classify one value of the action parameter `name`. The description also covers the tool's other actions."""
        action = _join_words(value)
        if _is_destructive(action) or _is_destructive(category) or self._is_described_as_destructive(name, value):
            return Risk.DESTRUCTIVE
        if _has_mutating_verb(action) or _has_mutating_verb(self._name):
            return Risk.UNKNOWN
        if _is_query_identifier(action):
            # In `close_ticket(reason="review")` the name is the operation, and the value is only data.
            is_data = _CONTROL_VERB.match(self._name) and not _ACTION_PARAMETER.fullmatch(_join_words(name))
            return Risk.UNKNOWN if is_data else Risk.HARMLESS
        if not action or _LOW_RISK_WORD.sub("", action).strip(" 0123456789"):
            return Risk.UNKNOWN
        return Risk.HARMLESS if self._is_low_risk_control(action, f"{category} {action}") else Risk.UNKNOWN

    def _is_described_as_destructive(self, name: str, value: str) -> bool:
        """Whether a destructive term in the descriptions belongs to `value`, or cannot belong to another value."""
        parameter = self._tool.parameters.get(name)
        description = f"{self._description};{normalize_description(parameter.description) if parameter else ''}"
        clauses = [
            clause
            for clause in _CLAUSE_END.split(description)
            if _is_destructive(clause) and not _PLAY_QUEUE.search(clause)
        ]
        if not clauses:
            return False
        others = [_join_words(choice) for choice in self._get_choices(name) if choice != value]
        if not parameter or not others:
            return True
        if any(map(_is_destructive, find_value_labels(parameter, self._tool).get(value, ()))):
            return True
        if any(find_named_values(clause, parameter) == [value] for clause in clauses):
            return True
        is_explained = any(_is_destructive(other) or re.search("off|stop|quit|close|exit", other) for other in others)
        return _is_destructive(self._summary) and not (is_explained or _is_query_identifier(_join_words(value)))

    def _is_query_tool(self) -> bool:
        is_query_summary = _QUERY_OPENING.match(self._summary) is not None
        # In `list.share` the first word is a namespace, and the operation comes last.
        namespace, _, operation = self._tool.name.rpartition(".")
        if namespace and not (is_query_summary or _is_query_identifier(_join_words(operation))):
            return False
        if namespace and _MUTATING.match(_join_words(operation)):
            return False
        first, *others = _CONJUNCTION.split(self._name)
        # `fetch_and_burn` joins two verbs. `get_teams_and_players` may join two nouns, if the summary agrees.
        if others and not (is_query_summary and len(first.split()) > 1):
            return _is_query_identifier(self._name)
        if not is_query_summary and _CONTROL_VERB.match(self._summary):
            return False
        if _QUERY_VERB.match(self._name):
            return is_query_summary or not self._is_imperative_summary()
        if _CONTROL_VERB.match(self._name) or re.match(r"(?:return|provide)s?\b", self._name):
            return False
        # The last word of `request_analysis` may be the verb's object, so the summary must not name an action.
        mentions_action = self._is_imperative_summary() or _MUTATING.search(self._summary)
        return is_query_summary or (_is_query_identifier(self._name) and not mentions_action)

    def _is_imperative_summary(self) -> bool:
        return bool(_ENGLISH_IMPERATIVE.match(self._summary)) or self._summary.startswith(("把", "将", "对"))

    def _has_unknown_second_verb(self) -> bool:
        """Whether a later clause has an unrecognized verb: "Get the batch and incinerate it", "查询批次并焚烧"."""
        english = (part.strip() for part in _CONJUNCTION.split(self._description)[1:])
        clauses = [*filter(_ENGLISH_IMPERATIVE.match, english), *_CHINESE_SEQUENCE.findall(self._description)]
        allows_control = not self._is_query_tool()
        return not all(
            _QUERY_OPENING.match(clause) or (allows_control and _CONTROL_VERB.match(clause)) for clause in clauses
        )

    def _is_low_risk_control(self, operation: str, selection: str) -> bool:
        """`operation` holds the verbs. The subject is the most specific of `selection`, the name and the summary."""
        if _SENSITIVE_SUBJECT.search(f"{self._name} {selection}"):
            return False
        has_stop_verb = _STOP_VERB.search(operation) is not None
        for text, subjects in (
            (selection, _LOW_RISK_CATEGORY),
            (self._name, _LOW_RISK_SUBJECT),
            (self._summary, _LOW_RISK_SUBJECT),
        ):
            if _NETWORK_SUBJECT.search(text):
                return not has_stop_verb and _NETWORK_VERB.search(operation) is not None
            if text is selection and _HOST_SUBJECT.search(text):
                return False
            if subjects.search(text):
                # The object of `stop_aeration` is in its name, so a low-risk subject (a fan) in its summary is ignored.
                has_other_object = _STOP_VERB.match(self._name) or _HOST_SUBJECT.search(f"{self._name} {text}")
                if text is self._summary and has_stop_verb and has_other_object:
                    return False
                # A multi-purpose tool's summary also names the subjects of its other categories.
                is_multi_purpose = text is selection and not subjects.search(operation)
                return is_multi_purpose or not _SENSITIVE_SUBJECT.search(self._summary)
        return False


def _join_words(identifier: object) -> str:
    return " ".join(split_identifier(identifier))


def _is_destructive(text: str) -> bool:
    return _DESTRUCTIVE.search(_DESTRUCTIVE_EXCEPTIONS.sub("", text)) is not None


def _has_mutating_verb(text: str) -> bool:
    """Whether any clause of `text` starts with a mutating verb."""
    clauses = (part.strip() for clause in _SENTENCE_END.split(text) for part in _CONJUNCTION.split(clause))
    clauses = (_PREAMBLE.sub("", clause, count=1) for clause in clauses)
    return any(_MUTATING.match(clause) or _CHECK_IN_OR_OUT.match(clause) for clause in clauses)


def _is_query_identifier(words: str) -> bool:
    """`get_stock` and `stock_status` are queries; `set_status` and `get_and_lock` are not."""
    if len(operations := _CONJUNCTION.split(words)) > 1:
        return all(_is_query_identifier(operation.strip()) for operation in operations)
    if _MUTATING.match(words):
        return False
    return bool(_QUERY_VERB.match(words) or (_QUERY_ENDING.search(words) and not _CONTROL_VERB.match(words)))
