"""Reader of the corpus format that models/corpus/README.md defines. Run it on files to validate them."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

TOOL_LINE = re.compile(r"tool (\S+) (read|write) (.+)")
PARAMETER_LINE = re.compile(
    r"- (\S+?)(\*?) (string|integer|number|boolean|datetime|date|time|enum\(.+?\))(\[\])?(?: (.*))?"
)
REQUEST = re.compile(r"\s*([^\s:!]+)(?:!(no|near))?: (.+?)(?: \{([^{}=]+=[^{}]*)\})?\s*")
VALUE_MARK = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")
UNUSED = "!"
TOOLLESS_LABELS = ("none", "goal")


@dataclass
class CorpusParameter:
    name: str
    value_type: str
    descriptions: list[str]
    is_required: bool = False
    is_list: bool = False
    options: list[Any] = field(default_factory=list)


@dataclass
class CorpusTool:
    name: str
    descriptions: list[str]
    parameters: dict[str, CorpusParameter] = field(default_factory=dict)
    is_write: bool = False


@dataclass
class LabeledValue:
    """`text` is the marked words, `span` their offsets in the segment, and `value` an explicit label."""

    parameter: str
    text: str | None = None
    span: tuple[int, int] | None = None
    value: str | None = None


@dataclass
class LabeledSegment:
    """One request. `kind` is `call`, `no`, `near`, `none` or `goal`."""

    text: str
    kind: str
    tool: str | None = None
    values: list[LabeledValue] = field(default_factory=list)
    unused_spans: list[tuple[int, int]] = field(default_factory=list)


Turn = list[LabeledSegment]
Dialogue = list[Turn]


@dataclass
class CorpusCatalog:
    name: str
    tools: dict[str, CorpusTool] = field(default_factory=dict)
    dialogues: list[Dialogue] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def read_corpus_file(path: Path) -> CorpusCatalog:
    """Parses one catalog. Invalid lines are left out and reported in `errors`."""
    catalog = CorpusCatalog(path.stem)
    for line_number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        try:
            _parse_line(catalog, line.strip())
        except ValueError as error:
            catalog.errors.append(f"{path}:{line_number}: {error}")
    return catalog


def _parse_line(catalog: CorpusCatalog, line: str) -> None:
    if not line or line.startswith("#"):
        return
    if match := TOOL_LINE.fullmatch(line):
        catalog.tools[match[1]] = CorpusTool(match[1], _split_descriptions(match[3]), is_write=match[2] == "write")
    elif line.startswith("- "):
        match = PARAMETER_LINE.fullmatch(line)
        if not match or not catalog.tools:
            raise ValueError("expected `- name type description` below a tool line")
        value_type, _, options = match[3].partition("(")
        parameter = CorpusParameter(
            match[1], value_type, _split_descriptions(match[5] or ""), bool(match[2]), bool(match[4])
        )
        parameter.options = options[:-1].split("|") if options else []
        next(reversed(catalog.tools.values())).parameters[parameter.name] = parameter
    else:
        dialogue = [[_parse_segment(catalog, part) for part in turn.split("||")] for turn in line.split(">>")]
        _validate_values(catalog, dialogue)
        catalog.dialogues.append(dialogue)


def _split_descriptions(text: str) -> list[str]:
    return [description.strip() for description in text.split(" // ")]


def _parse_segment(catalog: CorpusCatalog, source: str) -> LabeledSegment:
    match = REQUEST.fullmatch(source)
    if not match:
        raise ValueError(f"expected `LABEL: text`, got {source!r}")
    label, modifier, marked_text, implied = match.groups()
    if label in TOOLLESS_LABELS:
        segment = LabeledSegment("", label)
    elif label in catalog.tools:
        segment = LabeledSegment("", modifier or "call", label)
    else:
        raise ValueError(f"unknown tool {label!r}")
    position = 0
    for mark in VALUE_MARK.finditer(marked_text):
        segment.text += marked_text[position : mark.start()]
        span = (len(segment.text), len(segment.text) + len(mark[1]))
        segment.text += mark[1]
        position = mark.end()
        for target in re.split(r",(?=[^,=]+=)" if "=" in mark[2] else ",", mark[2]):
            name, separator, value = target.strip().partition("=")
            if name == UNUSED:
                segment.unused_spans.append(span)
            else:
                segment.values.append(LabeledValue(name, mark[1], span, value if separator else None))
    segment.text += marked_text[position:]
    if re.search(r"\|[^\s\]]*\]", segment.text):
        raise ValueError(f"malformed or nested value mark in {segment.text!r}")
    for assignment in filter(str.strip, (implied or "").split(";")):
        name, _, value = assignment.strip().partition("=")
        segment.values.append(LabeledValue(name, value=value))
    return segment


def _validate_values(catalog: CorpusCatalog, dialogue: Dialogue) -> None:
    segments = [segment for turn in dialogue for segment in turn]
    marked = {text for segment in segments for item in segment.values if item.span for text in (item.text, item.value)}
    for segment in segments:
        for item in segment.values:
            parameter = catalog.tools[segment.tool].parameters.get(item.parameter) if segment.tool else None
            if parameter is None:
                raise ValueError(f"{segment.tool or segment.kind} has no parameter {item.parameter!r}")
            options = ["true", "false"] if parameter.value_type == "boolean" else parameter.options
            if options and item.value is None and item.text in options:
                item.value = item.text
            if options and item.value not in options:
                raise ValueError(f"{item.parameter} needs `=value` with one of {options}, got {item.value!r}")
            if not options and item.span is None and item.value not in marked:
                raise ValueError(f"{item.parameter}={item.value} is not marked in another request of the line")


def count_contents(catalog: CorpusCatalog) -> Counter[str]:
    counts = Counter({"tools": len(catalog.tools), "lines": len(catalog.dialogues)})
    for dialogue in catalog.dialogues:
        counts["follow_up_turns"] += len(dialogue) - 1
        for turn in dialogue:
            counts["requests"] += 1
            counts["compound"] += len(turn) > 1
            counts.update("unused_constraint" if segment.unused_spans else segment.kind for segment in turn)
    return counts


if __name__ == "__main__":
    catalogs = [read_corpus_file(Path(argument)) for argument in sys.argv[1:]]
    print(*(error for catalog in catalogs for error in catalog.errors), sep="\n")
    print(dict(sum(map(count_contents, catalogs), Counter[str]())))
    sys.exit(any(catalog.errors for catalog in catalogs))
