"""Reads CSV and Excel files as rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....router.errors import FileError

MAX_FILE_BYTES = 100 * 2**20
MAX_UNCOMPRESSED_BYTES = 500 * 2**20
MAX_CELLS = 20_000_000
HEADER_SEARCH_ROWS = 30
ENCODINGS = ["utf_8", "gb18030", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
Cells = list[Any]


@dataclass
class Sheet:
    name: str
    rows: list[Cells]
    separator: str = ""
    # Returns the Excel number format of the cell at a zero-based row and column.
    get_number_format: Callable[[int, int], str] = lambda row, column: ""


def read_sheets(file: Path, count_known_headers: Callable[[Cells], int]) -> list[Sheet]:
    """`count_known_headers` returns how many cells of a row are headers of any record type."""
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise FileError(f"{file.name}: larger than {MAX_FILE_BYTES // 2**20} MB. Split it.")
        content = file.read_bytes()
    except OSError as error:
        raise FileError(f"{file.name}: {error.strerror}. Check the path.") from None
    # ERP systems export tab-separated text as ".xls", so the format is detected from the content.
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _read_workbook(file.name, content)
    return [_read_csv(file.name, content, count_known_headers)]


def _read_csv(name: str, content: bytes, count_known_headers: Callable[[Cells], int]) -> Sheet:
    import charset_normalizer

    decoded = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=0.5).best()
    text = str(decoded or "").removeprefix("\ufeff").removesuffix("\x1a")
    if decoded is None or "\0" in text or text.lstrip().startswith("<"):
        raise FileError(f"{name}: not a CSV file in UTF-8 or GBK, nor a workbook. Save it from Excel as .xlsx.")
    top_lines = text[:100_000].splitlines()[:HEADER_SEARCH_ROWS]

    def score_separator(separator: str) -> int:
        return max((count_known_headers(line.replace('"', "").split(separator)) for line in top_lines), default=0)

    separator = max(",\t;|，", key=score_separator)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        if "field limit" in str(error):
            raise FileError(
                f"{name}:{reader.line_num}: a cell has more than {csv.field_size_limit():,} characters. "
                "Shorten it, or close the quote that opens it."
            ) from None
        raise FileError(f"{name}:{reader.line_num}: not valid CSV ({error}). Check its quotes.") from None
    if rows and rows[-1] and "\n" in rows[-1][-1].strip() and text.count('"') % 2:
        raise FileError(
            f"{name}:{len(rows)}: a quoted cell is not terminated before the end of the file. Close the quote."
        )
    return Sheet("", rows, separator)


def _read_workbook(name: str, content: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        is_zip = content.startswith(b"PK")
        sheets = []
        if is_zip and _get_uncompressed_size(content) > MAX_UNCOMPRESSED_BYTES:
            raise FileError(f"{name}: the uncompressed size exceeds {MAX_UNCOMPRESSED_BYTES // 2**20} MB. Split it.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for title in (entry.name for entry in workbook.sheets_metadata if entry.visible == SheetVisibleEnum.Visible):
            if is_zip and _count_declared_cells(content) > MAX_CELLS:
                raise FileError(
                    f"{name}: a sheet spans more than {MAX_CELLS:,} cells. Delete the empty rows and columns."
                )
            sheet = workbook.get_sheet_by_name(title)
            rows: list[Cells] = sheet.to_python(skip_empty_area=False)
            # Copy a vertically merged cell, such as the product of a BOM, to every row that it spans.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
            sheets.append(
                Sheet(title, rows, "", _build_format_getter(content, title) if is_zip else lambda row, column: "")
            )
        return sheets
    except (CalamineError, zipfile.BadZipFile) as error:
        raise FileError(
            f"{name}: not a workbook that can be read ({error}). Save it again, with no password."
        ) from None


def _get_uncompressed_size(content: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(member.file_size for member in archive.infolist())


def _count_declared_cells(content: bytes) -> int:
    """Return the largest cell count that a sheet declares. The reader allocates every cell, even an empty one."""
    max_cell_count = 0
    with zipfile.ZipFile(io.BytesIO(content)) as workbook:
        for member in (name for name in workbook.namelist() if name.startswith("xl/worksheets/s")):
            if dimension := re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)', workbook.open(member).read(4000)):
                column_count = sum(
                    (letter - 64) * 26**position for position, letter in enumerate(reversed(dimension[1]))
                )
                max_cell_count = max(max_cell_count, column_count * int(dimension[2]))
    return max_cell_count


def _build_format_getter(content: bytes, title: str) -> Callable[[int, int], str]:
    def get_number_format(row: int, column: int) -> str:
        import openpyxl

        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
        return str(workbook[title].cell(row + 1, column + 1).number_format)

    return get_number_format
