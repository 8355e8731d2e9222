"""JSON Schema: check a tool's schema, read its parameters, and validate arguments against it."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import re2
from jsonschema import Draft4Validator, Draft7Validator, Draft202012Validator, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import specification_with

from ..documents import Place
from ..errors import FileError
from .model import Kind, Parameter

MAX_REFERENCES = 16
BACKTRACKING_TIMEOUT_SECONDS = 0.05
# Tried in this order for a schema that is invalid in the draft that its `$schema` names, or that names none.
_FALLBACK_DRAFTS = (Draft202012Validator, Draft7Validator, Draft4Validator)
_SCHEMA_MAP_KEYWORDS = ("properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies")
_SCHEMA_KEYWORDS = (
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames"),
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
)


class UnsupportedSchemaError(FileError):
    """The schema is valid JSON Schema, but the router cannot build or validate arguments for it."""


@lru_cache(maxsize=4096)
def compile_pattern(pattern: str, ignore_case: bool = True) -> Any:
    """RE2 runs in linear time, so no site's pattern and no request can stall it."""
    return re2.compile(pattern, pattern_options(ignore_case))


def pattern_options(ignore_case: bool = True) -> Any:
    options = re2.Options()
    options.case_sensitive = not ignore_case
    options.log_errors = False
    return options


def check_pattern(pattern: str, place: Place) -> Any:
    try:
        return compile_pattern(pattern)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace")
        raise place.error(f"bad pattern ({cause}). Use RE2 syntax: it has no look-around or back-references.") from None


def _search_pattern(pattern: str, value: str) -> bool:
    """Match a schema's `pattern`. Raises ValueError for an invalid pattern, and TimeoutError.

    JSON Schema allows look-around, back-references and repeat counts above 1,000, which RE2 rejects. Those patterns
    run on a backtracking engine, with a timeout.
    """
    try:
        re2_pattern = str(re2.sub(r"\\u([0-9a-fA-F]{4})", r"\\x{\1}", pattern))
        return compile_pattern(re2_pattern, ignore_case=False).search(value) is not None
    except re2.error:
        import regex

        try:
            return regex.search(pattern, value, timeout=BACKTRACKING_TIMEOUT_SECONDS) is not None
        except regex.error as error:
            raise ValueError(str(error)) from None


def _validate_pattern(_validator: object, pattern: str, value: object, _schema: object) -> Iterator[ValidationError]:
    try:
        if isinstance(value, str) and not _search_pattern(pattern, value):
            yield ValidationError(f"{value!r} does not match {pattern!r}")
    except TimeoutError:
        yield ValidationError(f"matching {pattern!r} took more than {BACKTRACKING_TIMEOUT_SECONDS} s")


@cache
def _extend_draft(draft: Any) -> Any:
    return validators.extend(draft, {"pattern": _validate_pattern})  # type: ignore[no-untyped-call]


@lru_cache(maxsize=4096)
def _detect_draft(schema_json: str) -> tuple[Any, ValidationError | None]:
    """Return the first draft in which the schema is valid, or else the declared draft and its first error."""
    schema = json.loads(schema_json)
    declared: Any = Draft202012Validator
    if isinstance(dialect := schema.get("$schema"), str):
        declared = validators.validator_for({"$schema": dialect.replace("https://", "http://")}, default=declared)
        declared = validators.validator_for(schema, default=declared)
    errors = []
    for draft in dict.fromkeys([declared, *_FALLBACK_DRAFTS]):
        if (error := next(draft(draft.META_SCHEMA).iter_errors(schema), None)) is None:
            return draft, None
        errors.append(error)
    return declared, errors[0]


def _iter_subschemas(
    schema: object, path: tuple[str | int, ...] = ()
) -> Iterator[tuple[dict[str, Any], tuple[str | int, ...]]]:
    """Yield every subschema with its path. Instance data, such as `default` and `enum`, is not visited."""
    if isinstance(schema, list):
        for index, item in enumerate(schema):
            yield from _iter_subschemas(item, (*path, index))
    elif isinstance(schema, dict):
        yield schema, path
        for keyword, value in schema.items():
            if keyword in _SCHEMA_KEYWORDS:
                yield from _iter_subschemas(value, (*path, keyword))
            elif keyword in _SCHEMA_MAP_KEYWORDS and isinstance(value, dict):
                for name, child in value.items():
                    yield from _iter_subschemas(child, (*path, keyword, name))


class ArgumentChecker:
    def __init__(self, schema: dict[str, Any]) -> None:
        schema_json = json.dumps(schema, default=str)
        validator = _extend_draft(_detect_draft(schema_json)[0])
        schema = json.loads(schema_json)
        # At a `$schema`, jsonschema would switch to its own validator, whose `pattern` has no timeout.
        for subschema, _ in _iter_subschemas(schema):
            subschema.pop("$schema", None)
        # An empty registry: a $ref is never fetched.
        self._validator = validator(schema, registry=Registry())

    def problem(self, arguments: Mapping[str, Any], *, complete: bool) -> str | None:
        """Describe the first violation. Unless `complete` is set, a top-level required argument may be absent."""
        try:
            for error in self._validator.iter_errors(arguments):
                if complete or error.path or error.validator != "required":
                    return f"{'.'.join(map(str, error.path)) or 'arguments'}: {error.message}"
        except (RecursionError, Unresolvable) as error:
            return f"arguments: a `$ref` of the schema cannot be evaluated ({type(error).__name__})"
        return None


class _ReferenceResolver:
    def __init__(self, root: dict[str, Any], draft: Any) -> None:
        specification = specification_with(draft.ID_OF(draft.META_SCHEMA))
        self._resolver = Registry().resolver_with_root(specification.create_resource(root))

    def resolve(self, schema: object, location: Place) -> dict[str, Any]:
        """Follow local references, and unwrap a value that may also be null, as generated schemas write it."""
        merged = dict(schema) if isinstance(schema, dict) else {}
        for _ in range(MAX_REFERENCES):
            wrapper = next((key for key in ("anyOf", "oneOf", "allOf") if key in merged), "")
            options = [option for option in merged.get(wrapper, []) if option != {"type": "null"}]
            if isinstance(reference := merged.pop("$ref", None), str):
                target = self._look_up(reference, location)
            elif len(options) == 1 and isinstance(options[0], dict):
                target = options[0]
                del merged[wrapper]
            else:
                return merged
            merged = {**target, **merged}
        raise UnsupportedSchemaError(f"{location}: `$ref` forms a cycle. Point it at a definition.")

    def _look_up(self, reference: str, location: Place) -> dict[str, Any]:
        try:
            target = self._resolver.lookup(reference).contents
        except (Unresolvable, ValueError, TypeError, AttributeError):
            target = None
        if not isinstance(target, dict | bool):
            raise UnsupportedSchemaError(
                f"{location}: `$ref` {reference} is not in this schema. Define it under `$defs`."
            )
        return target if isinstance(target, dict) else {}


def read_parameters(schema: dict[str, Any], place: Place) -> dict[str, Parameter]:
    """Raises UnsupportedSchemaError for a valid schema that cannot be used, and FileError for an invalid one."""
    draft, error = _detect_draft(json.dumps(schema, default=str))
    if error:
        raise place.at(*error.path).error(f"not valid JSON Schema: {_explain_error(error)}")
    if strays := [name for name, value in schema.items() if _is_misplaced_property(name, value)]:
        raise place.at(strays[0]).error(f"`{strays[0]}` looks like a parameter. Move it under `properties`.")
    resolver = _ReferenceResolver(schema, draft)
    for subschema, path in _iter_subschemas(schema):
        _check_subschema(subschema, resolver, place.at(*path))
    root = resolver.resolve(schema, place)
    if "object" not in _get_types(root, default="object"):
        raise UnsupportedSchemaError(
            f"{place.at('type')}: parameters must be an object. Write `type: object` and list its `properties`."
        )
    properties: dict[str, Any] = {}
    required: set[str] = set()
    for member in (*(resolver.resolve(member, place) for member in root.get("allOf", [])), root):
        properties |= member.get("properties", {})
        required.update(member["required"] if isinstance(member.get("required"), list) else ())
    if undescribed := required - properties.keys():
        raise UnsupportedSchemaError(
            f"{place.at('required')}: `{min(undescribed)}` is required but not described. Add it to `properties`."
        )
    return {
        str(name): _build_parameter(str(name), subschema, name in required, resolver, place.at("properties", name))
        for name, subschema in properties.items()
    }


def _explain_error(error: ValidationError) -> str:
    if error.path and error.path[-1] == "type":
        return f"no type is called {error.instance!r}. Use string, number, integer, boolean, array or object."
    return f"{error.message}. Correct `{'.'.join(map(str, error.path))}`."


def _is_misplaced_property(name: str, value: object) -> bool:
    is_keyword = name in (*_SCHEMA_KEYWORDS, *_SCHEMA_MAP_KEYWORDS, "const", "default", "example", "extends")
    return not (is_keyword or str(name).startswith("x-")) and isinstance(value, dict) and "type" in value


def _check_subschema(subschema: dict[str, Any], resolver: _ReferenceResolver, location: Place) -> None:
    if isinstance(subschema.get("$ref"), str):
        resolver.resolve(subschema, location)
    try:
        if isinstance(subschema.get("pattern"), str):
            _search_pattern(subschema["pattern"], "")
        for pattern in subschema.get("patternProperties", ()):
            re.compile(pattern)  # jsonschema matches these with `re`
    except (ValueError, TimeoutError, re.error) as error:
        raise UnsupportedSchemaError(
            f"{location.at('pattern')}: cannot compile the pattern ({error}). Correct or remove it."
        ) from None


def _build_parameter(
    name: str, subschema: object, required: bool, resolver: _ReferenceResolver, location: Place
) -> Parameter:
    outer = schema = resolver.resolve(subschema, location)
    if is_array := "array" in _get_types(outer):
        items = outer.get("prefixItems") or outer.get("items")
        # A tuple is read as a list of its first member's type. Validation still checks every position.
        schema = resolver.resolve(items[0] if isinstance(items, list) and items else items, location)
    types = _get_types(schema)
    listed = [schema["const"]] if "const" in schema else schema.get("enum", [True, False] if "boolean" in types else [])
    choices = tuple(choice for choice in listed if choice is not None)
    kind: Kind = "string" if "string" in types else "other"
    if choices and all(isinstance(choice, str | bool) for choice in choices):
        kind = "choice"
    elif any(isinstance(choice, dict | list) for choice in choices):
        kind, choices = "other", ()
    elif types & {"number", "integer"} or choices:
        kind = "number"
    pool = str(outer.get("x-pool", name))
    return Parameter(name, kind, required, outer.get("description", ""), schema, choices, is_array, pool)


def _get_types(schema: dict[str, Any], default: str = "string") -> set[str]:
    declared = schema.get("type", default)
    return {declared} if isinstance(declared, str) else set(map(str, declared))
