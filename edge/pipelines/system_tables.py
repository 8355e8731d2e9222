"""Virtual tables that expose the application's state to pipelines. Each is loaded on first use."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from ..domain.run import SYSTEM_CALLER, Run
from ..execution.formatting import format_step_call
from ..records.store import RecordTransaction
from ..storage import tables
from .expressions.frame import Frame

# These table and column names are public: catalogs use them in expressions.
SYSTEM_TABLE_COLUMNS = {
    "approvals": ["run", "request", "calls"],
    "tasks": ["id", "tool", "task_type", "status"],
    "system": ["disk_percent", "disk_free_gb", "memory_percent", "cores", "load"],
    "alerts": ["text"],
    "record_counts": ["type", "label", "count", "filled_percent"],
}
MAX_ROWS = 200
RowValues = list[object]  # in the order of SYSTEM_TABLE_COLUMNS


def build_system_table_loaders(
    engine: sa.Engine,
    transaction: RecordTransaction,
    caller: str,
    data_directory: Path,
    alerts: list[str],
    *,
    chinese: bool,
) -> dict[str, Callable[[], Frame]]:
    readers: dict[str, Callable[[], list[RowValues]]] = {
        "approvals": lambda: _read_approvals(engine, caller),
        "tasks": lambda: _read_tasks(engine, caller),
        "system": lambda: _read_resource_usage(data_directory),
        "alerts": lambda: [[text] for text in alerts],
        "record_counts": lambda: _read_record_counts(transaction, chinese=chinese),
    }
    return {name: partial(_load_frame, SYSTEM_TABLE_COLUMNS[name], reader) for name, reader in readers.items()}


def _load_frame(column_names: list[str], read_rows: Callable[[], list[RowValues]]) -> Frame:
    return Frame.from_rows([dict(zip(column_names, row, strict=True)) for row in read_rows()], column_names)


def _fetch_rows(engine: sa.Engine, query: sa.Select[object]) -> list[sa.RowMapping]:
    with engine.connect() as connection:
        return list(connection.execute(query.limit(MAX_ROWS)).mappings())


def _read_approvals(engine: sa.Engine, caller: str) -> list[RowValues]:
    columns = tables.runs.c
    query = sa.select(columns.document).where(
        columns.status == "needs_approval", columns.caller.in_([caller, SYSTEM_CALLER])
    )
    rows = _fetch_rows(engine, query.order_by(columns.updated.desc()))
    runs = [Run.model_validate_json(row["document"]) for row in rows]
    return [[run.id, run.text, ", ".join(map(format_step_call, run.filter_steps("needs_approval")))] for run in runs]


def _read_tasks(engine: sa.Engine, caller: str) -> list[RowValues]:
    columns = tables.tasks.c
    query = sa.select(*(columns[name] for name in SYSTEM_TABLE_COLUMNS["tasks"]))
    query = query.where(columns.caller.in_([caller, SYSTEM_CALLER])).order_by(columns.created.desc())
    return [list(row.values()) for row in _fetch_rows(engine, query)]


def _read_resource_usage(data_directory: Path) -> list[RowValues]:
    import psutil

    disk = shutil.disk_usage(data_directory)
    disk_percent = 100 * disk.used / (disk.used + disk.free)
    memory_percent = psutil.virtual_memory().percent
    return [[disk_percent, disk.free / 2**30, memory_percent, psutil.cpu_count(), psutil.getloadavg()[0]]]


def _read_record_counts(transaction: RecordTransaction, *, chinese: bool) -> list[RowValues]:
    rows: list[RowValues] = []
    for name, record_type in transaction.types.items():
        if record_count := transaction.count_rows(name):
            field_names = record_type.fields.keys()
            records = transaction.list_rows(name)
            filled_count = sum(len(field_names & record.keys()) for record in records)
            filled_percent = 100 * filled_count / (len(field_names) * len(records))
            rows.append([record_type.name, record_type.label[0 if chinese else 1], record_count, filled_percent])
    return rows
