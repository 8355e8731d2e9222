"""The mutable state of one pipeline run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any

from ...router.language.text import clean
from ..records.changeset import ChangeSet
from ..records.schema import RecordType, Row
from ..records.store import RecordTransaction
from .expressions.compiler import Scope
from .expressions.frame import Frame
from .expressions.functions import vectorize_function
from .messages import Translator

# Maps each normalized spelling of a unit to (canonical name, dimension, scale factor).
Units = Mapping[str, tuple[str, str, float]]


class PipelineExit(Exception):
    """Ends a pipeline early with an answer, a request for a new value of `parameter`, or a failure."""

    def __init__(
        self,
        message: str,
        *,
        parameter: str | None = None,
        options: list[str] | None = None,
        failed: bool = False,
        unknown_in: str | None = None,
    ) -> None:
        super().__init__(message)
        self.parameter = parameter
        self.options = options or []
        self.failed = failed
        self.unknown_in = unknown_in  # the record type in which the argument matched no name


@dataclass
class PipelineContext:
    transaction: RecordTransaction
    translator: Translator
    today: date
    arguments: dict[str, Any]
    invocation_id: str = ""
    request: str = ""
    units: Units = field(default_factory=dict)
    system_tables: Mapping[str, Callable[[], Frame]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        record_tables = {
            name: partial(self.load_records, record_type) for name, record_type in self.transaction.types.items()
        }
        variables = {"args": dict(self.arguments), "today": str(self.today), "request": self.request, "period": ""}
        functions: dict[str, Callable[..., Any]] = {
            "convert": vectorize_function(self._convert_amount, numeric=True),
            "usual_unit": vectorize_function(lambda unit: self._resolve_unit(unit)[0]),
            "tr": lambda chinese, english: chinese if self.translator.chinese else english,
            "label": vectorize_function(self._get_enum_label),
            "stored": lambda type_name: float(self.transaction.count_rows(type_name)),
        }
        self.scope = Scope(
            self.transaction, variables, functions=functions, table_loaders={**record_tables, **self.system_tables}
        )
        self.changes = ChangeSet(self.transaction)
        self.current_table_names: list[str] = []  # the output of the last stage, and the default input of the next
        self.all_table_names: list[str] = []  # the outputs of all stages so far
        self.resolved_keys: dict[tuple[str, str | None], str] = {}  # by (argument name, record type name)
        self.figures: Row = {}
        self.focus: Row = {}
        self.notes: list[str] = []
        self.lines: list[str] = []
        self.suggestions: list[str] = []
        self.alerts: list[str] = []
        self.findings: list[Row] = []  # at most MAX_FINDINGS_PER_RULE each time a rule is applied
        self.output_tables: list[Row] = []
        self.rule_usage: list[tuple[str, int, float]] = []  # (rule id, hit count, duration in seconds)
        self.is_report_requested = False
        self._unit_cache: dict[str, tuple[str, str, float]] = {}
        self._large_frames: dict[str, Frame] = {}

    def load_records(self, record_type: RecordType) -> Frame:
        """Return all records of `record_type`."""
        name = record_type.name
        if self.transaction.is_small(name):
            # Rows and columns are cached across runs. Referenced frames are not: their types change independently.
            rows, columns = self.transaction.get_cached(
                name, "columns", lambda: (self.transaction.list_rows(name), dict[str, Any]())
            )
            return Frame(rows, record_type.fields, record_type, columns)
        if name not in self._large_frames:
            self._large_frames[name] = Frame.from_records(record_type, self.transaction.list_rows(name))
        return self._large_frames[name]

    def _resolve_unit(self, unit: object) -> tuple[str, str, float]:
        """An undeclared unit is its own dimension."""
        spelling = unit if isinstance(unit, str) else ""
        if spelling not in self._unit_cache:
            key = clean(spelling).key
            self._unit_cache[spelling] = self.units.get(key) or (spelling, key, 1.0)
        return self._unit_cache[spelling]

    def _convert_amount(self, amount: float, source_unit: object, target_unit: object) -> float | None:
        """Return `amount` unchanged if either unit is missing, and None if the dimensions differ."""
        if source_unit == target_unit:
            return amount
        _, source_dimension, source_scale = self._resolve_unit(source_unit)
        _, target_dimension, target_scale = self._resolve_unit(target_unit)
        if not source_dimension or not target_dimension:
            return amount
        if source_dimension != target_dimension:
            return None
        return amount * source_scale / target_scale

    def _get_enum_label(self, value: str) -> str:
        """Return the display text of a stored enum value such as under_review. Other values are unchanged."""
        for record_type in self.transaction.types.values():
            for field_type in record_type.fields.values():
                if value in field_type.values:
                    labels = field_type.values[value]
                    return labels[0] if self.translator.chinese and labels else value.replace("_", " ")
        return value
