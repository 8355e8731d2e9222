"""Runs and steps. The views are the API models; their subclasses add the state needed to resume after a restart."""

import uuid
from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Any, Literal

from pydantic import BaseModel, Field

from ...router.catalog.plans import PlanStep
from ...router.decision import Decision

RunStatus = Literal["running", "needs_input", "needs_approval", "done", "delegated", "failed", "cancelled", "unhandled"]
StepStatus = Literal[
    "pending", "running", "needs_input", "needs_approval", "done", "delegated", "failed", "skipped", "cancelled"
]
# The caller of scheduled runs, which every caller can read and approve.
SYSTEM_CALLER = "plant"


def get_utc_now() -> datetime:
    return datetime.now(timezone.utc)


def generate_id() -> str:
    return uuid.uuid4().hex


class StepView(BaseModel):
    id: str
    tool: str
    arguments: dict[str, Any]
    after: list[str] = []
    status: StepStatus = "pending"
    result: dict[str, Any] | None = None
    attempts: int = 0
    outcome_unknown: bool = Field(default=False, description="It was cut off, and may or may not have taken effect.")
    preview: dict[str, Any] | None = Field(default=None, description="What it would change, if its tool can say.")
    instead_of: str | None = Field(default=None, description="The tool that failed, for which this one stands in.")
    superseded: bool = Field(default=False, description="It did not finish, and later steps were planned in its place.")
    started_at: datetime | None = None
    ended_at: datetime | None = None


class Step(StepView):
    is_read: bool = False
    repeatable: bool = False
    confirm: bool = False  # needs approval, and is not yet approved
    promised: bool = False  # requires a durable checkpoint: it is a write, or was shown for approval
    runner: str = ""  # the identity of its runner; empty if the step is delegated to the caller
    secret_names: list[str] = []
    previews: bool = False  # its runner can compute a preview before approval
    handed_over: bool = False  # delegated to the caller although a local runner exists
    handed_on: bool = False  # its `onComplete` tasks have been enqueued


class Target(BaseModel):
    percent: float
    measure: str
    achieved: float | None = Field(default=None, description="None if no result measures it.")

    @property
    def is_missed(self) -> bool:
        return self.achieved is not None and self.achieved < self.percent


class Plan(BaseModel):
    source: Literal["playbook", "remembered", "cloud", "single"]
    name: str = ""
    rationale: str = ""
    confidence: float
    target: Target | None = None
    tries_for_target: int = 0
    tries_for_failure: int = 0


class Synthesis(BaseModel):
    summary: str
    key_findings: list[str]
    reasoning_chain: list[str]
    failed_steps: list[str]
    confidence: float
    suggestions: list[str]


class RunView(BaseModel):
    id: str = Field(default_factory=generate_id)
    status: RunStatus = "running"
    text: str
    decision: Decision | None = Field(description="None when the caller named the tool.")
    steps: Sequence[StepView] = []
    plan: Plan | None = Field(default=None, description="For a goal: where its steps came from.")
    synthesis: Synthesis | None = Field(default=None, description="For a goal: what its results come to.")
    answer: str | None = None
    approval: str | None = Field(default=None, description="Names what waits now. Send it back to approve only that.")
    by_cloud: bool = Field(default=False, description="The cloud chose its steps, or wrote its answer.")
    created_at: datetime = Field(default_factory=get_utc_now)


class Run(RunView):
    steps: list[Step] = []
    caller: str
    user: str
    chinese: bool
    driver: str | None = None  # the workflow that executes it, as "<node id>.<workflow id>"
    planned: list[PlanStep] = []  # the steps before their `$from` references were resolved
    chain: list[str] = []  # for a task: the tools that triggered it, followed by its own tool
    root: str = ""  # for a task: the id of the first run in the chain
    owner: str | None = None  # identifies its session
    subjects: dict[str, Any] = {}  # the playbook arguments extracted from the goal
    history: list[dict[str, str]] = Field(default=[], exclude=True)  # the conversation so far, for the planner
    is_local_only: bool = False  # nothing about it may be sent to the cloud
    version: int = Field(default=0, exclude=True)
    saved_at: float | None = Field(default=None, exclude=True)  # Unix time of the last save
    # The real values of masked arguments, by step id. They are stored separately, and only while the run is open.
    secrets: dict[str, dict[str, Any]] = Field(default={}, exclude=True)

    @property
    def is_open(self) -> bool:
        return self.status in ("running", "needs_approval")

    @property
    def is_handled_locally(self) -> bool:
        return not self.by_cloud and self.status not in ("unhandled", "failed")

    @property
    def has_unknown_outcome(self) -> bool:
        return any(step.outcome_unknown for step in self.steps)

    def filter_steps(self, *statuses: StepStatus) -> list[Step]:
        return [step for step in self.steps if step.status in statuses]

    def get_unmasked_arguments(self, step: Step) -> dict[str, Any]:
        return step.arguments | self.secrets.get(step.id, {})

    def unmask_delegated_steps(self) -> "Run":
        """Unmask the arguments of delegated steps, which the caller must run. Only the delegating response has them."""
        if not self.secrets:
            return self
        steps = [
            step.model_copy(update={"arguments": self.get_unmasked_arguments(step)})
            if step.status == "delegated"
            else step
            for step in self.steps
        ]
        return self.model_copy(update={"steps": steps})

    @property
    def secret_values(self) -> list[Any]:
        return [value for secrets in self.secrets.values() for value in secrets.values()]
