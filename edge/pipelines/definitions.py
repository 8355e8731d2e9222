"""Loads and validates a catalog's record types, units, rules and pipelines."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from typing import Any

import sqlalchemy as sa
from pydantic import Field

from ...router.catalog.forms import Words as Spellings
from ...router.documents import Place, suggest
from ...router.language.text import clean
from ..config.schema import StrictModel
from ..records.schema import RecordTypeRegistry
from ..records.store import RecordStore, RecordTransaction
from ..storage import tables
from . import stages
from .context import PipelineContext, PipelineExit, Units
from .expressions.compiler import compile_expression
from .expressions.frame import ExpressionError, Frame
from .interpreter import RuleIndex, run_stage
from .messages import Translator
from .schema import PipelineSpec, Rule
from .system_tables import SYSTEM_TABLE_COLUMNS

# Maps each catalog section to its entries and their source locations.
Entries = Mapping[str, list[tuple[Any, Place]]]


class Unit(StrictModel):
    name: str
    measures: str = ""
    size: float = Field(1, gt=0)
    spellings: Spellings = Field(default_factory=list)


@dataclass
class PipelineCatalog:
    types: RecordTypeRegistry = field(default_factory=RecordTypeRegistry)
    units: Units = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    pipelines: dict[str, PipelineSpec] = field(default_factory=dict)
    locations: dict[str, Place] = field(default_factory=dict)  # the source location of each pipeline

    def build_rule_index(self, learned_rules: Iterable[Rule] = ()) -> RuleIndex:
        rule_index: dict[tuple[str, str], list[Rule]] = defaultdict(list)
        for rule in sorted([*self.rules.values(), *learned_rules], key=lambda rule: rule.priority):
            if rule.enabled and (record_type := self.types.find(rule.type)):
                rule_index[rule.capability, record_type.name].append(rule)
        return rule_index

    def create_dry_run_context(self) -> PipelineContext:
        """Create a context whose tables are all empty. Running a rule or stage in it detects undefined names."""
        system_tables = {name: partial(Frame.from_rows, [], columns) for name, columns in SYSTEM_TABLE_COLUMNS.items()}
        connection = _connect_empty_database()
        transaction = RecordTransaction(RecordStore(connection.engine, is_sample=True), connection, self.types)
        return PipelineContext(
            transaction, Translator(chinese=True), date.today(), {}, units=self.units, system_tables=system_tables
        )


def load_pipeline_catalog(entries: Entries) -> PipelineCatalog:
    catalog = PipelineCatalog(RecordTypeRegistry.from_entries(entries["record_types"]))
    units = [location.validate(Unit, entry) for entry, location in entries["units"]]
    catalog.units = {
        clean(spelling).key: (unit.name, unit.measures or unit.name, unit.size)
        for unit in units
        for spelling in (unit.name, *unit.spellings)
    }
    rule_entries = _merge_entries(entries["rules"])
    pipeline_entries = _merge_entries(entries["staff"])
    catalog.rules = {name: location.validate(Rule, entry) for name, (entry, location) in rule_entries.items()}
    catalog.pipelines = {
        name: location.validate(PipelineSpec, entry) for name, (entry, location) in pipeline_entries.items()
    }
    catalog.locations = {name: location for name, (_, location) in pipeline_entries.items()}
    if rule_entries or pipeline_entries:
        context = catalog.create_dry_run_context()
        for name, (_, location) in rule_entries.items():
            try:
                check_rule(catalog.rules[name], context)
            except ExpressionError as error:
                raise location.error(str(error)) from None
        # Only a rule with `set` can add a column that a later stage uses, so the others need not run again.
        rule_index = {key: [rule for rule in rules if rule.set] for key, rules in catalog.build_rule_index().items()}
        for name, spec in catalog.pipelines.items():
            _check_pipeline(spec, catalog, rule_index, catalog.locations[name])
    return catalog


def check_rule(rule: Rule, context: PipelineContext) -> None:
    types = context.transaction.types
    record_type = types.find(rule.type)
    if record_type is None:
        raise ExpressionError(f"there is no record type `{rule.type}`. {suggest(rule.type, types)}")
    stages.apply_rules(context, context.load_records(record_type), [rule])


def _merge_entries(entries: list[tuple[Any, Place]]) -> dict[str, tuple[Any, Place]]:
    """Index `entries` by id. An entry that repeats an id overrides only the keys that it contains."""
    merged: dict[str, tuple[Any, Place]] = {}
    for entry, location in entries:
        name = str(entry.get("id")) if isinstance(entry, dict) else str(location)
        if name in merged:
            entry = merged[name][0] | entry
        merged[name] = (entry, location)
    return merged


def _check_pipeline(spec: PipelineSpec, catalog: PipelineCatalog, rule_index: RuleIndex, location: Place) -> None:
    context = catalog.create_dry_run_context()
    for name in spec.needs:
        if name not in catalog.types:
            raise location.at("needs").error(f"there is no record type `{name}`. {suggest(name, catalog.types)}")
    for index, stage in enumerate(spec.pipeline):
        try:
            context.scope.evaluate(stage.only_if)
            with suppress(PipelineExit):
                run_stage(stage, rule_index, context)
            for message in (*stage.say, *stage.suggest, *stage.checks):
                scope = context.scope
                if message.each:
                    scope = scope.bind_frame(scope.get_table(message.each))
                scope.evaluate(message.when)
                for template in message.text:
                    scope.render_template(template)
        except ExpressionError as error:
            raise location.at("pipeline", index).error(str(error)) from None
    for index, trigger in enumerate(spec.collaboration.on_complete):
        try:
            for source in (trigger.condition, *trigger.arguments.values()):
                compile_expression(source)
        except ExpressionError as error:
            raise location.at("collaboration", "onComplete", index).error(str(error)) from None


@cache
def _connect_empty_database() -> sa.Connection:
    connection = sa.create_engine("sqlite://", connect_args={"check_same_thread": False}).connect()
    tables.metadata.create_all(connection, [tables.records, tables.revisions])
    return connection
