import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mtrouter import FileError
from mtrouter.router.catalog.load import load_catalog

SCHEMA = {"type": "object", "properties": {"part": {"type": "string"}}, "required": ["part"]}
TOOL = {"name": "find_part", "description": "找零件", "parameters": SCHEMA}
REGISTERED = {
    "name": "find_part",
    "description": "找零件",
    "staffId": "DS-1",
    "domain": "仓储",
    "capabilities": ["货位查询"],
    "parameters": [{"name": "part", "type": "string", "required": True}],
}


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, name="tools.yaml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_catalog(tmp_path / name)

    return write_and_load


@pytest.mark.parametrize(
    ("name", "content"),
    [
        pytest.param(
            "tools.yaml",
            f"tools:\n  - name: find_part\n    description: 找零件\n    parameters: {json.dumps(SCHEMA)}",
            id="yaml",
        ),
        pytest.param("functions.jsonl", f"\n{json.dumps(TOOL)}\n\n", id="jsonl"),
        pytest.param("windows.JSONL", f"\ufeff{json.dumps(TOOL)}\r\n", id="jsonl_with_bom_and_crlf"),
        pytest.param(
            "openai.json",
            json.dumps([{"type": "function", "function": {**TOOL, "strict": True}}], indent="\t"),
            id="openai_list",
        ),
        pytest.param("request.json", json.dumps({"tools": [{"type": "function", **TOOL}]}), id="openai_request"),
        pytest.param("registered.json", json.dumps(REGISTERED, indent=2), id="registration"),
    ],
)
def test_every_catalog_format_gives_the_same_tool(load, name, content):
    tool = load(content, name).tools["find_part"]
    assert (tool.description, tool.schema) == ("找零件", SCHEMA)


def test_registration_format_keeps_staff_id_and_capabilities(load):
    tool = load(json.dumps(REGISTERED), "a.json").tools["find_part"]
    assert (tool.staff_id, tool.capabilities) == ("DS-1", ["仓储", "货位查询"])


def test_yaml_loader_keeps_words_and_codes_as_strings(load):
    pools = "pools: {batch: [0457, 23:00, 2025-01-02]}"
    catalog = load(pools + "\ntools: [{name: a, parameters: {properties: {x: {enum: [on, off]}}}}]")
    assert catalog.pools["batch"] == ["0457", "23:00", "2025-01-02"]
    assert catalog.tools["a"].parameters["x"].choices == ("on", "off")


def test_schema_references_and_optional_types_are_resolved(load):
    optional = {"anyOf": [{"$ref": "#/$defs/Unit"}, {"type": "null"}]}
    schema = {"$defs": {"Unit": {"enum": ["kg", "t"]}}, "properties": {"unit": optional}}
    assert load(json.dumps({"name": "a", "parameters": schema}), "a.json").tools["a"].parameters["unit"].choices == (
        "kg",
        "t",
    )


@pytest.mark.parametrize(
    ("lines", "line", "remedy"),
    [
        pytest.param(["    efect: write"], 3, "Did you mean `effect`", id="misspelled_key"),
        pytest.param(["    effect: delete"], 3, "'read' or 'write'", id="unknown_effect"),
        pytest.param(["  - name: a"], 3, "Rename", id="duplicate_tool"),
        pytest.param(["  - description: nameless"], 3, "`name` is missing", id="missing_name"),
        pytest.param(["    effect: write", "    effect: read"], 4, "given twice", id="duplicate_key"),
        pytest.param(["    patterns:", "      - ok", "      - '(?=x)'"], 5, "RE2", id="pattern_not_re2"),
        pytest.param(["    patterns: ['(?P<part>.+)']"], 3, "no parameter", id="pattern_group_without_parameter"),
        pytest.param(["    examples:", "      - 查{part}"], 4, "pools: part", id="example_placeholder_without_pool"),
        pytest.param(
            ["    examples:", "      - {text: 查, arguments: {part: x}}"],
            4,
            "no parameter",
            id="example_argument_without_parameter",
        ),
        pytest.param(
            ["    parameters:", "      properties:", "        n: {type: int}"], 5, "integer", id="unknown_type"
        ),
        pytest.param(
            ["    parameters:", "      part: {type: string}"], 4, "under `properties`", id="missing_properties_key"
        ),
        pytest.param(
            ["    parameters: {required: [part]}"], 3, "Add it to `properties`", id="undefined_required_parameter"
        ),
        pytest.param(
            ["    parameters: {properties: {x: {$ref: 'http://127.0.0.1:1/x'}}}"], 3, "$defs", id="remote_reference"
        ),
        pytest.param(["    parameters: {properties: {x: {x-pool: parts}}}"], 3, "no pool", id="unknown_pool"),
        pytest.param(["\tdescription: x"], 3, "Indent with spaces", id="tab_indentation"),
        pytest.param(["include: [more.yaml]"], 3, "no file", id="missing_include"),
        pytest.param(["examples:", "  b: [x]"], 4, "no tool", id="examples_of_unknown_tool"),
        pytest.param(["pool: {}"], 3, "Did you mean `pools`", id="misspelled_section"),
    ],
)
def test_catalog_error_names_file_line_and_remedy(load, lines, line, remedy):
    with pytest.raises(FileError, match=rf"tools\.yaml:{line}: ") as raised:
        load("\n".join(["tools:", "  - name: a", *lines, ""]))
    assert remedy in str(raised.value)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        pytest.param(
            "a.jsonl",
            '{"name": "a"}\n\n{"name": "b"\n{"name": "c"}',
            r"a\.jsonl:3: not valid JSON",
            id="invalid_json_line",
        ),
        pytest.param(
            "a.jsonl", '{"name": "a"}\n{"name": "b", "keywords": 3.5}', r"a\.jsonl:2: `keywords`", id="wrong_field_type"
        ),
        pytest.param("a.yaml", "tools:\n  - name: 库存".encode("gbk"), r"a\.yaml:2: not UTF-8", id="gbk"),
        pytest.param("a.yaml", "", "no tools", id="empty"),
        pytest.param("a.yaml", "[" * 100_000, "nested|nesting depth", id="deep_yaml"),
        pytest.param("a.json", "[" * 100_000, "nested", id="deep_json"),
        pytest.param(
            "a.yaml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20)),
            "alias",
            id="alias_expansion",
        ),
    ],
)
def test_unreadable_catalog_is_rejected_with_its_cause(load, name, content, message):
    with pytest.raises(FileError, match=message):
        load(content, name)


KEYS = st.sampled_from(
    [
        "name",
        "tools",
        "function",
        "parameters",
        "properties",
        "type",
        "enum",
        "items",
        "required",
        "examples",
        "text",
        "arguments",
        "pools",
        "anyOf",
        "$ref",
    ]
)
JSON = st.recursive(
    st.one_of(st.none(), st.booleans(), st.integers(), KEYS, st.sampled_from(["string", "array", "object"])),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(JSON | JSON.map(lambda value: {"name": "a", "parameters": {"properties": {"x": value}}}))
def test_any_json_loads_or_is_rejected_with_its_location(load, document):
    try:
        assert load(json.dumps(document, indent=1), "a.json").tools
    except FileError as error:
        assert "a.json:" in str(error)
