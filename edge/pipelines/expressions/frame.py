"""A columnar in-memory table. Operations are vectorized, so a rule costs little more for 100,000 rows than for one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....router.documents import suggest
from ...records.schema import FieldType, RecordType, Row
from ...records.store import RecordTransaction

# The dtype is float64 for numbers (NaN is missing), object for strings ("" is missing), or bool.
Column = NDArray[Any]
TITLE = "title"  # a virtual column: the record's name, or its key if it has no name


class ExpressionError(ValueError):
    """A rule or pipeline definition is invalid."""


def build_column(values: Sequence[Any], *, numeric: bool | None = None) -> Column:
    """Convert `values` to a column. If `numeric` is None, the dtype is inferred from the values that are not None."""
    if numeric is None:
        present_values = [value for value in values if value is not None]
        if present_values and all(isinstance(value, bool) for value in present_values):
            return np.array([bool(value) for value in values])
        numeric = all(isinstance(value, int | float) for value in present_values)
    if numeric:
        return np.array([value if isinstance(value, int | float) else np.nan for value in values], np.float64)
    return np.array(["" if value is None else str(value) for value in values], object)


def to_json_value(value: Any) -> Any:
    """Convert a scalar to a JSON value. Missing and infinite values become None."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.item()
    if isinstance(value, float):
        if not np.isfinite(value):
            return None
        return int(value) if value.is_integer() else round(value, 6)
    return None if value == "" else value


@dataclass
class Frame:
    """Rows whose columns are built on first access and then cached."""

    rows: list[Row]
    fields: dict[str, FieldType] = field(default_factory=dict)
    record_type: RecordType | None = None  # None if the rows are not records, for example after grouping
    columns: dict[str, Column] = field(default_factory=dict)  # cached and computed columns
    referenced_frames: dict[str, "Frame"] = field(default_factory=dict)  # cached results of `follow_reference`

    @classmethod
    def from_records(cls, record_type: RecordType, rows: list[Row]) -> "Frame":
        return cls(rows, record_type.fields, record_type)

    @classmethod
    def from_rows(cls, rows: list[Row], column_names: Iterable[str] = ()) -> "Frame":
        """Build a frame with no record type. The columns in `column_names` exist even if `rows` is empty."""
        names = dict.fromkeys([*column_names, *(name for row in rows for name in row)])
        return cls(rows, columns={name: build_column([row.get(name) for row in rows]) for name in names})

    def __len__(self) -> int:
        return len(self.rows)

    def has_column(self, name: str) -> bool:
        return name in self.columns or name in self.fields or (name == TITLE and self.record_type is not None)

    def get_column(self, name: str) -> Column:
        if name not in self.columns:
            if name in self.fields:
                values = [row.get(name) for row in self.rows]
                self.columns[name] = build_column(values, numeric=self.fields[name].kind == "number")
            elif name == TITLE and (record_type := self.record_type):
                titles = [(row.get("name") or record_type.get_key(row)) if row else "" for row in self.rows]
                self.columns[name] = build_column(titles, numeric=False)
            else:
                raise ExpressionError(f"there is no field `{name}`. {suggest(name, self.fields | self.columns)}")
        return self.columns[name]

    def follow_reference(self, name: str, transaction: RecordTransaction) -> "Frame":
        """Return the record that each row's field `name` refers to. A dangling reference yields only its key."""
        if name not in self.referenced_frames:
            if name not in self.fields or not (type_name := self.fields[name].refers):
                raise ExpressionError(f"`{name}` refers to no other record, so it has no attributes")
            keys = self.get_column(name).tolist()
            target_type = transaction.types[type_name]
            records = transaction.find_by_keys(type_name, keys)
            rows = [records.get(key) or ({target_type.key[0]: key} if key else {}) for key in keys]
            self.referenced_frames[name] = Frame.from_records(target_type, rows)
        return self.referenced_frames[name]

    def take_rows(self, indexes: Column) -> "Frame":
        rows = [self.rows[index] for index in indexes.tolist()]
        columns = {name: column[indexes] for name, column in self.columns.items()}
        return replace(self, rows=rows, columns=columns, referenced_frames={})

    def filter_rows(self, mask: Column) -> "Frame":
        return self.take_rows(np.flatnonzero(mask))

    def assign_column(self, name: str, column: Column) -> "Frame":
        """Return a copy in which the column `name` is added or replaced."""
        referenced_frames = {key: frame for key, frame in self.referenced_frames.items() if key != name}
        return replace(self, columns=self.columns | {name: column}, referenced_frames=referenced_frames)
