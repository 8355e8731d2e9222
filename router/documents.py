"""Read YAML, JSON and JSON Lines files, so that any mistake in them can be reported with its line."""

import difflib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from .errors import FileError

MAX_BYTES = 64 * 2**20
MAX_VALUES = 2_000_000
MAX_DEPTH = 40
Form = TypeVar("Form", bound=BaseModel)


class _Loader(yaml.CSafeLoader):
    """YAML's JSON-like values only: `on`, `no`, `0457` and `23:00` stay the strings that they look like."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


for _tag, _pattern in {
    "bool": "true|false|True|False|TRUE|FALSE",
    "int": "-?(0|[1-9][0-9]{0,30})",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]+([eE][-+]?[0-9]+)?",
    "null": "~|null|",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


@dataclass(frozen=True)
class Place:
    """A value's place in a file: the keys and indexes that lead to it, in a document that starts at `first_line`."""

    file: Path
    source: str
    first_line: int = 1
    keys: tuple[str | int, ...] = ()

    def at(self, *keys: str | int) -> "Place":
        return replace(self, keys=(*self.keys, *keys))

    def error(self, problem: str) -> FileError:
        return FileError(f"{self}: {problem}")

    def __str__(self) -> str:
        return f"{self.file}:{self.first_line + self._line()}"

    def _line(self) -> int:
        if "\n" not in self.source or not self.keys:
            return 0
        # JSON is YAML, but for its tabs and escapes.
        is_json = self.source.lstrip()[:1] in "[{"
        source = self.source.replace("\t", " ").replace("\\u", "uu") if is_json else self.source
        try:
            node: Any = yaml.compose(source, _Loader)
        except yaml.YAMLError:
            return 0
        line: int = node.start_mark.line
        for key in self.keys:
            if isinstance(node, yaml.MappingNode):
                children = {name.value: (name, value) for name, value in node.value}
            else:
                children = {index: (item, item) for index, item in enumerate(node.value) if isinstance(item, yaml.Node)}
            if key in children:
                line, node = children[key][0].start_mark.line, children[key][1]
        return line

    def validate(self, form: type[Form], value: object) -> Form:
        try:
            return form.model_validate(value)
        except ValidationError as invalid:
            first = invalid.errors()[0]
            field = ".".join(map(str, first["loc"]))
            if first["type"] == "missing":
                problem = f"`{field}` is missing. Add it."
            elif first["type"] == "extra_forbidden":
                problem = f"`{field}` is not known. {suggest(str(first['loc'][-1]), _keys(form, first['loc'][:-1]))}"
            elif first["type"] == "model_type":
                problem = f"expected keys and values, but found {first['input']!r:.60}. Write it as `key: value`."
            else:
                problem = f"`{field}` is {first['input']!r:.60}. {first['msg']}."
            raise self.at(*first["loc"]).error(problem) from None


def _keys(form: type[BaseModel], path: Iterable[str | int]) -> Iterable[str]:
    """The keys that are allowed in the part of a form that a path leads to."""
    for key in path:
        kind = field.annotation if (field := form.model_fields.get(str(key))) else None
        inner = [each for each in (kind, *get_args(kind)) if isinstance(each, type(BaseModel))]
        form = inner[0] if inner else form
    return form.model_fields


def suggest(wrong: str, known: Iterable[str]) -> str:
    names = list(known)
    if close := difflib.get_close_matches(wrong, names, 1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of: {', '.join(names[:20])}." if names else "Remove it."


def read_documents(file: Path) -> list[tuple[Any, Place]]:
    """The file's one document, or one for each line of JSON Lines."""
    source = read_text(file)
    try:
        if file.suffix.lower() not in (".json", ".jsonl", ".ndjson"):
            return [(_parse_yaml(Place(file, source)), Place(file, source))]
        return _parse_json(file, source)
    except RecursionError:
        raise FileError(f"{file}: values are nested more than {MAX_DEPTH} deep. Flatten them.") from None


def read_text(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise FileError(f"{file}: larger than {MAX_BYTES // 2**20} MB. Split it.")
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FileError(f"{file}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(f"{file}:{line}: not UTF-8 text. Save the file as UTF-8.") from None


def _parse_json(file: Path, source: str) -> list[tuple[Any, Place]]:
    documents, decoder = [], json.JSONDecoder()
    line, counted, position = 1, 0, 0
    while start := _NOT_SPACE.search(source, position):
        line, counted = line + source.count("\n", counted, start.start()), start.start()
        try:
            value, position = decoder.raw_decode(source, counted)
        except ValueError as error:
            cause = getattr(error, "msg", error)
            # An unclosed line is only noticed on the next one, which starts a new value.
            at = line if getattr(error, "colno", 1) == 1 else getattr(error, "lineno", line)
            raise FileError(f"{file}:{at}: not valid JSON ({cause}). Check its quotes, commas and brackets.") from None
        place = Place(file, source[counted:position], line)
        _check_size(value, place)
        documents.append((value, place))
    return documents


_NOT_SPACE = re.compile(r"\S")


def _parse_yaml(place: Place) -> Any:
    try:
        _check_events(place)
        value = yaml.load(place.source, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where, cause = f"{place.file}:{mark.line + 1 if mark else 1}", getattr(error, "problem", error)
        remedy = "Indent with spaces, and quote any text that starts with { or holds a colon."
        raise FileError(f"{where}: not valid YAML ({cause}). {remedy}") from None
    _check_size(value, place)
    return value


def _check_events(place: Place) -> None:
    """Refuse a repeated key, which YAML would silently drop, and nesting that would overflow its stack."""
    open_nodes: list[tuple[set[str] | None, list[int]]] = []  # a mapping's keys, and a count of children
    for event in yaml.parse(place.source, _Loader):
        if isinstance(event, yaml.CollectionEndEvent):
            open_nodes.pop()
        elif isinstance(event, yaml.NodeEvent):
            keys, count = open_nodes[-1] if open_nodes else (None, [0])
            if keys is not None and count[0] % 2 == 0 and isinstance(event, yaml.ScalarEvent):
                if event.value in keys:
                    line = event.start_mark.line + 1 if event.start_mark else 1
                    raise FileError(f"{place.file}:{line}: `{event.value}` is given twice. Merge the two.")
                keys.add(event.value)
            count[0] += 1
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((set() if isinstance(event, yaml.MappingStartEvent) else None, [0]))
                if len(open_nodes) > MAX_DEPTH:
                    raise RecursionError


def _check_size(value: object, place: Place) -> None:
    level, count = [value], 0
    for _ in range(MAX_DEPTH):
        parents = [item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)]
        count += sum(map(len, parents))
        if count > MAX_VALUES:
            raise place.error(f"more than {MAX_VALUES:,} values, counting each use of an alias. Split the file.")
        if not (level := [child for parent in parents for child in parent]):
            return
    raise RecursionError
