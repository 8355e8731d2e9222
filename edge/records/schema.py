"""Record types, as declared under `record_types` in a catalog."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ...router.catalog.forms import Words
from ...router.documents import Place, suggest
from ..config.schema import StrictModel

Row = dict[str, Any]
NAME_SUFFIX = ".name"  # appended to a reference field, it denotes the name of the referenced record
KEY_SEPARATOR = " | "
# A (Chinese, English) pair. A single string is used for both languages.
Label = Annotated[tuple[str, str], BeforeValidator(lambda value: (value, value) if isinstance(value, str) else value)]


class FieldType(StrictModel):
    kind: Literal["text", "code", "number", "date"] = "text"
    headers: Words = []  # accepted column headers; the first is the field's label
    refers: str | None = None
    name_headers: Words = []  # headers of a column that contains the name of the referenced record
    required: bool = False
    values: dict[str, Words] = {}  # maps a stored value to its accepted spellings; the first is the value's label


class RecordType(StrictModel):
    name: str = ""
    label: Label
    aliases: Words = []
    key: Words = Field(min_length=1)
    pools: Words = []  # the router's entity pools that include the names of these records
    head_final: bool = False  # the last part of a Chinese name is its head noun, as 硫酸 is in 浓硫酸
    replaces: Words = []  # an import replaces the stored rows that equal an imported row in these fields
    fields: dict[str, FieldType]

    @cached_property
    def is_named(self) -> bool:
        return len(self.key) == 1 and "name" in self.fields

    @cached_property
    def indexed_references(self) -> list[str]:
        """The reference fields that are stored in the indexed columns `link1` and `link2`."""
        return [name for name, field in self.fields.items() if field.refers][:2]

    @cached_property
    def default_headers(self) -> dict[str, str]:
        """The fields that an imported column can be mapped to, each with its default header."""
        value_headers = {name: field.headers[0] if field.headers else name for name, field in self.fields.items()}
        name_headers = {
            name + NAME_SUFFIX: field.name_headers[0] for name, field in self.fields.items() if field.name_headers
        }
        return value_headers | name_headers

    def get_key(self, row: Row) -> str:
        if len(self.key) == 1:
            return str(row.get(self.key[0], ""))
        return KEY_SEPARATOR.join(str(row.get(name, "")) for name in self.key)


class RecordTypeRegistry(dict[str, RecordType]):
    @classmethod
    def from_entries(cls, entries: list[tuple[Any, Place]]) -> "RecordTypeRegistry":
        """Validate catalog entries. An entry extends an earlier entry of the same name."""
        definitions: dict[str, dict[str, Any]] = {}
        locations: dict[str, Place] = {}
        for entry, location in entries:
            if not isinstance(entry, dict) or not isinstance(entry.get("fields", {}), dict):
                raise location.error("a record type must be a mapping with `name`, `key` and a mapping of `fields`.")
            name = str(entry.get("name"))
            base = definitions.get(name, {"label": name, "fields": {}})
            definitions[name] = base | entry | {"fields": base["fields"] | entry.get("fields", {})}
            locations[name] = location
        types = cls({name: locations[name].validate(RecordType, entry) for name, entry in definitions.items()})
        for name, location in locations.items():
            types._validate_type(types[name], location)
        return types

    def find(self, name: str) -> RecordType | None:
        types_by_alias = {
            alias.lower(): record_type
            for record_type in self.values()
            for alias in (*record_type.aliases, *record_type.label, record_type.name)
        }
        return self.get(name) or types_by_alias.get(name.lower())

    def _validate_type(self, record_type: RecordType, location: Place) -> None:
        for name in (record_type.name, *record_type.fields):
            if not name.isidentifier() or name.startswith("_"):
                raise location.error(
                    f"`{name}` is not a valid identifier in rules. Use letters, digits and _, starting with a letter."
                )
        for name in (*record_type.key, *record_type.replaces):
            if name not in record_type.fields:
                raise location.error(
                    f"`{name}` is not a field of `{record_type.name}`. {suggest(name, record_type.fields)}"
                )
        single_key_types: Mapping[str, RecordType] = {
            name: other for name, other in self.items() if len(other.key) == 1
        }
        for name, field in record_type.fields.items():
            if field.refers and field.refers not in single_key_types:
                raise location.at("fields", name).error(
                    f"`refers` must name a record type with a single-field key, not `{field.refers}`. "
                    f"{suggest(field.refers, single_key_types)}"
                )
