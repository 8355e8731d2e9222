"""An unusual JSON Schema loads, or costs only its own tool."""

import json
import time

import mtrouter
import pytest
import yaml
from mtrouter.router.catalog.load import catalog_of, load_catalog
from mtrouter.router.catalog.schema import ArgumentChecker

PLAIN_TOOL = {"name": "list_docks", "description": "list the loading docks", "examples": ["list the loading docks"]}
DRAFT_4 = "http://json-schema.org/draft-04/schema#"
DRAFT_7 = "http://json-schema.org/draft-07/schema#"
NUMBER, STRING = {"type": "number"}, {"type": "string"}


def build_schema(value_schema, **keywords):
    return {"type": "object", "properties": {"value": value_schema}, **keywords}


# For each schema: one value that it accepts, and one that it rejects.
SUPPORTED_SCHEMAS = {
    "lookahead": (build_schema({**STRING, "pattern": r"^(?!tmp)\w+$"}), "bay", "tmp1"),
    "back_reference": (build_schema({**STRING, "pattern": r"^(\w)\1$"}), "aa", "ab"),
    "long_repeat": (build_schema({**STRING, "pattern": "^.{2,5000}$"}), "ab", "a"),
    "draft_7_tuple": (build_schema({"type": "array", "items": [NUMBER]}, **{"$schema": DRAFT_7}), [1], ["a"]),
    "undeclared_tuple": (build_schema({"type": "array", "items": [NUMBER, STRING]}), [1, "a"], [1, 2]),
    "prefix_items": (build_schema({"type": "array", "prefixItems": [NUMBER], "items": False}), [1], [1, 2]),
    "draft_4_bound": (build_schema({**NUMBER, "minimum": 0, "exclusiveMinimum": True}, **{"$schema": DRAFT_4}), 1, 0),
    "root_reference": (
        build_schema({"type": "array", "items": {"$ref": "#"}}, **{"$schema": DRAFT_7}),
        [{"value": []}],
        [{"value": 3}],
    ),
    "array_pointer": (build_schema({"$ref": "#/$defs/a/anyOf/0"}, **{"$defs": {"a": {"anyOf": [NUMBER]}}}), 1, "a"),
    "escaped_pointer": (build_schema({"$ref": "#/$defs/a~1b%20c"}, **{"$defs": {"a/b c": NUMBER}}), 1, "a"),
    "anchor": (build_schema({"$ref": "#size"}, **{"$defs": {"a": {"$anchor": "size", **NUMBER}}}), 1, "a"),
    "referenced_root": ({"$ref": "#/definitions/a", "definitions": {"a": build_schema(NUMBER)}}, 1, "a"),
    "composed_root": ({"allOf": [build_schema(NUMBER), {"required": ["value"]}]}, 1, "a"),
    "nullable_root": ({**build_schema(NUMBER), "type": ["object", "null"]}, 1, "a"),
    "keywords_in_default": (build_schema({"type": "object", "default": {"pattern": "*.py", "$ref": "x"}}), {}, 1),
    "enum_of_objects": (build_schema({"enum": [{"a": 1}, [2]]}), [2], 2),
    "mixed_enum": (build_schema({"enum": ["auto", 1, 2]}), "auto", 3),
}
UNSUPPORTED_SCHEMAS = {
    "remote_reference": build_schema({"$ref": "common.json#/size"}),
    "reference_cycle": build_schema({"$ref": "#/properties/value"}),
    "undescribed_requirement": {"type": "object", "required": ["value"]},
    "array_root": {"type": "array"},
    "broken_pattern": build_schema({**STRING, "pattern": "(a"}),
}


def write_catalog(file, schema, **sections):
    document = {"tools": [PLAIN_TOOL, {"name": "unusual", "parameters": schema}], **sections}
    file.write_text(
        yaml.safe_dump(json.loads(json.dumps(document))) if file.suffix == ".yaml" else json.dumps(document)
    )
    return file


@pytest.mark.parametrize(("schema", "accepted", "rejected"), SUPPORTED_SCHEMAS.values(), ids=SUPPORTED_SCHEMAS)
def test_valid_schema_loads_and_is_enforced(tmp_path, schema, accepted, rejected):
    tool = load_catalog(write_catalog(tmp_path / "tools.yaml", schema)).tools["unusual"]
    checker = ArgumentChecker(tool.schema)
    assert "value" in tool.parameters
    assert checker.problem({"value": accepted}, complete=True) is None
    assert checker.problem({"value": rejected}, complete=True)


def test_router_fits_with_every_unusual_schema():
    schemas = {name: case[0] for name, case in SUPPORTED_SCHEMAS.items()} | UNSUPPORTED_SCHEMAS
    tools = [{"name": name, "description": f"set the {name}", "parameters": schema} for name, schema in schemas.items()]
    router = mtrouter.load([PLAIN_TOOL, *tools], device="cpu")
    for name in schemas:
        router.route(f"set the {name} value to 2")
    assert [call.tool for call in router.route("list the loading docks").calls] == ["list_docks"]


@pytest.mark.parametrize("schema", UNSUPPORTED_SCHEMAS.values(), ids=UNSUPPORTED_SCHEMAS)
def test_unsupported_schema_skips_its_tool_by_name(tmp_path, caplog, schema):
    file = write_catalog(tmp_path / "tools.yaml", schema, examples={"unusual": ["do the unusual thing"]})
    assert list(load_catalog(file).tools) == ["list_docks"]
    assert "`unusual`" in caplog.text
    assert "tools.yaml:" in caplog.text


def test_invalid_schema_in_exported_json_skips_its_tool(tmp_path):
    assert list(load_catalog(write_catalog(tmp_path / "tools.json", {"type": "dict"})).tools) == ["list_docks"]


def test_invalid_schema_in_handwritten_yaml_is_an_error(tmp_path):
    with pytest.raises(mtrouter.FileError, match="no type is called 'dict'"):
        load_catalog(write_catalog(tmp_path / "tools.yaml", {"type": "dict"}))


def test_playbook_of_a_skipped_tool_is_skipped(tmp_path):
    playbook = {"name": "tidy", "steps": [{"id": "s1", "tool": "unusual"}], "examples": ["tidy the docks"]}
    assert not load_catalog(write_catalog(tmp_path / "tools.yaml", {"type": "array"}, playbooks=[playbook])).playbooks


def test_invalid_client_tool_is_skipped():
    tools = [{"name": "has spaces"}, {"name": "b", "parameters": "none"}, PLAIN_TOOL]
    assert list(catalog_of(tools, skip_invalid=True).tools) == ["list_docks"]


def test_backtracking_pattern_times_out():
    checker = ArgumentChecker(build_schema({**STRING, "pattern": r"^(?=a)(a|aa)+\1$"}))
    started = time.monotonic()
    assert checker.problem({"value": "a" * 200 + "!"}, complete=True)
    assert time.monotonic() - started < 5


@pytest.mark.parametrize(
    ("keys", "expected_effect"),
    [
        pytest.param({"annotations": {"readOnlyHint": True}}, "read", id="read_only_hint"),
        pytest.param({"annotations": {"destructiveHint": True}}, "write", id="destructive_hint"),
        pytest.param({"annotations": {"destructiveHint": False}}, "write", id="non_destructive_hint"),
        pytest.param({"annotations": {"readOnlyHint": True, "destructiveHint": True}}, "write", id="conflicting_hints"),
        pytest.param({"annotations": {"destructiveHint": True}, "effect": "read"}, "read", id="declared_effect"),
        pytest.param({"annotations": {"title": "Docks"}}, None, id="title_only"),
        pytest.param({"side_effect": "write"}, "write", id="side_effect_write"),
        pytest.param({"requiresConfirmation": True}, "write", id="requires_confirmation"),
        pytest.param({"read_only": False}, "write", id="not_read_only"),
        pytest.param({"side_effect": "none"}, None, id="side_effect_none"),
    ],
)
def test_keys_of_other_formats_set_the_effect(keys, expected_effect):
    assert catalog_of([PLAIN_TOOL | keys]).tools["list_docks"].effect == expected_effect
