"""The forms that a catalogue may be written in, each brought to one shape."""

import difflib
import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ..documents import Place
from .model import Effect
from .plans import Measure, Playbook, PlaybookStep

SYNONYMS = {
    "staffId": "staff_id",
    "input_schema": "parameters",
    "inputSchema": "parameters",
    "defaultArgs": "default_args",
}
# Keys by which other formats declare a side effect, in lower case and without separators.
_SIDE_EFFECT_KEY = re.compile(
    r"x?(?:(?:has)?sideeffects?|(?:is)?(?:destructive|dangerous|mutating|mutation)|mutates|writes"
    r"|(?:requires?|needs?)(?:approval|confirmation)|openaiisconsequential)"
)
_NO_SIDE_EFFECT = ("false", "no", "none", "never", "read", "readonly", "0", "")
Words = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class _Form(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class ExampleForm(_Form):
    text: str = Field(pattern=r"\S", max_length=2000)
    arguments: dict[str, Any] | None = None


Examples = list[
    Annotated[ExampleForm, BeforeValidator(lambda value: {"text": value} if isinstance(value, str) else value)]
]


class ToolForm(_Form):
    name: str = Field(pattern=r"^\S+$", max_length=128)
    description: str = ""
    parameters: dict[str, Any] = {"type": "object", "properties": {}}
    staff_id: str | None = None
    keywords: Words = []
    patterns: Words = []
    examples: Examples = []
    effect: Annotated[Effect, BeforeValidator(lambda value: str(value).lower())] | None = None
    domain: str = ""
    capabilities: Words = []
    default_args: dict[str, Any] = {}
    run: dict[str, Any] | None = None
    confirm: bool | None = None
    idempotent: bool = False
    alternatives: Words = []


class ComplexityForm(_Form):
    simple: Words = []
    complex: Words = []


class CatalogForm(_Form):
    include: Words = []
    tools: list[Any] = []
    amend: dict[str, dict[str, Any]] = {}
    mcp_servers: dict[str, Any] = {}
    examples: dict[str, Examples] = {}
    pools: dict[str, list[str]] = {}
    playbooks: list[Playbook] = []
    closing_steps: list[PlaybookStep] = []
    measures: dict[str, Measure] = {}
    # These four are the box's own. Deciding never looks at them.
    record_types: list[Any] = []
    units: list[Any] = []
    rules: list[Any] = []
    staff: list[Any] = []
    goals: Words = []
    unrelated: Words = []
    remarks: Words = []
    # These three are for `mtrouter train` alone.
    training: Words = []
    compounds: Words = []
    scenes: Words = []
    complexity: ComplexityForm = ComplexityForm()


class _ListedParameter(BaseModel):
    model_config = ConfigDict(extra="allow")
    name: str
    required: bool = False


def read_tool(entry: object, place: Place) -> tuple[ToolForm, Place]:
    """A tool in mtrouter's, MTClaw's, OpenAI's or the BossAgents registration form."""
    if not isinstance(entry, dict):
        raise place.error(f"expected a tool, but found {entry!r:.60}. Give it at least `name:` and `description:`.")
    if isinstance(entry.get("function"), dict):
        entry, place = {**entry, **entry["function"]}, place.at("function")
    fields = {}
    for key, value in entry.items():
        name = SYNONYMS.get(key, str(key))
        if name in ToolForm.model_fields:
            if value is not None:
                fields[name] = value
        # Other programs' keys are welcome, but a misspelt `effect` must not turn a write into a read.
        elif close := difflib.get_close_matches(name.lower(), ToolForm.model_fields, 1, cutoff=0.8):
            raise place.at(key).error(f"`{key}` is not known. Did you mean `{close[0]}`?")
    if declared_effect := _get_declared_effect(entry):
        fields.setdefault("effect", declared_effect)
    if isinstance(hints := entry.get("annotations"), dict) and hints.get("idempotentHint") is True:
        fields.setdefault("idempotent", True)
    if isinstance(fields.get("parameters"), list):
        fields["parameters"] = _schema_of(fields["parameters"], place.at("parameters"))
    return place.validate(ToolForm, fields), place


def _get_declared_effect(entry: dict[Any, Any]) -> Effect | None:
    """Return the effect that MCP's `annotations` or another format's key, such as `side_effect`, declares."""
    for key, value in entry.items():
        if _SIDE_EFFECT_KEY.fullmatch(_normalize_key(key)) and _normalize_key(value) not in _NO_SIDE_EFFECT:
            return "write"
        if _normalize_key(key) in ("readonly", "isreadonly") and value is False:
            return "write"
    hints = entry.get("annotations")
    if not (isinstance(hints, dict) and hints.keys() & {"readOnlyHint", "destructiveHint"}):
        return None
    return "read" if hints.get("readOnlyHint") is True and not hints.get("destructiveHint") else "write"


def _normalize_key(key: object) -> str:
    return re.sub(r"[\W_]", "", str(key).lower())


def _schema_of(listed: list[Any], place: Place) -> dict[str, Any]:
    parameters = [place.at(index).validate(_ListedParameter, entry) for index, entry in enumerate(listed)]
    return {
        "type": "object",
        "properties": {parameter.name: parameter.model_extra for parameter in parameters},
        "required": [parameter.name for parameter in parameters if parameter.required],
    }
