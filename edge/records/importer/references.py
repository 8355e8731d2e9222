"""Resolves the key of each imported row and the keys of the records that it references, from codes, names or both."""

from ....router.language.text import clean
from ..changeset import ChangeSet
from ..schema import NAME_SUFFIX, RecordType, Row
from ..store import RecordTransaction


class UnresolvedReferenceError(ValueError):
    pass


class ReferenceResolver:
    """Creates a stub for a referenced record that does not exist, such as a part that only a stock list names."""

    def __init__(self, transaction: RecordTransaction, changes: ChangeSet) -> None:
        self._transaction = transaction
        self._changes = changes
        self._keys_by_name: dict[str, dict[str, list[str]]] = {}  # type name -> name in this file -> keys
        self._padded_keys: dict[str, dict[str, str]] = {}  # type name -> key without leading zeros -> stored key

    def resolve_rows(
        self, record_type: RecordType, rows: dict[int, Row], errors: list[tuple[int, str]]
    ) -> dict[int, Row]:
        """Return the resolved rows by row number. Append a (row number, message) to `errors` for each other row."""
        references = {
            name: self._transaction.types[field.refers] for name, field in record_type.fields.items() if field.refers
        }
        required_fields = [name for name, field in record_type.fields.items() if field.required]
        # The `unit` of a row describes the last referenced record whose type has a unit.
        unit_reference = next((name for name, target in reversed(references.items()) if "unit" in target.fields), None)
        resolved_rows = {}
        stubs_by_type: dict[str, dict[str, Row]] = {target.name: {} for target in references.values()}
        key_field = record_type.key[0]
        for row_number, source_row in rows.items():
            row = dict(source_row)
            try:
                if record_type.is_named and (
                    key := self._resolve_key(record_type, row.get(key_field), row.get("name"))
                ):
                    row[key_field] = key
                for field_name, target in references.items():
                    target_name = row.pop(field_name + NAME_SUFFIX, None)
                    if key := self._resolve_key(target, row.get(field_name), target_name):
                        row[field_name] = key
                        stub_values = {
                            target.key[0]: key,
                            "name": target_name,
                            "unit": row.get("unit") if field_name == unit_reference else None,
                        }
                        stubs_by_type[target.name].setdefault(key, {}).update(
                            {name: value for name, value in stub_values.items() if value and name in target.fields}
                        )
                for field_name in required_fields:
                    if field_name not in row:
                        headers = [*record_type.fields[field_name].headers[:1], field_name]
                        raise UnresolvedReferenceError(f"it has no {' or '.join(headers)}")
                resolved_rows[row_number] = row
            except UnresolvedReferenceError as error:
                errors.append((row_number, str(error)))
        if record_type.is_named:
            self._replace_name_keys(record_type, list(resolved_rows.values()))
        for type_name, stubs in stubs_by_type.items():
            self._merge_stubs(type_name, stubs)
        return resolved_rows

    def _merge_stubs(self, type_name: str, stubs: dict[str, Row]) -> None:
        existing_rows = self._changes.get_current_rows(type_name, list(stubs))
        new_rows = [stub for key, stub in stubs.items() if key not in existing_rows]
        self._replace_name_keys(self._transaction.types[type_name], new_rows)
        existing_rows = self._changes.get_current_rows(type_name, list(stubs))
        new_rows = [stub for key, stub in stubs.items() if key not in existing_rows]
        # An existing record gains only a missing name, never the unit: its cost may be for a different unit.
        newly_named_rows = [
            row | {"name": stubs[key]["name"]}
            for key, row in existing_rows.items()
            if "name" not in row and "name" in stubs[key]
        ]
        self._changes.merge(type_name, [*newly_named_rows, *new_rows])

    def _resolve_key(self, record_type: RecordType, code: str | None, name: str | None) -> str | None:
        keys_by_name = self._keys_by_name.setdefault(record_type.name, {})
        if code:
            if code.isdigit() and (padded_key := self._get_padded_keys(record_type).get(code)):
                raise UnresolvedReferenceError(
                    f"{code} is stored as {padded_key}. Excel has dropped its zeros: export the column as text"
                )
            if name and code not in keys_by_name.setdefault(name, []):
                keys_by_name[name].append(code)
            return code
        if not name:
            return None
        if name not in keys_by_name:
            keys_by_name[name] = self._transaction.get_name_index(record_type.name).find_exact_keys(
                clean(name).key
            ) or [name]
        keys = keys_by_name[name]
        if len(keys) > 1:
            raise UnresolvedReferenceError(
                f"the name “{name}” is ambiguous: it matches {' and '.join(keys[:3])}. Add a column with the code"
            )
        return keys[0]

    def _get_padded_keys(self, record_type: RecordType) -> dict[str, str]:
        if record_type.name not in self._padded_keys:
            keys = set(map(record_type.get_key, self._transaction.list_rows(record_type.name)))
            self._padded_keys[record_type.name] = {key.lstrip("0"): key for key in keys if key.lstrip("0") not in keys}
        return self._padded_keys[record_type.name]

    def _replace_name_keys(self, record_type: RecordType, rows: list[Row]) -> None:
        """If `rows` has a code for a record whose key was its name, change that key and every reference to it."""
        key_field = record_type.key[0]
        codes = {row["name"]: row[key_field] for row in rows if row.get("name") not in (None, row[key_field])}
        name_keyed_rows = self._changes.get_current_rows(record_type.name, list(codes))
        new_keys = {name: codes[name] for name, row in name_keyed_rows.items() if row.get("name") == name}
        if not new_keys:
            return
        for old_key, new_key in new_keys.items():
            self._changes.put(record_type.name, old_key, name_keyed_rows[old_key], None)
            self._changes.merge(record_type.name, [name_keyed_rows[old_key] | {key_field: new_key}])
        for referring_type in self._transaction.types.values():
            field_names = [name for name, field in referring_type.fields.items() if field.refers == record_type.name]
            referring_keys = {
                referring_type.get_key(row)
                for name in field_names
                for row in self._transaction.find_by_field(referring_type.name, name, list(new_keys))
            }
            for key, row in self._changes.get_current_rows(referring_type.name, sorted(referring_keys)).items():
                updates = {name: new_keys[row[name]] for name in field_names if row.get(name) in new_keys}
                self._changes.put(referring_type.name, key, row, None)
                self._changes.merge(referring_type.name, [row | updates])
