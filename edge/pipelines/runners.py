"""Runners for the in-process tools that use the record store: pipelines, file import and report generation."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...router.errors import FileError
from ..config.schema import ResolvedSettings
from ..core.hashing import compute_digest
from ..observability.alerts import AlertManager
from ..records.changeset import ChangeSet
from ..records.importer.plan import ImportPlan, build_import_plan
from ..records.name_index import NameIndex, normalize_names
from ..records.store import RecordTransaction
from ..records.store_selector import RecordStoreSelector
from ..reports.rendering import Report, save_report
from ..tools.protocol import NEEDS_INPUT, PREVIEW, Result, ToolError, ToolInvocation
from .context import PipelineContext
from .definitions import PipelineCatalog
from .expressions.frame import ExpressionError
from .interpreter import format_change_preview, run_pipeline
from .messages import Translator
from .rule_registry import RuleRegistry
from .schema import PipelineSpec
from .system_tables import build_system_table_loaders

IMPORT_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls")


@dataclass
class PipelineDependencies:
    """The services that all internal runners share."""

    settings: ResolvedSettings
    record_stores: RecordStoreSelector
    rule_registry: RuleRegistry
    alerts: AlertManager


@dataclass
class InternalRunner:
    dependencies: PipelineDependencies
    catalog: PipelineCatalog

    async def check_health(self) -> str | None:
        return None


@dataclass
class PipelineRunner(InternalRunner):
    spec: PipelineSpec

    async def run(self, invocation: ToolInvocation) -> Result:
        try:
            return await asyncio.to_thread(self._run_blocking, invocation)
        except ExpressionError as error:
            raise ToolError(f"the pipeline {self.spec.id} is wrong: {error}") from None

    def _run_blocking(self, invocation: ToolInvocation) -> Result:
        stores = self.dependencies.record_stores
        rule_registry = self.dependencies.rule_registry
        types = self.catalog.types
        is_write = self.spec.writes and not invocation.is_preview
        begin_transaction = stores.get_active_store(types).begin_write if is_write else stores.begin_read
        with begin_transaction(types) as transaction:
            context = self._create_context(invocation, transaction)
            result = run_pipeline(self.spec, rule_registry.get_rule_index(self.catalog), context)
            format_preview = partial(format_change_preview, context)
            result = _commit_or_preview(result, invocation, transaction, context.changes, self.spec.id, format_preview)
        if PREVIEW in result:
            return result
        if not transaction.is_sample:
            rule_registry.record_usage(context.rule_usage)
        if context.is_report_requested:
            report = Report.from_results(result["title"], [result], chinese=invocation.chinese)
            result |= save_report(report, "html", self.dependencies.settings, invocation.run_id)
        return result

    def _create_context(self, invocation: ToolInvocation, transaction: RecordTransaction) -> PipelineContext:
        dependencies = self.dependencies
        system_tables = build_system_table_loaders(
            dependencies.record_stores.real_store.engine,
            transaction,
            invocation.caller,
            dependencies.settings.data_dir,
            list(dependencies.alerts.active_alerts.values()),
            chinese=invocation.chinese,
        )
        return PipelineContext(
            transaction,
            Translator(chinese=invocation.chinese),
            dependencies.record_stores.get_current_date(),
            invocation.arguments,
            invocation_id=invocation.id,
            request=invocation.text,
            units=self.catalog.units,
            system_tables=system_tables,
        )


def _commit_or_preview(
    result: Result,
    invocation: ToolInvocation,
    transaction: RecordTransaction,
    changes: ChangeSet,
    description: str,
    format_preview: Callable[[], str] | None = None,
) -> Result:
    """Commit `changes`, or return a preview if one is requested or if they differ from the approved preview."""
    if not changes:
        return result
    fingerprint = f"{transaction.is_sample} {changes.fingerprint}"
    if invocation.is_preview or invocation.approved not in (None, fingerprint):
        preview = format_preview() if format_preview else ""
        return result | {"tool_output": "\n".join(filter(None, [result["tool_output"], preview])), PREVIEW: fingerprint}
    change_id = compute_digest(invocation.id)[:12]
    changes.commit(change_id, invocation.caller, description)
    confirmation = Translator(chinese=invocation.chinese)("changed", count=len(changes), id=change_id)
    output = f"{result['tool_output']}\n{confirmation}"
    return result | {"tool_output": output, "change_id": change_id, "changed": len(changes)}


class ImportRunner(InternalRunner):
    """Reads files only from the inbox directory, and always writes to the real record store, never to the sample."""

    async def run(self, invocation: ToolInvocation) -> Result:
        try:
            return await asyncio.to_thread(self._run_blocking, invocation)
        except FileError as error:
            raise ToolError(str(error)) from None

    def _run_blocking(self, invocation: ToolInvocation) -> Result:
        inbox = self.dependencies.settings.inbox_directory
        requested_name = str(invocation.arguments.get("file", ""))
        translator = Translator(chinese=invocation.chinese)
        inbox.mkdir(parents=True, exist_ok=True)
        files = {
            file.relative_to(inbox).as_posix(): file
            for file in inbox.rglob("*")
            if file.suffix.lower() in IMPORT_SUFFIXES
            and file.is_file()
            and file.resolve().is_relative_to(inbox.resolve())
        }
        match = NameIndex((name, normalize_names(name, Path(name).stem)) for name in files).match(requested_name)
        if not (match.key and match.is_exact):
            options = [match.key] if match.key else match.options or sorted(files)[:5]
            numbered_options = ", ".join(f"{number}. {name}" for number, name in enumerate(options, 1)) or "-"
            question = translator("not_in_inbox", typed=requested_name, inbox=inbox, options=numbered_options)
            return {"tool_output": question, NEEDS_INPUT: {"parameter": "file", "options": options}}
        plan = build_import_plan(files[match.key], self.catalog.types)
        store = self.dependencies.record_stores.real_store
        begin_transaction = store.begin_read if invocation.is_preview else store.begin_write
        with begin_transaction(self.catalog.types) as transaction:
            changes = plan.build_changes(transaction)
            result = build_import_result(plan, changes, transaction, translator)
            return _commit_or_preview(result, invocation, transaction, changes, f"import {match.key}")


def build_import_result(
    plan: ImportPlan, changes: ChangeSet, transaction: RecordTransaction, translator: Translator
) -> Result:
    preview = plan.build_preview(changes)
    lines = []
    for sheet in preview["sheets"]:
        mapping = ", ".join(f"{header} → {field}" for header, field in sheet["mapping"].items())
        label = translator.translate_label(transaction.types[sheet["type"]].label)
        lines.append(translator("import_sheet", sheet=sheet["sheet"], rows=sheet["rows"], kind=label, mapping=mapping))
        if unmapped_columns := sheet["kept_as_they_are"]:
            lines.append(translator("import_unmapped_columns", names=", ".join(map(str, unmapped_columns))))
        if skipped_rows := sheet["skipped_rows"]:
            lines.append(translator("import_skipped_rows", names=", ".join(map(str, skipped_rows))))
    if plan.skipped_sheets:
        lines.append(translator("import_skipped_sheets", names=", ".join(plan.skipped_sheets)))
    for type_name, counts in preview["changes"].items():
        label = translator.translate_label(transaction.types[type_name].label)
        lines.append(translator("import_counts", kind=label, **{"added": 0, "updated": 0, "removed": 0} | counts))
    if not changes:
        lines.append(translator("import_unchanged"))
    return preview | {"tool_output": "\n".join(lines)}


@dataclass
class ReportRunner(InternalRunner):
    fallback_spec: PipelineSpec | None  # the pipeline to report on if the conversation has no results

    async def run(self, invocation: ToolInvocation) -> Result:
        translator = Translator(chinese=invocation.chinese)
        store = await asyncio.to_thread(self.dependencies.record_stores.get_active_store, self.catalog.types)
        # Exclude earlier reports, and never mix results from sample records with results from real ones.
        results = [
            result
            for result in await invocation.at_hand()
            if "sections" not in result and result.get("sample", store.is_sample) == store.is_sample
        ]
        lines = []
        if not results:
            if self.fallback_spec is None:
                raise ToolError(translator("no_results"))
            lines.append(translator("no_results"))
            results = [await self._run_fallback(self.fallback_spec, invocation)]
        report = Report.from_results(translator("report"), results, chinese=invocation.chinese)
        report_format = invocation.arguments.get("format", "html")
        saved = await asyncio.to_thread(
            save_report, report, report_format, self.dependencies.settings, invocation.run_id
        )
        lines.append(translator("report_saved", **saved))
        prefix = translator("sample") if report.is_sample else ""
        output = prefix + "\n".join(lines)
        return {"tool_output": output, **saved, "sample": report.is_sample, "sections": report.sections}

    async def _run_fallback(self, spec: PipelineSpec, invocation: ToolInvocation) -> Result:
        # Override `output`, so that the pipeline does not save a second report.
        stages = [stage.model_copy(update={"output": "answer"}) for stage in spec.pipeline]
        runner = PipelineRunner(self.dependencies, self.catalog, spec.model_copy(update={"pipeline": stages}))
        return await runner.run(replace(invocation, arguments={}))
