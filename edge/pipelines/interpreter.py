"""Runs a pipeline's stages in order and builds the tool result. A stage can read the tables of earlier stages."""

import time
from collections.abc import Mapping, Sequence
from itertools import islice

from ..records.changeset import Change, ChangeSet
from ..records.schema import Row
from ..tools.protocol import NEEDS_INPUT
from . import stages
from .context import PipelineContext, PipelineExit
from .expressions.frame import TITLE, Frame, to_json_value
from .expressions.functions import format_value
from .query import select_rows
from .schema import PipelineSpec, Rule, Stage

# Maps (capability, record type name) to the enabled rules, highest priority first.
RuleIndex = Mapping[tuple[str, str], Sequence[Rule]]
MAX_PREVIEW_CHANGES = 12
FINDINGS_TABLE = "findings"
_FINDING_COLUMNS = ("priority", "record", "message", "rule")


def run_pipeline(spec: PipelineSpec, rule_index: RuleIndex, context: PipelineContext) -> Row:
    """Return the tool result. Record changes are collected in `context.changes`, and the caller commits them."""
    stage_stats: list[Row] = []
    try:
        _require_records(context, spec.needs)
        for stage in spec.pipeline:
            start_time = time.perf_counter()
            if stage.only_if is not None and not context.scope.evaluate_condition(stage.only_if):
                continue
            run_stage(stage, rule_index, context)
            row_count = sum(len(context.scope.tables[name]) for name in context.current_table_names)
            duration_ms = round((time.perf_counter() - start_time) * 1000, 2)
            stage_stats.append({"capability": stage.capability, "rows": row_count, "ms": duration_ms})
            for check in stage.checks:
                if lines := stages.render_messages(context, [check]):
                    raise PipelineExit("\n".join(lines), parameter=check.ask, failed=check.failed)
    except PipelineExit as early_exit:
        context.lines = [str(early_exit)]
        context.changes = ChangeSet(context.transaction)
        is_sample = context.transaction.is_sample
        if early_exit.failed:
            return {"error": _format_output(context), "sample": is_sample}
        if early_exit.parameter:
            input_request = {
                "parameter": early_exit.parameter,
                "options": early_exit.options,
                "unknown_in": early_exit.unknown_in,
            }
            return {"tool_output": _format_output(context), NEEDS_INPUT: input_request, "sample": is_sample}
    context.lines = context.lines or context.alerts or stages.summarize_findings(context, include_counts=True)
    return _build_result(spec, context) | {"stages": stage_stats}


def run_stage(stage: Stage, rule_index: RuleIndex, context: PipelineContext) -> None:
    scope = context.scope
    scope.variables |= stage.context | {"changed": len(context.changes)}
    _refresh_findings_table(context)
    frames = _select_inputs(stage, context)
    if stage.capability == "create":
        # With no input table, `values` is evaluated once, for a single empty row.
        stages.create_items(context, stage, next(iter(frames.values()), Frame([{}])))
    elif frames:
        _apply_stage_rules(stage, rule_index, context, frames)
    _refresh_findings_table(context)
    for name, source in stage.figures.items():
        scope.variables[name] = scope.evaluate_scalar(source)
        context.figures[name] = to_json_value(scope.variables[name])
    context.focus |= {
        name: value
        for name, source in stage.focus.items()
        if (value := to_json_value(scope.evaluate_scalar(source))) is not None
    }
    if stage.capability == "generate":
        stages.generate_output(context, stage)


def _require_records(context: PipelineContext, type_names: Sequence[str]) -> None:
    for name in type_names:
        if not context.transaction.count_rows(name):
            label = context.translator.translate_label(context.transaction.types[name].label)
            raise PipelineExit(context.translator("no_records", kind=label), failed=True)


def _refresh_findings_table(context: PipelineContext) -> None:
    context.scope.tables[FINDINGS_TABLE] = Frame.from_rows(context.findings, (*_FINDING_COLUMNS, "count"))


def _select_inputs(stage: Stage, context: PipelineContext) -> dict[str, Frame]:
    """Query the stage's `table`, or else its `item_types`, or else the output tables of the previous stage."""
    if stage.table:
        return {stage.table: select_rows(context, stage, stage.table)}
    # For `create`, `item_types` names the outputs, not the inputs.
    if stage.item_types and stage.capability != "create":
        return {name: select_rows(context, stage, name) for name in stage.item_types}
    if stage.capability == "generate":
        return {}
    return {
        name: select_rows(context, stage.model_copy(update={"table": name}), name)
        for name in context.current_table_names
    }


def _apply_stage_rules(stage: Stage, rule_index: RuleIndex, context: PipelineContext, frames: dict[str, Frame]) -> None:
    """Apply the matching rules to each input frame, and store the results as the stage's output tables."""
    output_names = []
    for source_name, frame in frames.items():
        if frame.record_type and (stage.capability != "identify" or stage.rules is not None):
            rules = rule_index.get((stage.capability, frame.record_type.name), ())
            frame = stages.apply_rules(context, frame, (rule for rule in rules if stage.rules in (None, rule.group)))
        name = stage.name if stage.name and len(frames) == 1 else source_name
        context.scope.tables[name] = frame
        output_names.append(name)
        if name not in context.all_table_names:
            context.all_table_names.append(name)
    context.current_table_names = output_names


def _build_result(spec: PipelineSpec, context: PipelineContext) -> Row:
    tables = list(context.output_tables)
    if context.findings:
        tables.append(_build_findings_table(context))
    if field_count := sum(len(change.fields) for change in context.changes):
        tables.append(_build_changes_table(context, field_count))
    result = {
        **context.figures,
        "tool_output": _format_output(context),
        "title": context.translator.translate_label(spec.name) if spec.name else spec.id,
        "findings": [_get_sample_prefix(context) + line for line in context.lines[:1]],
        "suggestions": context.suggestions,
        "focus": context.focus,
        "tables": tables,
    }
    if context.alerts:
        result["alerts"] = context.alerts
    result["sample"] = context.transaction.is_sample
    return result


def _build_findings_table(context: PipelineContext) -> Row:
    hit_counts = {finding["rule"]: finding["count"] for finding in context.findings}
    return {
        "title": context.translator("findings"),
        "columns": context.translator.get_message("finding_columns"),
        "rows": [[finding[name] for name in _FINDING_COLUMNS] for finding in context.findings],
        "total": sum(hit_counts.values()),
    }


def _build_changes_table(context: PipelineContext, field_count: int) -> Row:
    changes = islice(context.changes, stages.MAX_TABLE_ROWS)
    rows = [row for change in changes for row in _build_change_rows(context, change)]
    return {
        "title": context.translator("changes"),
        "columns": context.translator.get_message("change_columns"),
        "rows": rows,
        "total": field_count if len(context.changes) > stages.MAX_TABLE_ROWS else len(rows),
    }


def format_change_preview(context: PipelineContext) -> str:
    """Describe the pending changes for the user who must approve them."""
    changes = list(context.changes)
    lines = [context.translator("will_change", count=len(changes))]
    for change in changes[:MAX_PREVIEW_CHANGES]:
        rows = _build_change_rows(context, change)
        type_label, title = rows[0][:2]
        if change.before:
            prefix = ""
            fields = [
                f"{name} {_format_changed_value(old)} → {_format_changed_value(new)}" for *_, name, old, new in rows
            ]
        else:
            prefix = context.translator("new")
            fields = [f"{name} {_format_changed_value(new)}" for *_, name, _, new in rows]
        lines.append(f"  {prefix}{type_label} {title}: {', '.join(fields)}")
    if len(changes) > MAX_PREVIEW_CHANGES:
        lines.append(context.translator("more", count=len(changes) - MAX_PREVIEW_CHANGES))
    return "\n".join(lines)


def _format_changed_value(value: object) -> str:
    """Make leading or trailing whitespace and empty values visible."""
    text = format_value(value)
    if text != text.strip():
        return f"“{text}”"
    return text or "∅"


def _build_change_rows(context: PipelineContext, change: Change) -> list[list[object]]:
    """Return [type label, record title, field label, old value, new value] for each changed field."""
    record_type = context.transaction.types[change.type]
    versions = Frame.from_records(record_type, [change.before or {}, change.after or {}])

    def get_old_and_new(name: str) -> list[object]:
        if record_type.fields[name].refers:
            column = versions.follow_reference(name, context.transaction).get_column(TITLE)
        else:
            column = versions.get_column(name)
        return list(map(to_json_value, column.tolist()))

    key_field = record_type.key[0]
    key = str(get_old_and_new(key_field)[1]).strip()
    record_name = (change.after or {}).get("name", "").strip()
    title = " ".join(dict.fromkeys(filter(None, [key, record_name])))
    type_label = context.translator.translate_label(record_type.label)
    rows: list[list[object]] = []
    for name in [name for name in change.fields if name != key_field] or change.fields:
        field = record_type.fields[name]
        label = [*field.name_headers, *field.headers, name][0] if context.translator.chinese else name
        rows.append([type_label, title, label, *get_old_and_new(name)])
    return rows


def _format_output(context: PipelineContext) -> str:
    return _get_sample_prefix(context) + "\n".join([*context.lines, *context.notes])


def _get_sample_prefix(context: PipelineContext) -> str:
    return context.translator("sample") if context.transaction.is_sample else ""
