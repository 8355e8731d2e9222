"""Selects a stage's input rows: name resolution, filtering, hierarchy expansion, grouping and sorting."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np

from ..records.name_index import NameIndex, NameMatch, normalize_names
from ..records.schema import RecordType, Row
from .context import PipelineContext, PipelineExit
from .expressions.compiler import Scope
from .expressions.frame import TITLE, Column, ExpressionError, Frame
from .expressions.functions import is_missing, to_bool
from .schema import Expansion, Stage

# An expansion that exceeds either limit is reported as a cycle.
MAX_EXPANSION_ROWS = 1_000_000
MAX_EXPANSION_DEPTH = 100


def get_period_range(period: str, today: date) -> tuple[date, date]:
    """Return the first and last day of `period`, inclusive. Weeks start on Monday, and no range ends after `today`."""
    start_dates = {
        "today": today,
        "week": today - timedelta(today.weekday()),
        "month": today.replace(day=1),
        "quarter": today.replace(month=today.month - (today.month - 1) % 3, day=1),
        "year": today.replace(month=1, day=1),
    }
    qualifier, _, unit = {"today": "this_today", "yesterday": "last_today"}.get(period, period).partition("_")
    if qualifier not in ("this", "last") or unit not in start_dates:
        raise ExpressionError(f"there is no period `{period}`")
    if qualifier == "this":
        return start_dates[unit], today
    return get_period_range(f"this_{unit}", start_dates[unit] - timedelta(1))


def select_rows(context: PipelineContext, stage: Stage, source_name: str) -> Frame:
    """Run the query of `stage` on the record type or table `source_name`."""
    scope = context.scope
    record_type = None if stage.table else context.transaction.types.find(source_name)
    fields = record_type.fields if record_type else scope.get_table(source_name).fields
    filters = {name: _evaluate_keys(scope, source) for name, source in stage.among.items()}
    for name, argument_name in stage.match.items():
        if name not in fields:
            raise ExpressionError(f"`match` names `{name}`, which is not a field of {source_name}")
        key = _resolve_argument(context, record_type, fields[name].refers, name, argument_name)
        if key is not None:
            filters = {name: [key]} | filters
    if record_type is None:
        frame = scope.get_table(source_name)
    elif filters and not context.transaction.is_small(record_type.name):
        # Pass the first filter to the store, which can use an index instead of loading every record.
        name, keys = next(iter(filters.items()))
        frame = Frame.from_records(record_type, context.transaction.find_by_field(record_type.name, name, keys))
    else:
        frame = context.load_records(record_type)
    for name, keys in filters.items():
        matches = map(set(keys).__contains__, frame.get_column(name).tolist())
        frame = frame.filter_rows(np.fromiter(matches, bool, len(frame)))
    if stage.period:
        period = context.arguments.get("period") or stage.period.default
        frame = _filter_by_period(context, frame, stage.period.field, period)
    if stage.expand and record_type:
        frame = Frame.from_records(record_type, _expand_hierarchy(context, record_type, frame.rows, stage.expand))
    return _transform_rows(scope, stage, frame)


def _transform_rows(scope: Scope, stage: Stage, frame: Frame) -> Frame:
    for name, source in stage.compute.items():
        frame = frame.assign_column(name, scope.bind_frame(frame).evaluate_column(source))
    if stage.where:
        frame = frame.filter_rows(to_bool(scope.bind_frame(frame).evaluate_column(stage.where)))
    if stage.group_by:
        frame = _group_rows(scope, frame, stage.group_by, stage.totals)
    if stage.sort:
        ranks = [
            _rank_values(scope.bind_frame(frame).evaluate_column(key.removeprefix("-")), descending=key.startswith("-"))
            for key in stage.sort
        ]
        frame = frame.take_rows(np.lexsort(ranks[::-1]))
    if stage.limit and stage.limit < len(frame):
        frame = frame.take_rows(np.arange(stage.limit))
    return frame


def _evaluate_keys(scope: Scope, source: str) -> list[str]:
    return [key for key in np.atleast_1d(scope.evaluate(source)).tolist() if isinstance(key, str)]


def _rank_values(column: Column, *, descending: bool) -> Column:
    """Missing values rank last in both directions."""
    ranks = np.unique(column, return_inverse=True)[1].reshape(-1)
    return np.where(is_missing(column), np.inf, -ranks if descending else ranks)


def _group_rows(scope: Scope, frame: Frame, key_names: list[str], totals: dict[str, str]) -> Frame:
    """Each value of `totals` is an aggregate of one expression, such as sum(quantity * price)."""
    ids_by_key: dict[Any, int] = {}
    keys = zip(*(map(repr, frame.get_column(name).tolist()) for name in key_names), strict=True)
    row_group_ids = np.array([ids_by_key.setdefault(key, len(ids_by_key)) for key in keys], np.float64)
    group_ids, first_indexes = np.unique(row_group_ids, return_index=True)
    grouped = Frame([{}] * len(group_ids), {name: frame.fields[name] for name in key_names if name in frame.fields})
    grouped.columns = {name: frame.get_column(name)[first_indexes] for name in key_names}
    row_scope = scope.bind_frame(frame)
    for name, source in totals.items():
        aggregate, _, argument = source.strip().removesuffix(")").partition("(")
        values = row_scope.evaluate_column(argument or 1.0)
        variables = {"values": values, "row_group_ids": row_group_ids, "group_ids": group_ids}
        grouped.columns[name] = Scope(variables=variables).evaluate(f"{aggregate}(values, row_group_ids, group_ids)")
    return grouped


def _filter_by_period(context: PipelineContext, frame: Frame, field_name: str, period: str | None) -> Frame:
    """Also sets the variable `period` to the period's display name."""
    dates = frame.get_column(field_name)
    if not period:
        context.scope.variables["period"] = context.translator("all_time")
        return frame
    first_day, last_day = get_period_range(period, context.today)
    context.scope.variables["period"] = context.translator(period)
    return frame.filter_rows((dates >= str(first_day)) & (dates <= str(last_day)))


def _expand_hierarchy(
    context: PipelineContext, record_type: RecordType, rows: list[Row], expansion: Expansion
) -> list[Row]:
    """Expand a bill of materials breadth-first, so a part that many assemblies share is visited once per level."""
    parent_field, child_field, quantity_field = expansion.parent, expansion.child, expansion.times
    output_rows: list[Row] = []
    level = rows
    for _ in range(MAX_EXPANSION_DEPTH):
        rows_by_parent: dict[str, list[Row]] = {}
        for row in context.transaction.find_by_field(
            record_type.name, parent_field, [row[child_field] for row in level]
        ):
            rows_by_parent.setdefault(row[parent_field], []).append(row)
        output_rows += [row for row in level if expansion.every_level or row[child_field] not in rows_by_parent]
        frame = Frame.from_records(record_type, level)
        quantity_source = quantity_field
        if frame.has_column("unit") and record_type.fields[child_field].refers:
            # A bill of materials is per one base unit of its product, which may differ from the parent row's unit.
            quantity_source = f"convert({quantity_field}, unit, {child_field}.unit)"
        quantities = context.scope.bind_frame(frame).evaluate_column(quantity_source).tolist()
        next_level: dict[tuple[str, str], Row] = {}
        for row, quantity in zip(level, quantities, strict=True):
            for child_row in rows_by_parent.get(row[child_field], ()):
                merged_row = next_level.setdefault(
                    (row[parent_field], child_row[child_field]),
                    child_row | {parent_field: row[parent_field], quantity_field: 0},
                )
                merged_row[quantity_field] += quantity * child_row.get(quantity_field, np.nan)
        level = list(next_level.values())
        if not level:
            return output_rows
        if len(output_rows) > MAX_EXPANSION_ROWS:
            break
    raise PipelineExit(context.translator("cycle", name=level[0][child_field]), failed=True)


def _resolve_argument(
    context: PipelineContext,
    record_type: RecordType | None,
    referenced_type_name: str | None,
    field_name: str,
    argument_name: str,
) -> str | None:
    """Return the record key or field value that an argument names, or None if the argument is absent.

    Raises PipelineExit with a question for the user if the argument has no unique match.
    """
    if context.arguments.get(argument_name) is None:
        return None
    # The type whose record names are searched. If it is None, the field's values are searched instead.
    target_type = None
    if referenced_type_name:
        target_type = context.transaction.types[referenced_type_name]
    elif record_type and record_type.key == [field_name]:
        target_type = record_type
    cache_key = (argument_name, target_type.name if target_type else None)
    if cache_key in context.resolved_keys:
        return context.resolved_keys[cache_key]
    text = str(context.arguments[argument_name])
    if target_type is None:
        match = _get_value_index(context, record_type, field_name).match(text)
    elif context.transaction.find_by_keys(target_type.name, [text]):
        match = NameMatch(text, is_exact=True)
    else:
        match = context.transaction.get_name_index(target_type.name).match(text)
    if match.key is None:
        raise _build_clarification(context, target_type, argument_name, text, match)
    title = _get_titles(context, target_type, [match.key])[0]
    if not match.is_exact:
        context.notes.append(context.translator("fuzzy_match", typed=text, name=title))
    context.scope.variables["args"][argument_name] = title
    context.resolved_keys[cache_key] = match.key
    return match.key


def _build_clarification(
    context: PipelineContext, target_type: RecordType | None, argument_name: str, text: str, match: NameMatch
) -> PipelineExit:
    """Build the question that asks the user to choose among `match.options`."""
    titles = _get_titles(context, target_type, match.options)
    labels, options = [], []
    for title, key in zip(titles, match.options, strict=True):
        # Records that share a title are distinguished by their keys.
        is_unique = titles.count(title) == 1
        labels.append(title if is_unique else f"{title} ({key})")
        options.append(title if is_unique else key)
    if match.is_ambiguous:
        message_key = "ambiguous"
    elif options:
        message_key = "similar_names"
    else:
        message_key = "no_match"
    numbered_labels = ", ".join(f"{number}. {label}" for number, label in enumerate(labels, 1))
    return PipelineExit(
        context.translator(message_key, typed=text, options=numbered_labels),
        parameter=argument_name,
        options=options,
        unknown_in=target_type.name if target_type and not match.is_ambiguous else None,
    )


def _get_value_index(context: PipelineContext, record_type: RecordType | None, field_name: str) -> NameIndex:
    if record_type is None:
        raise ExpressionError(f"`match` requires `{field_name}` to be a field of a record type")

    def build_index() -> NameIndex:
        values = set(context.load_records(record_type).get_column(field_name).tolist())
        return NameIndex((value, normalize_names(value)) for value in values if value)

    return context.transaction.get_cached(record_type.name, f"names of {field_name}", build_index)


def _get_titles(context: PipelineContext, record_type: RecordType | None, keys: Sequence[str]) -> list[str]:
    if record_type is None:
        return [str(key) for key in keys]
    records = context.transaction.find_by_keys(record_type.name, keys)
    titles = Frame.from_records(record_type, [records[key] for key in keys]).get_column(TITLE)
    return [str(title) for title in titles]
