"""What the capabilities do with a stage's rows: apply rules, create records and alerts, and generate output."""

import time
from collections.abc import Iterable, Sequence

import numpy as np

from ..core.hashing import compute_digest
from ..records.schema import Row
from .context import PipelineContext
from .expressions.frame import TITLE, Column, ExpressionError, Frame, to_json_value
from .expressions.functions import select_where, to_bool
from .schema import ALERT, REPORT, MessageTemplate, Rule, Stage, TableSpec

MAX_FINDINGS_PER_RULE = 20
MAX_FINDINGS = 300
MAX_TABLE_ROWS = 200


def apply_rules(context: PipelineContext, frame: Frame, rules: Iterable[Rule]) -> Frame:
    """Return `frame` with the columns that `rules` set, and `hits`: the number of rules that each row matches.

    `rules` is in priority order. If two rules set the same field of a row, the first one wins.
    """
    scope = context.scope.bind_frame(frame)
    hits = np.zeros(len(frame))
    assigned_masks: dict[str, Column] = {}  # for each field, the rows that an earlier rule has set
    for rule in rules:
        start_time = time.perf_counter()
        try:
            mask = to_bool(scope.evaluate_column(rule.when))
            new_columns = {name: scope.evaluate_column(source) for name, source in rule.set.items()}
            for name, column in new_columns.items():
                assigned_mask = assigned_masks.get(name, np.zeros(len(frame), bool))
                update_mask = mask & ~assigned_mask
                assigned_masks[name] = assigned_mask | update_mask
                if rule.capability == "repair":
                    _repair_field(context, frame, rule, name, update_mask, column)
                else:
                    old_column = frame.get_column(name) if frame.has_column(name) else np.nan
                    frame = frame.assign_column(name, select_where(update_mask, column, old_column))
            hit_count = int(np.count_nonzero(mask))
            # The message is also rendered for an empty frame, so that a dry run validates its template.
            if rule.message and (not len(frame) or (hit_count and len(context.findings) < MAX_FINDINGS)):
                matched_rows = frame.take_rows(np.flatnonzero(mask)[:MAX_FINDINGS_PER_RULE])
                _add_findings(context, matched_rows, rule, hit_count)
        except ExpressionError as error:
            raise ExpressionError(f"the rule {rule.id} is wrong: {error}") from None
        if hit_count:
            hits += mask
        context.rule_usage.append((rule.id, hit_count, time.perf_counter() - start_time))
    return frame.assign_column("hits", hits)


def _repair_field(context: PipelineContext, frame: Frame, rule: Rule, name: str, mask: Column, values: Column) -> None:
    record_type = frame.record_type
    if record_type is None or name not in record_type.fields or name in record_type.key:
        raise ExpressionError(f"`{name}` is part of the key or is not a field, so it cannot be repaired")
    field_kind = record_type.fields[name].kind
    if len(values) and (field_kind == "number") == (values.dtype == object):
        raise ExpressionError(f"`set` assigns a value of the wrong type to the {field_kind} field `{name}`")
    updates = []
    for index in np.flatnonzero(mask).tolist():
        value = to_json_value(values[index])
        if value is not None:
            row = frame.rows[index]
            updates.append({key: row[key] for key in record_type.key if key in row} | {name: value})
    context.changes.merge(record_type.name, updates, rule.id)


def _add_findings(context: PipelineContext, matched_rows: Frame, rule: Rule, hit_count: int) -> None:
    assert rule.message is not None
    messages = _render_for_rows(context, matched_rows, context.translator.translate_label(rule.message))
    context.findings += [
        {"priority": rule.priority, "record": title, "message": message, "rule": rule.id, "count": hit_count}
        for title, message in zip(matched_rows.get_column(TITLE).tolist(), messages, strict=True)
    ]


def _render_for_rows(context: PipelineContext, frame: Frame, template: str) -> list[str]:
    rendered = context.scope.bind_frame(frame).render_template(template)
    return list(np.broadcast_to(np.asarray(rendered, object), len(frame)))


def create_items(context: PipelineContext, stage: Stage, frame: Frame) -> None:
    for name in stage.item_types:
        if name.lower() == ALERT:
            context.alerts += render_messages(context, stage.say) if stage.say else summarize_findings(context)
        elif name.lower() == REPORT:
            generate_output(context, stage.model_copy(update={"output": REPORT}))
        else:
            _create_records(context, name, stage, frame)


def _create_records(context: PipelineContext, type_name: str, stage: Stage, frame: Frame) -> None:
    record_type = context.transaction.types.find(type_name)
    if record_type is None:
        raise ExpressionError(f"there is no record type `{type_name}` to create")
    if unknown_names := stage.values.keys() - record_type.fields.keys():
        raise ExpressionError(f"{record_type.name} has no field `{min(unknown_names)}`")
    # Derived from the invocation id, so the serials are unique to this run and equal in its preview and its write.
    serials = [
        compute_digest(context.invocation_id, record_type.name, index)[:8].upper() for index in range(len(frame))
    ]
    scope = context.scope.bind_frame(frame.assign_column("serial", np.array(serials, object)))
    columns = {name: scope.evaluate_column(source).tolist() for name, source in stage.values.items()}
    rows = [
        {name: value for name, column in columns.items() if (value := to_json_value(column[index])) is not None}
        for index in range(len(frame))
    ]
    for name, field in record_type.fields.items():
        if field.required and (name not in stage.values or any(name not in row for row in rows)):
            raise ExpressionError(f"a new {record_type.name} lacks the required field `{name}`. Set it under `values`.")
    context.changes.merge(record_type.name, rows)


def generate_output(context: PipelineContext, stage: Stage) -> None:
    """Render the stage's `say`, `suggest` and `show`. Without `say` and `show`, output a summary and all tables."""
    if stage.output == REPORT:
        context.is_report_requested = True
    if stage.say or stage.show:
        context.lines += render_messages(context, stage.say)
        table_specs = stage.show
    else:
        context.lines += summarize_findings(context, include_counts=True)
        table_specs = [spec for name in context.all_table_names if (spec := _build_default_table_spec(context, name))]
    context.suggestions += render_messages(context, stage.suggest)
    context.output_tables += [table for spec in table_specs if (table := _build_table(context, spec))]


def render_messages(context: PipelineContext, messages: Sequence[MessageTemplate]) -> list[str]:
    scope = context.scope
    lines = []
    for message in messages:
        template = context.translator.translate_label(message.text)
        if message.each:
            frame = scope.get_table(message.each)
            if message.when:
                indexes = np.flatnonzero(to_bool(scope.bind_frame(frame).evaluate_column(message.when)))
            else:
                indexes = np.arange(len(frame))
            lines += _render_for_rows(context, frame.take_rows(indexes[: message.limit]), template)
            if len(indexes) > message.limit:
                lines.append(context.translator("more", count=len(indexes) - message.limit))
        elif message.when is None or scope.evaluate_condition(message.when):
            lines.append(str(scope.render_template(template)))
    return lines


def summarize_findings(context: PipelineContext, *, include_counts: bool = False) -> list[str]:
    """Return the default output: the record count of each table if `include_counts`, then each rule's first finding."""
    translator = context.translator
    lines = []
    if include_counts:
        for name in context.all_table_names:
            frame = context.scope.tables[name]
            if frame.record_type:
                label = translator.translate_label(frame.record_type.label)
                lines.append(translator("record_count", kind=label, count=len(frame)))
    first_findings = {finding["rule"]: finding for finding in reversed(context.findings)}
    for finding in reversed(first_findings.values()):
        lines.append(translator("finding", **finding) if finding["count"] > 1 else finding["message"])
    return lines


def _build_default_table_spec(context: PipelineContext, table_name: str) -> TableSpec | None:
    record_type = context.scope.tables[table_name].record_type
    if record_type is None:
        return None
    columns = {}
    for name, field in record_type.fields.items():
        source = f"{name}.{TITLE}" if field.refers else name
        columns[source] = (field.headers[0] if field.headers else name, name)
    return TableSpec(table=table_name, title=record_type.label, columns=columns)


def _build_table(context: PipelineContext, spec: TableSpec) -> Row | None:
    """Return None for an empty table, but only after evaluating `spec`, so that a dry run validates it."""
    frame = context.scope.get_table(spec.table)
    scope = context.scope.bind_frame(frame.take_rows(np.arange(min(len(frame), MAX_TABLE_ROWS))))
    sources = list(spec.columns)
    columns = [map(to_json_value, scope.evaluate_column(source).tolist()) for source in sources]
    table: Row = {
        "title": str(context.scope.render_template(context.translator.translate_label(spec.title))),
        "columns": list(map(context.translator.translate_label, spec.columns.values())),
        "rows": list(map(list, zip(*columns, strict=True))),
        "total": len(frame),
    }
    if chart := spec.chart:
        if chart.label not in sources or chart.value not in sources:
            raise ExpressionError("a chart's `label` and `value` must be among its table's `columns`")
        table["chart"] = {"kind": chart.kind, "label": sources.index(chart.label), "value": sources.index(chart.value)}
    return table if len(frame) else None
