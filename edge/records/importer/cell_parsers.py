"""Parses the cells of a column. An ambiguous format is inferred from the other cells, or reported as an error."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any

from ..schema import FieldType

EXCEL_EPOCH = date(1899, 12, 30)
_BLANK_VALUES = {"", "-", "--", "—", "/", "n/a", "na", "#n/a", "null", "none", "nan", "无"}
_ESCAPED_TEXT = re.compile(r"""="(.*)"|'(\d.*)""")
_NUMBER_DECORATION = re.compile(r"^(?:[¥$€£]|rmb|cny|usd)|(?:元|%|€|rmb|cny)$|[ '’]", re.IGNORECASE)
_NUMBER_BY_DECIMAL_MARK = {
    ".": re.compile(r"[-+]?(?:\d+|\d{1,3}(?:,\d{3})+|(?=\.))(?:\.\d*)?(?:e[-+]?\d{1,2})?"),
    ",": re.compile(r"[-+]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"),
}
_TIME = r"(?:[ t]+(?:[上下]午 ?)?\d{1,2}:\d\d.*)?"
# Excel's long date formats add the day of the week, before or after the date.
_WEEKDAY = re.compile(
    r"[ ,]*\(?(?:(?:星期|周|礼拜)[一二三四五六日天]"
    r"|\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs|ur)?(?:day)?\b\.?)\)?,?"
)
_YEAR_FIRST = re.compile(rf"(\d{{4}}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?{_TIME}|(\d{{4}})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}){_TIME}")


class CellError(ValueError):
    """A cell cannot be parsed. The message states the cause."""


def get_cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        text = cell.strip().replace("\0", "")
        # Exporters write ="007" or '007 so that Excel preserves leading zeros.
        escaped = text[:1] in "='" and _ESCAPED_TEXT.fullmatch(text)
        return (escaped[1] or escaped[2] or "") if escaped else text
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def parse_text(cell: Any) -> str | None:
    return get_cell_text(cell) or None


def build_cell_parser(
    field: FieldType, cells: list[Any], separator: str, get_number_format: Callable[[int], str]
) -> Callable[[Any], Any]:
    """Return a parser for the column `cells`, which returns None for a blank cell.

    `separator` is the CSV delimiter. `get_number_format` returns the Excel number format for an index into `cells`.
    """
    parse_value: Callable[[Any], Any]
    if field.kind == "number":
        parse_value = _build_number_parser(cells, separator)
    elif field.kind == "date":
        parse_value = _build_date_parser(cells)
    elif field.kind == "code" or field.refers:
        numeric_index = next((index for index, cell in enumerate(cells) if isinstance(cell, int | float)), None)
        number_format = "" if numeric_index is None else get_number_format(numeric_index)
        width = 0 if number_format.strip("0") else len(number_format)  # a format such as 00000 pads with zeros
        return lambda cell: _parse_code(cell, width)
    else:
        values_by_spelling = {
            spelling.lower(): value for value, spellings in field.values.items() for spelling in (value, *spellings)
        }
        if not values_by_spelling:
            return parse_text
        return lambda cell: values_by_spelling.get((text := get_cell_text(cell)).lower(), text) or None
    return cache(
        lambda cell: None if isinstance(cell, str) and _normalize_cell(cell) in _BLANK_VALUES else parse_value(cell)
    )


def _normalize_cell(cell: str) -> str:
    return unicodedata.normalize("NFKC", get_cell_text(cell)).lower().replace("−", "-")


def _parse_code(cell: Any, width: int) -> str | None:
    text = get_cell_text(cell)
    if isinstance(cell, date):
        raise CellError("Excel has converted the code to a date. Format the column as text, and export it again")
    if (isinstance(cell, float) and cell >= 1e15) or ("+" in text and re.fullmatch(r"\d(?:[.,]\d+)?[eE]\+\d+", text)):
        raise CellError("Excel has rounded it. Format the column as text, and export it again")
    return (text if isinstance(cell, str) else text.zfill(width)) or None


def _build_number_parser(cells: list[Any], separator: str) -> Callable[[Any], float]:
    texts = [
        _NUMBER_DECORATION.sub("", _normalize_cell(cell)).strip("()") for cell in set(cells) if isinstance(cell, str)
    ]
    possible_marks = [
        {mark for mark, pattern in _NUMBER_BY_DECIMAL_MARK.items() if pattern.fullmatch(text)} for text in texts
    ]
    unambiguous_marks = {mark for marks in possible_marks if len(marks) == 1 for mark in marks}
    decimal_mark: str | None
    if "." in unambiguous_marks:
        decimal_mark = "."
    elif unambiguous_marks:
        decimal_mark = ","
    elif separator == ";":
        decimal_mark = None  # semicolon-separated files often use a decimal comma, so "1,234" is ambiguous
    else:
        decimal_mark = "."

    def parse_number(cell: Any) -> float:
        if isinstance(cell, str):
            text = _NUMBER_DECORATION.sub("", _normalize_cell(cell))
            text = f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text
            if not (_NUMBER_BY_DECIMAL_MARK[decimal_mark or "."].fullmatch(text) and any(map(str.isdigit, text))):
                if len(unambiguous_marks) > 1:
                    raise CellError("it is no number in the format that the rest of the column uses")
                raise CellError("it is no number")
            if decimal_mark is None and ("," in text or (_NUMBER_BY_DECIMAL_MARK[","].fullmatch(text) and "." in text)):
                raise CellError(
                    "the separator may be for decimals or for thousands. Add a decimal digit, or remove the separator"
                )
            cell = float(text.replace(".", "").replace(",", ".") if decimal_mark == "," else text.replace(",", ""))
        if isinstance(cell, bool) or not isinstance(cell, int | float) or not math.isfinite(cell):
            raise CellError("it is no number")
        return int(cell) if cell == int(cell) else cell

    return parse_number


def _normalize_date(cell: Any) -> str:
    return _WEEKDAY.sub("", _normalize_cell(get_cell_text(cell))).strip()


def _build_date_parser(cells: list[Any]) -> Callable[[Any], str]:
    year_last_matches = [
        match for cell in set(cells) if isinstance(cell, str) and (match := _YEAR_LAST.fullmatch(_normalize_date(cell)))
    ]
    is_day_first = any(int(match[1]) > 12 for match in year_last_matches)
    is_month_first = any(int(match[2]) > 12 for match in year_last_matches)

    def parse_date(cell: Any) -> date:
        if isinstance(cell, date):
            return cell.date() if isinstance(cell, datetime) else cell
        text = _normalize_date(cell)
        if match := _YEAR_FIRST.fullmatch(text):
            return date(*map(int, filter(None, match.groups())))
        if match := _YEAR_LAST.fullmatch(text):
            first, second, year = map(int, match.groups())
            if is_day_first == is_month_first and first != second:
                raise CellError("either its day or its month could come first. Write it as 2024-01-31")
            return date(year, second, first) if is_day_first else date(year, first, second)
        if re.fullmatch(r"[2-7]\d{4}(?:\.\d+)?", text):
            return EXCEL_EPOCH + timedelta(int(float(text)))
        if not (re.search("[a-z]{3}", text) and len(re.findall(r"\d+", text)) >= 2):
            raise CellError("it is not a date, or its year is ambiguous. Write it as 2024-01-31")
        from dateutil.parser import parse

        return parse(text, dayfirst=True, default=datetime(1, 1, 1)).date()

    def parse_iso_date(cell: Any) -> str:
        try:
            if (day := parse_date(cell)).year < 1900:
                raise ValueError
        except CellError:
            raise
        except (ValueError, OverflowError):
            raise CellError("there is no such date") from None
        return day.isoformat()

    return parse_iso_date
