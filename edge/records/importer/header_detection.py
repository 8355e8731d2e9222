"""Detects a sheet's header row, its record type, and the field that each column contains."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ....router.documents import suggest
from ....router.errors import FileError
from ....router.language.text import clean
from ..schema import NAME_SUFFIX, RecordType, RecordTypeRegistry
from .cell_parsers import get_cell_text
from .readers import HEADER_SEARCH_ROWS, Cells, Sheet

_ANNOTATION = re.compile(r"\((.*?)\)|\[.*?\]")
_SCALE_FACTOR = re.compile(r"[千万亿]|000|thousand|million")


@dataclass
class SheetLayout:
    record_type: RecordType
    header_index: int
    columns: dict[str, int]  # field name -> column index


@lru_cache(maxsize=8192)
def _normalize_header(header: str) -> str:
    """Remove annotations and punctuation, such as those in `数量(吨)`, `*Part No.` and `part_no`."""
    return re.sub(r"[\W_]", "", _ANNOTATION.sub("", clean(header[:100]).clean))


def _build_header_map(record_type: RecordType) -> dict[str, tuple[int, str]]:
    """Map each normalized header to (rank, field name). If two columns match one field, the lower rank is used."""
    header_map: dict[str, tuple[int, str]] = {}
    for name, field in record_type.fields.items():
        for target, headers in ((name + NAME_SUFFIX, field.name_headers), (name, [*field.headers, name])):
            for rank, header in enumerate(headers):
                header_map.setdefault(_normalize_header(header), (rank, target))
    return header_map


class HeaderDetector:
    def __init__(self, types: RecordTypeRegistry, overrides: Mapping[str, str]) -> None:
        """`overrides` is the user's mapping from headers to field names."""
        self._types = types
        self._overrides = {_normalize_header(header): (-1, field) for header, field in overrides.items()}
        self._header_maps = {name: _build_header_map(record_type) for name, record_type in types.items()}
        self._known_headers = set(self._overrides).union(*self._header_maps.values())

    def count_known_headers(self, cells: Cells) -> int:
        return sum(_normalize_header(get_cell_text(cell)) in self._known_headers for cell in cells)

    def detect_layout(self, sheet: Sheet, location: str, requested_type: RecordType | None) -> SheetLayout:
        top_rows = sheet.rows[:HEADER_SEARCH_ROWS]
        header_index = max(range(len(top_rows)), key=lambda index: self.count_known_headers(top_rows[index]))
        header_location = f"{location}:{header_index + 1}"
        headers = [_normalize_header(get_cell_text(cell)) for cell in top_rows[header_index]]
        layouts = [
            SheetLayout(record_type, header_index, self._map_columns(record_type, headers))
            for record_type in ([requested_type] if requested_type else self._types.values())
        ]
        title_cells = [get_cell_text(cell) for row in top_rows[:header_index] for cell in row]
        title = clean(" ".join([location, *title_cells])).clean

        def score_layout(layout: SheetLayout) -> tuple[bool, int, bool]:
            labels = (*layout.record_type.label, *layout.record_type.aliases, layout.record_type.name)
            is_in_title = any(clean(label).clean in title for label in labels)
            return not _find_missing_fields(layout), len(layout.columns), is_in_title

        best, *others = sorted(layouts, key=score_layout, reverse=True)
        if len(best.columns) < 2 and not requested_type:
            raise FileError(
                f"{location}: none of the first {HEADER_SEARCH_ROWS} rows contains known headers. "
                "Specify the record type, and map the columns."
            )
        # A type that matches more columns but lacks a required one indicates an invalid file of that type, and not a
        # valid file of another type.
        widest = max(layouts, key=lambda layout: len(layout.columns))
        if missing_fields := _find_missing_fields(widest if len(widest.columns) > len(best.columns) + 1 else best):
            record_type = (widest if _find_missing_fields(widest) == missing_fields else best).record_type
            expected_headers = " or ".join([*record_type.fields[missing_fields[0]].headers[:2], missing_fields[0]])
            raise FileError(
                f"{header_location}: the record type {record_type.name} needs a column {expected_headers}. "
                "Rename a column, or map it."
            )
        if tied_types := [layout.record_type.name for layout in others if score_layout(layout) == score_layout(best)]:
            type_names = " or ".join([best.record_type.name, *tied_types])
            raise FileError(f"{location}: the record type is ambiguous ({type_names}). Specify the type.")
        self._validate_layout(best, top_rows[header_index], headers, header_location)
        return best

    def _map_columns(self, record_type: RecordType, headers: list[str]) -> dict[str, int]:
        header_map = self._header_maps[record_type.name] | {
            header: (rank, field)
            for header, (rank, field) in self._overrides.items()
            if field.removesuffix(NAME_SUFFIX) in record_type.fields
        }
        matches = sorted((*header_map[header], column) for column, header in enumerate(headers) if header in header_map)
        columns: dict[str, int] = {}
        for _, field, column in matches:
            columns.setdefault(field, column)
        return dict(sorted(columns.items(), key=lambda item: item[1]))

    def _validate_layout(self, layout: SheetLayout, header_cells: Cells, headers: list[str], location: str) -> None:
        record_type = layout.record_type
        for header, (_, field) in self._overrides.items():
            if header in headers and field not in layout.columns:
                raise FileError(
                    f"{location}: {record_type.name} has no field {field}. {suggest(field, record_type.fields)}"
                )
        for field, column in layout.columns.items():
            cell = header_cells[column]
            if headers.count(headers[column]) > 1:
                raise FileError(
                    f"{location}: two columns have the header {cell}. Rename the one that is not the field {field}."
                )
            annotations = "".join(_ANNOTATION.findall(clean(get_cell_text(cell)).clean))
            if _SCALE_FACTOR.search(re.sub("千[克瓦米]", "", annotations)):
                raise FileError(f"{location}: {cell} is in thousands or more. Convert the column to unscaled values.")


def _find_missing_fields(layout: SheetLayout) -> list[str]:
    record_type = layout.record_type
    mapped_fields = {field.removesuffix(NAME_SUFFIX) for field in layout.columns}
    if record_type.is_named and "name" in mapped_fields:
        mapped_fields.update(record_type.key)
    return [name for name, field in record_type.fields.items() if field.required and name not in mapped_fields]
