"""The catalog schema of rules, pipelines, task triggers and schedules. The field names are public catalog keys."""

from datetime import datetime
from typing import Any, Literal

from croniter import croniter
from pydantic import AliasChoices, Field, field_validator

from ...router.catalog.forms import Words
from ..config.schema import StrictModel
from ..records.schema import Label

Capability = Literal["identify", "validate", "inspect", "compare", "repair", "optimize", "create", "generate"]
Expression = str | float | bool | None
# The item types of a `create` stage that are not record types.
ALERT = "alert"
REPORT = "report"


class Rule(StrictModel):
    id: str
    capability: Literal["identify", "validate", "inspect", "compare", "repair", "optimize"]
    type: str
    when: str
    group: str = ""
    priority: Literal["P0", "P1", "P2", "P3"] = "P2"
    message: Label | None = None
    set: dict[str, Expression] = {}
    enabled: bool = True


class MessageTemplate(StrictModel):
    text: Label
    when: str | None = None
    each: str | None = None  # a table name: `text` is rendered for each of its first `limit` matching rows
    limit: int = Field(5, ge=1, le=100)


class StopCondition(MessageTemplate):
    """If `when` is true, the pipeline stops and outputs `text`."""

    when: str
    ask: str | None = None  # the argument that the user is asked to provide again
    failed: bool = False


class Chart(StrictModel):
    label: str
    value: str
    kind: Literal["bar", "line"] = "bar"


class TableSpec(StrictModel):
    table: str
    title: Label
    columns: dict[str, Label]  # maps each expression to its column header
    chart: Chart | None = None


class Period(StrictModel):
    field: str
    default: str | None = None


class Expansion(StrictModel):
    """Recursively follows rows from the field `parent` to the field `child`, multiplying the field `times`."""

    parent: str
    child: str
    times: str
    every_level: bool = False  # if False, only leaf rows are returned


class Stage(StrictModel):
    capability: Capability
    item_types: Words = Field([], validation_alias=AliasChoices("item_types", "item_type"))
    table: str | None = None
    name: str | None = Field(None, alias="as")
    context: dict[str, Any] = {}
    only_if: str | None = None
    # The query clauses, in order of application.
    match: dict[str, str] = {}
    among: dict[str, str] = {}
    period: Period | None = None
    expand: Expansion | None = None
    compute: dict[str, Expression] = {}
    where: str | None = None
    group_by: Words = []
    totals: dict[str, str] = {}
    sort: Words = []
    limit: int | None = Field(None, ge=1)
    # The parameters of the capability.
    rules: str | None = None
    values: dict[str, Expression] = {}
    output: Literal["answer", "report"] = "answer"
    say: list[MessageTemplate] = []
    suggest: list[MessageTemplate] = []
    show: list[TableSpec] = []
    # Evaluated after the rules are applied and the items are created.
    figures: dict[str, Expression] = {}
    focus: dict[str, str] = {}
    checks: list[StopCondition] = []

    @property
    def writes(self) -> bool:
        creates_records = any(name.lower() not in (ALERT, REPORT) for name in self.item_types)
        return self.capability == "repair" or (self.capability == "create" and creates_records)


class TaskTrigger(StrictModel):
    target: str
    condition: str = "true"
    task_type: str = Field("", alias="taskType")
    arguments: dict[str, str] = {}


class Collaboration(StrictModel):
    on_complete: list[TaskTrigger] = Field(default=[], alias="onComplete")


class Schedule(StrictModel):
    cron: str
    arguments: dict[str, Any] = {}

    @field_validator("cron")
    @classmethod
    def _validate_cron(cls, cron: str) -> str:
        if not croniter.is_valid(cron, strict=True):
            raise ValueError(
                "expected a cron expression with minute, hour, day, month and weekday, as in `0 8 * * 1-5`"
            )
        return cron

    def get_last_due_time(self, now: datetime) -> datetime:
        due: datetime = croniter(self.cron, now).get_prev(datetime)
        return due


class PipelineSpec(StrictModel):
    """An entry of the catalog's `staff` section: a pipeline, its task triggers and its schedule."""

    id: str
    name: Label | None = None
    worker: Literal[""] = ""  # must be empty: a script is configured in a tool's `run`
    needs: Words = []  # the pipeline fails if any of these record types has no records
    pipeline: list[Stage] = Field([], max_length=64)
    collaboration: Collaboration = Collaboration()
    tasks: dict[str, str] = {}  # maps each task type to the tool or pipeline that runs it
    schedule: Schedule | None = None

    @property
    def writes(self) -> bool:
        return any(stage.writes for stage in self.pipeline)
