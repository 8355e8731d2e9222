"""Renders a report as HTML, Markdown or xlsx. Strings are always output as text, never as markup or formulas."""

import io
import re
import time
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ValidationError

from ..config.schema import ResolvedSettings
from ..domain.result import extract_result_message
from ..tools.protocol import Result
from .charts import MAX_BARS, compute_chart_points, compute_scatter_plot

if TYPE_CHECKING:
    from jinja2 import Template

Format = Literal["html", "markdown", "xlsx"]
FILE_SUFFIXES = {"html": ".html", "markdown": ".md", "xlsx": ".xlsx"}
_SAMPLE_NOTICE_ZH = "【示例数据】这不是贵厂的记录。"
_SAMPLE_NOTICE_EN = "[Sample data] These are not your plant's records."
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_{}\[\]<>#|~&!$:@]|^[-+=]|(?<=\d)[.)](?= )|(?<=www)\.")
_MAX_SHEET_NAME_LENGTH = 31  # Excel's limit


class Chart(BaseModel):
    kind: Literal["bar", "line", "scatter"]
    label: int  # a column index; for a scatter chart, the numeric column of the x axis
    value: int
    series: int | None = None  # for a scatter chart, the index of the column that names each row's series
    bars: int = MAX_BARS


class ReportTable(BaseModel):
    title: str = ""
    columns: list[str]
    rows: list[list[str | int | float | None]]
    total: int = 0
    chart: Chart | None = None
    folded: bool = False  # in HTML, the rows are collapsed until the user clicks


@dataclass
class Report:
    title: str
    sections: list[Result]
    chinese: bool

    @classmethod
    def from_results(cls, title: str, results: list[Result], *, chinese: bool) -> "Report":
        """Each tool result becomes one section. A result that is itself a report contributes all of its sections."""
        sections = [section for result in results for section in _get_list_items(result, "sections", dict) or [result]]
        return cls(title, list(map(_build_section, sections)), chinese)

    @property
    def is_sample(self) -> bool:
        return any(section["sample"] for section in self.sections)

    def render(self, report_format: str) -> bytes:
        notice = ""
        if self.is_sample:
            notice = _SAMPLE_NOTICE_ZH if self.chinese else _SAMPLE_NOTICE_EN
        if report_format == "html":
            return _render_html(self, notice).encode()
        if report_format == "markdown":
            return _render_markdown(self, notice).encode()
        return _render_xlsx(self, notice)


def save_report(report: Report, report_format: str, settings: ResolvedSettings, run_id: str) -> Result:
    directory = settings.data_dir / "reports"
    directory.mkdir(exist_ok=True)
    file = (
        directory / f"{datetime.now(settings.effective_timezone):%Y-%m-%d}-{run_id[:12]}{FILE_SUFFIXES[report_format]}"
    )
    file.write_bytes(report.render(report_format))
    return {"file": str(file), "url": f"/v1/runs/{run_id}/report?format={report_format}"}


def delete_expired_reports(settings: ResolvedSettings, max_age_seconds: float) -> None:
    for file in settings.data_dir.glob("reports/????-??-??-*"):
        if file.stat().st_mtime < time.time() - max_age_seconds:
            file.unlink(missing_ok=True)


def _get_list_items(result: Result, key: str, item_type: type) -> list[Any]:
    """Return the items of `result[key]` that are of `item_type`. A tool can return any JSON, so nothing is assumed."""
    items = result.get(key)
    if not isinstance(items, list):
        return []
    return [item for item in items if isinstance(item, item_type)]


def _build_section(result: Result) -> Result:
    """Normalize a tool result. Malformed tables are dropped, as are charts with a column index out of range."""
    tables = []
    for raw_table in _get_list_items(result, "tables", dict):
        try:
            table = ReportTable.model_validate(raw_table)
        except ValidationError:
            continue
        column_count = len(table.columns)
        if all(len(row) == column_count for row in table.rows):
            chart = table.chart
            has_valid_chart = chart and {chart.label, chart.value, chart.series or 0} <= set(range(column_count))
            tables.append(table.model_dump(exclude=None if has_valid_chart else {"chart"}))
    text = extract_result_message(result) or "\n".join(
        f"{name}: {value}" for name, value in result.items() if name != "tables"
    )
    return {
        "title": str(result.get("title", "")),
        "tool_output": text,
        "sample": result.get("sample") is True,
        "suggestions": _get_list_items(result, "suggestions", str),
        "tables": tables,
    }


def _format_cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return f"{value:,.4f}".rstrip("0").rstrip(".")
    return str(value)


def _format_table_heading(table: Result) -> str:
    row_count = len(table["rows"])
    return f"{table['title']} ({row_count}/{table['total']})" if table["total"] > row_count else str(table["title"])


@cache
def _load_html_template() -> "Template":
    from jinja2 import Template

    source = Path(__file__).with_name("report.html").read_text("utf-8")
    return Template(source, autoescape=True, trim_blocks=True)  # type: ignore[no-any-return,unused-ignore]


def _render_html(report: Report, notice: str) -> str:
    return _load_html_template().render(
        report=report,
        notice=notice,
        compute_chart_points=compute_chart_points,
        compute_scatter_plot=compute_scatter_plot,
        format_cell=_format_cell,
    )


def _escape_markdown(value: object) -> str:
    if isinstance(value, str):
        return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(value.split()))
    return _format_cell(value)


def _format_markdown_row(cells: list[object]) -> str:
    return f"| {' | '.join(map(_escape_markdown, cells))} |"


def _render_markdown(report: Report, notice: str) -> str:
    blocks = [f"# {_escape_markdown(report.title)}", _escape_markdown(notice)]
    for section in report.sections:
        if section["title"]:
            blocks.append(f"## {_escape_markdown(section['title'])}")
        blocks.append("  \n".join(map(_escape_markdown, section["tool_output"].splitlines())))
        blocks.append("\n".join(f"- {_escape_markdown(suggestion)}" for suggestion in section["suggestions"]))
        for table in section["tables"]:
            header = _format_markdown_row(table["columns"])
            separator = "|---" * len(table["columns"]) + "|"
            blocks.append(f"### {_escape_markdown(_format_table_heading(table))}")
            blocks.append("\n".join([header, separator, *map(_format_markdown_row, table["rows"])]))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _render_xlsx(report: Report, notice: str) -> bytes:
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        summary_sheet = workbook.add_worksheet("摘要" if report.chinese else "Summary")
        lines = [report.title, notice]
        for section in report.sections:
            lines += ["", section["title"], *section["tool_output"].splitlines(), *section["suggestions"]]
        for row_index, line in enumerate(lines):
            summary_sheet.write_string(row_index, 0, line)
        tables = [table for section in report.sections for table in section["tables"]]
        for number, table in enumerate(tables, 1):
            sheet_name = re.sub(r"\W", " ", f"{number} {table['title']}")[:_MAX_SHEET_NAME_LENGTH].strip()
            sheet = workbook.add_worksheet(sheet_name)
            _write_xlsx_table(sheet, table, notice, bold)
            if table.get("chart") and table["rows"]:
                _insert_xlsx_chart(workbook, sheet, table)
    return buffer.getvalue()


def _write_xlsx_table(sheet: Any, table: Result, notice: str, header_format: Any) -> None:
    """Row 0 is the heading, row 1 has the column headers, and the data starts at row 2."""
    sheet.write_string(0, 0, f"{_format_table_heading(table)} {notice}", header_format)
    for row_index, cells in enumerate([table["columns"], *table["rows"]], 1):
        for column_index, value in enumerate(cells):
            if value is not None:
                write_cell = sheet.write_string if isinstance(value, str) else sheet.write_number
                write_cell(row_index, column_index, value, header_format if row_index == 1 else None)
    sheet.set_column(0, len(table["columns"]), 16)


def _insert_xlsx_chart(workbook: Any, sheet: Any, table: Result) -> None:
    label_column, value_column = table["chart"]["label"], table["chart"]["value"]
    last_row = len(table["rows"]) + 1
    chart = workbook.add_chart({"type": table["chart"]["kind"].replace("bar", "column")})
    chart.add_series(
        {
            "categories": [sheet.name, 2, label_column, last_row, label_column],
            "values": [sheet.name, 2, value_column, last_row, value_column],
            "name": [sheet.name, 1, value_column],
        }
    )
    sheet.insert_chart(1, len(table["columns"]) + 1, chart)
