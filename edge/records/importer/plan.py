"""Converts a file to a change set. An import is atomic and idempotent."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ....router.documents import suggest
from ....router.errors import FileError
from ..changeset import Change, ChangeSet
from ..schema import NAME_SUFFIX, RecordType, RecordTypeRegistry, Row
from ..store import RecordTransaction
from .cell_parsers import CellError, build_cell_parser, get_cell_text, parse_text
from .header_detection import HeaderDetector, SheetLayout
from .readers import HEADER_SEARCH_ROWS, Sheet, read_sheets
from .references import ReferenceResolver

MAX_REPORTED_ROWS = 20
_TOTAL_LABELS = {"合计", "总计", "小计", "总合计", "total", "totals", "subtotal", "grand total", "sum"}


@dataclass
class ImportedSheet:
    """The parsed records of one sheet."""

    location: str
    record_type: RecordType
    mapping: dict[str, str]  # header -> field name
    unmapped_headers: list[str]  # these columns are imported as text under their headers
    rows: dict[int, Row] = field(default_factory=dict)  # by row number
    skipped_rows: list[int] = field(default_factory=list)  # totals, footers and repeated headers
    errors: list[tuple[int, str]] = field(default_factory=list)  # (row number, message)


@dataclass
class ImportPlan:
    sheets: list[ImportedSheet]
    skipped_sheets: list[str]

    def build_changes(self, transaction: RecordTransaction, *, replace: bool = False) -> ChangeSet:
        """With `replace`, stored records of the imported types are removed unless the file contains them."""
        changes = ChangeSet(transaction)
        resolver = ReferenceResolver(transaction, changes)
        rows_by_type: dict[str, dict[str, Row]] = {}
        # Referenced types come first, so that references by name resolve to their records.
        for sheet in sorted(self.sheets, key=lambda sheet: len(sheet.record_type.indexed_references)):
            record_type = sheet.record_type
            rows = resolver.resolve_rows(record_type, sheet.rows, sheet.errors)
            rows_by_key = rows_by_type.setdefault(record_type.name, {})
            for row_number, row in rows.items():
                key = record_type.get_key(row)
                first_row = rows_by_key.setdefault(key, row)
                if first_row != row or (first_row is not row and record_type.replaces):
                    message = f"{key} is in an earlier row too. Merge the two rows, or give them different keys"
                    sheet.errors.append((row_number, message))
            changes.merge(record_type.name, list(rows.values()))
        _raise_row_errors(self.sheets)
        for type_name, rows_by_key in rows_by_type.items():
            _remove_replaced_rows(transaction, changes, transaction.types[type_name], rows_by_key, replace_all=replace)
        return changes

    def build_preview(self, changes: ChangeSet) -> Row:
        counts = Counter((change.type, _classify_change(change)) for change in changes)
        counts_by_type: dict[str, dict[str, int]] = {}
        for (type_name, operation), count in counts.items():
            counts_by_type.setdefault(type_name, {})[operation] = count
        summaries = [
            {
                "sheet": sheet.location,
                "type": sheet.record_type.name,
                "rows": len(sheet.rows),
                "mapping": sheet.mapping,
                "kept_as_they_are": sheet.unmapped_headers,
                "skipped_rows": sheet.skipped_rows[:MAX_REPORTED_ROWS],
            }
            for sheet in self.sheets
        ]
        return {"sheets": summaries, "skipped_sheets": self.skipped_sheets, "changes": counts_by_type}


def build_import_plan(
    file: Path, types: RecordTypeRegistry, type_name: str | None = None, mapping: Mapping[str, str] | None = None
) -> ImportPlan:
    """Parse `file`. If any rows are invalid, raise a FileError that lists their row numbers."""
    if not types:
        raise FileError("the catalog has no `record_types`. Add some, or `include: factory`.")
    requested_type = types.find(type_name) if type_name else None
    if type_name and requested_type is None:
        raise FileError(f"there is no record type `{type_name}`. {suggest(type_name, types)}")
    detector = HeaderDetector(types, mapping or {})
    sheets = [
        sheet
        for sheet in read_sheets(file, detector.count_known_headers)
        if any(any(map(get_cell_text, row)) for row in sheet.rows)
    ]
    imported_sheets = []
    skipped_sheets = []
    for sheet in sheets:
        location = f"{file.name}[{sheet.name}]" if len(sheets) > 1 else file.name
        if len(sheets) > 1 and max(map(detector.count_known_headers, sheet.rows[:HEADER_SEARCH_ROWS])) < 2:
            skipped_sheets.append(sheet.name)
        else:
            layout = detector.detect_layout(sheet, location, requested_type)
            imported_sheets.append(_parse_sheet(sheet, layout, location))
    _raise_row_errors(imported_sheets)
    if not any(imported.rows for imported in imported_sheets):
        raise FileError(f"{file.name}: the file contains no records under a row of known headers.")
    return ImportPlan(imported_sheets, skipped_sheets)


def _classify_change(change: Change) -> str:
    if not change.before:
        return "added"
    return "updated" if change.after else "removed"


def _parse_sheet(sheet: Sheet, layout: SheetLayout, location: str) -> ImportedSheet:
    headers = list(map(get_cell_text, sheet.rows[layout.header_index]))
    fields = layout.record_type.fields
    unmapped_columns = {
        header: column for column, header in enumerate(headers) if header and column not in layout.columns.values()
    }
    unmapped_columns = {
        f"{header} ({column + 1})" if header in fields else header: column
        for header, column in unmapped_columns.items()
    }
    mapping = {headers[column]: name for name, column in layout.columns.items()}
    imported = ImportedSheet(location, layout.record_type, mapping, list(unmapped_columns))
    data_rows = _extract_data_rows(sheet, layout, headers, imported)
    row_numbers = list(data_rows)
    imported.rows = {row_number: {} for row_number in row_numbers}
    for name, column in (layout.columns | unmapped_columns).items():
        cells = [row[column] for row in data_rows.values()]
        field_type = fields.get(name.removesuffix(NAME_SUFFIX))

        def get_number_format(index: int, column: int = column) -> str:
            return sheet.get_number_format(row_numbers[index] - 1, column)

        parse_cell = (
            build_cell_parser(field_type, cells, sheet.separator, get_number_format) if field_type else parse_text
        )
        for (row_number, row), cell in zip(imported.rows.items(), cells, strict=True):
            try:
                if (value := parse_cell(cell)) is not None:
                    row[name] = value
            except CellError as error:
                row[name] = None
                imported.errors.append((row_number, f"{headers[column]} is “{get_cell_text(cell):.40}”: {error}"))
    return imported


def _extract_data_rows(
    sheet: Sheet, layout: SheetLayout, headers: list[str], imported: ImportedSheet
) -> dict[int, list[object]]:
    """Return the cells of each data row by row number. Record skipped and invalid rows in `imported`."""
    data_rows = {}
    width = len(headers)
    for row_number, cells in enumerate(sheet.rows[layout.header_index + 1 :], layout.header_index + 2):
        texts = [text for cell in cells if (text := get_cell_text(cell))]
        if not texts:
            continue
        label = texts[0].lower().rstrip(":：").replace(" 计", "计")
        # For example, the footer "制表人: 张三".
        is_note = len(layout.columns) > 1 and all(":" in text or "：" in text or text[0] == "#" for text in texts)
        if label in _TOTAL_LABELS or is_note or texts == list(filter(None, headers)):
            imported.skipped_rows.append(row_number)
        elif any(map(get_cell_text, cells[width:])):
            message = "the row has more cells than the header. Quote any value that contains the separator"
            imported.errors.append((row_number, message))
        else:
            data_rows[row_number] = cells + [""] * (width - len(cells))
    return data_rows


def _remove_replaced_rows(
    transaction: RecordTransaction,
    changes: ChangeSet,
    record_type: RecordType,
    imported_rows: dict[str, Row],
    *,
    replace_all: bool,
) -> None:
    if not (replace_all or record_type.replaces):
        return
    scopes = {tuple(map(row.get, record_type.replaces)) for row in imported_rows.values()}
    if replace_all:
        stored_rows = transaction.list_rows(record_type.name)
    else:
        stored_rows = transaction.find_by_field(
            record_type.name, record_type.replaces[0], [str(scope[0]) for scope in scopes]
        )
    for row in stored_rows:
        key = record_type.get_key(row)
        if key not in imported_rows and (replace_all or tuple(map(row.get, record_type.replaces)) in scopes):
            changes.put(record_type.name, key, row, None)


def _raise_row_errors(sheets: list[ImportedSheet]) -> None:
    errors = [
        f"{sheet.location}:{row_number}: {message}." for sheet in sheets for row_number, message in sorted(sheet.errors)
    ]
    if not errors:
        return
    lines = ["nothing was imported, because some rows are invalid.", *errors[:MAX_REPORTED_ROWS]]
    if len(errors) > MAX_REPORTED_ROWS:
        lines.append(f"And {len(errors) - MAX_REPORTED_ROWS:,} more.")
    raise FileError("\n".join(lines))
