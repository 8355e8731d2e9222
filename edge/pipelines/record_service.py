"""Direct record operations for the CLI and the HTTP API: import, list, correct and undo."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...router.documents import suggest
from ...router.errors import RequestError
from ..core.errors import ConflictError, NotFoundError
from ..domain.run import generate_id
from ..records import changeset
from ..records.importer.cell_parsers import CellError, build_cell_parser
from ..records.importer.plan import build_import_plan
from ..records.schema import RecordType, RecordTypeRegistry, Row
from .messages import Translator
from .runners import PipelineDependencies, build_import_result


class RecordService:
    """All methods do blocking I/O."""

    def __init__(self, dependencies: PipelineDependencies, types: RecordTypeRegistry, caller: str) -> None:
        self._stores = dependencies.record_stores
        self._rule_registry = dependencies.rule_registry
        self._types = types
        self._caller = caller

    def import_file(
        self,
        file: Path,
        translator: Translator,
        *,
        kind: str | None,
        mapping: Mapping[str, str],
        replace: bool,
        preview: bool,
    ) -> Row:
        plan = build_import_plan(file, self._types, kind, mapping)
        store = self._stores.real_store
        begin_transaction = store.begin_read if preview else store.begin_write
        with begin_transaction(self._types) as transaction:
            changes = plan.build_changes(transaction, replace=replace)
            result = build_import_result(plan, changes, transaction, translator)
            change_count = len(changes)
            if preview or not change_count:
                return result
            change_id = generate_id()[:12]
            changes.commit(change_id, self._caller, f"import {file.name}")
        output = f"{result['tool_output']}\n{translator('changed', count=change_count, id=change_id)}"
        return result | {"tool_output": output, "change_id": change_id, "changed": change_count}

    def list_record_types(self) -> Row:
        with self._stores.begin_read(self._types) as transaction:
            types = [
                {
                    "name": name,
                    "label": record_type.label,
                    "count": transaction.count_rows(name),
                    "fields": record_type.default_headers,
                }
                for name, record_type in self._types.items()
            ]
            return {"sample": transaction.is_sample, "types": types}

    def list_records(self, type_name: str, offset: int, limit: int) -> Row:
        record_type = self._get_record_type(type_name)
        with self._stores.begin_read(self._types) as transaction:
            records = {record_type.get_key(row): row for row in transaction.get_page(record_type.name, offset, limit)}
            return {
                "sample": transaction.is_sample,
                "total": transaction.count_rows(record_type.name),
                "records": records,
            }

    def correct_record(self, type_name: str, key: str, fields: Mapping[str, Any]) -> tuple[changeset.Change, bool]:
        """Update one record, and return (change, is_sample). A value of None in `fields` clears that field."""
        record_type = self._get_record_type(type_name)
        with self._stores.get_active_store(self._types).begin_write(self._types) as transaction:
            before = transaction.find_by_keys(record_type.name, [key]).get(key)
            if before is None:
                raise NotFoundError(f"there is no {record_type.name} {key}")
            merged = before | {name: _parse_field_value(record_type, name, value) for name, value in fields.items()}
            after = {name: value for name, value in merged.items() if value is not None}
            lacks_required_field = any(
                field.required and name not in after for name, field in record_type.fields.items()
            )
            if record_type.get_key(after) != key or lacks_required_field:
                raise ConflictError("a correction can neither change a record's key nor empty a required field")
            changes = changeset.ChangeSet(transaction)
            changes.put(record_type.name, key, before, after)
            if changes:
                changes.commit(generate_id()[:12], self._caller, "correction")
            return changeset.Change(record_type.name, key, before, after), transaction.is_sample

    def list_changes(self, limit: int) -> list[Row]:
        with self._stores.begin_read(self._types) as transaction:
            return changeset.list_latest_changes(transaction, limit)

    def get_changes(self, change_id: str) -> list[changeset.Change]:
        with self._stores.begin_read(self._types) as transaction:
            return changeset.load_changes(transaction, change_id)

    def undo_change(self, change_id: str) -> int:
        """Return the number of reverted records. Each one counts as a correction of the rules that had repaired it."""
        with self._stores.get_active_store(self._types).begin_write(self._types) as transaction:
            reverted_changes = changeset.undo_changes(transaction, change_id, self._caller)
        if not transaction.is_sample:
            self._rule_registry.record_corrections(
                rule_id for change in reverted_changes for rule_id in set(change.rules)
            )
        return len(reverted_changes)

    def _get_record_type(self, name: str) -> RecordType:
        record_type = self._types.find(name)
        if record_type is None:
            raise NotFoundError(f"there is no record type `{name}`. {suggest(name, self._types)}")
        return record_type


def _parse_field_value(record_type: RecordType, name: str, value: Any) -> Any:
    if name not in record_type.fields:
        raise RequestError(f"{record_type.name} has no field `{name}`. {suggest(name, record_type.fields)}")
    if value is None:
        return None
    try:
        parse_cell = build_cell_parser(record_type.fields[name], [value], "", lambda row: "")
        return parse_cell(value)
    except CellError as error:
        raise RequestError(f"{name}: {error}") from None
