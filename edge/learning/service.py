"""The entry point for learning: receives corrections, the upstream model's tool calls, and the outcomes of runs."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from ...router.decision import Call
from ...router.documents import suggest
from ...router.errors import RequestError
from ...router.language.text import clean
from ...router.scoring import ExpectedCall
from ..config.schema import LearningSettings
from ..core.errors import NotReadyError
from ..core.hashing import compute_digest
from ..core.redaction import MASK
from ..domain.run import Run
from ..pipelines.definitions import check_rule
from ..pipelines.expressions.frame import ExpressionError
from ..pipelines.registry import CatalogSnapshot
from ..pipelines.rule_registry import RuleRegistry
from ..pipelines.schema import Rule
from ..records.changeset import Change
from ..tools.redaction import mask_request_text
from .items import Learned, Repair, Source
from .router_updater import RouterUpdater
from .rule_mining import MIN_OCCURRENCES

MAX_CALLS = 8
Value = TypeVar("Value")
log = logging.getLogger("mtrouter.learning")


class LearningService:
    """Runs learning jobs in submission order on one thread, so that they never block a request."""

    def __init__(
        self,
        updater: RouterUpdater,
        get_snapshot: Callable[[], CatalogSnapshot],
        rule_registry: RuleRegistry,
        settings: LearningSettings,
    ):
        self.updater = updater
        self._repository = updater.repository
        self._get_snapshot = get_snapshot
        self._rule_registry = rule_registry
        self._settings = settings
        self._executor = ThreadPoolExecutor(1, "learning")
        self._rules_revision: object = "never"

    async def run_job(self, job: Callable[[], Value]) -> Value:
        """Run `job` on the learning thread. When this returns, its changes are in effect on this node."""

        def run_and_sync() -> Value:
            value = job()
            self.sync_learned_items()
            return value

        return await asyncio.wrap_future(self._executor.submit(run_and_sync))

    async def close(self) -> None:
        """Wait for queued jobs. This avoids the loop's default executor, which DBOS replaces and has shut down."""
        await asyncio.wrap_future(self._executor.submit(lambda: None))
        self._executor.shutdown()

    def sync_learned_items(self) -> None:
        """Apply the stored learned items to the router and to the data rules."""
        self.updater.sync_router()
        revision = self._repository.get_revision()
        if revision == self._rules_revision:
            return
        validation_context = self._get_snapshot().roster.create_dry_run_context()
        rules = []
        for item in self._repository.find(kind="data_rule", state="live"):
            rule = Rule.model_validate({**(item.rule or {}), "id": f"learned-{item.id}"})
            try:
                check_rule(rule, validation_context)
                rules.append(rule)
            except ExpressionError as error:  # the catalog has changed since the rule was learned
                log.warning("skipping a learned rule: %s", error)
        self._rule_registry.learned_rules = rules
        self._rules_revision = revision

    async def submit_correction(self, text: str, action: str, calls: list[ExpectedCall], caller: str) -> Learned:
        snapshot = self._get_snapshot()
        if snapshot.router is None:
            raise NotReadyError("not ready: the router is being fitted. /ready reports the progress.")
        calls = calls if action in ("call", "ask") else []
        if action in ("call", "ask") and not 0 < len(calls) <= MAX_CALLS:
            raise RequestError(f"calls: the action {action} needs 1 to {MAX_CALLS} calls")
        for call in calls:
            _validate_call(snapshot, call, action)
        text, calls = self._redact_secrets(text, calls)
        item = await self.run_job(partial(self.updater.add_correction, text, action, calls, caller))
        self._enqueue_job(self.updater.propose_rule_after, item)
        return item

    def handle_upstream_calls(self, run: Run, calls: Sequence[Call]) -> None:
        """Learn only if the router was unsure. A deliberate refusal, such as of a negation, must not be overridden."""
        if self._settings.from_cloud and run.decision and run.decision.is_unsure:
            self.handle_teacher_label(run.text, calls, run.caller)

    def handle_teacher_label(self, text: str, calls: Sequence[Call], caller: str) -> None:
        if len(calls) == 1 and (bound_tool := self._get_snapshot().tools.get(calls[0].tool)):
            arguments = calls[0].arguments
            parameters = bound_tool.tool.parameters
            normalized_text = clean(text).clean
            # A string argument that is not in the text came from the conversation history, which an example lacks.
            is_self_contained = all(
                clean(value).clean in normalized_text
                for name, value in arguments.items()
                if name in parameters and isinstance(value, str) and parameters[name].kind == "string"
            )
            if is_self_contained and not bound_tool.checker.problem(arguments, complete=False):
                text, (call,) = self._redact_secrets(text, [ExpectedCall(tool=calls[0].tool, arguments=arguments)])
                self._enqueue_job(self.updater.add_teacher_example, text, call, caller)

    def handle_run_outcome(self, run: Run) -> None:
        """Record an approved single-call run as a confirmed example, and a cancelled or failed one as evidence."""
        if not (run.decision and len(run.decision.calls) == len(run.steps) == 1) or MASK in run.text or run.is_open:
            return
        step = run.steps[0]
        if step.promised and not step.confirm and run.status in ("done", "delegated"):
            item = Learned(
                kind="example", source="approval", state="kept", text=run.text, action="call", caller=run.caller
            )
            item.calls = [ExpectedCall(tool=step.tool, arguments=step.arguments)]
            self._enqueue_job(self._repository.insert_unversioned, item)
        elif run.status in ("cancelled", "failed"):
            candidate = Learned(kind="example", source="errors", state="waiting", priority="P2", text=run.text)
            topic = compute_digest(run.status, step.tool, clean(run.text).key)
            self._enqueue_job(self._record_evidence, candidate, topic, run.caller)

    def handle_record_correction(self, change: Change, caller: str) -> None:
        for field, (before, after) in change.fields.items():
            if after is not None:
                self._propose_rule(
                    "corrections", Repair(type=change.type, field=field, before=before, after=after), caller
                )

    def handle_name_selection(self, type_name: str, unknown_name: str, selected_title: str, caller: str) -> None:
        """Record evidence that `unknown_name` is an alias of the record that the user then selected."""
        record_type = self._get_snapshot().roster.types.get(type_name)
        if record_type and "aliases" in record_type.fields:
            self._propose_rule("errors", Repair(type=type_name, before=selected_title, after=unknown_name), caller)

    def _propose_rule(self, source: Source, repair: Repair, caller: str) -> None:
        rule = repair.to_rule()
        candidate = Learned(kind="data_rule", source=source, state="waiting", priority="P1", rule=rule, repair=repair)
        self._enqueue_job(self._record_evidence, candidate, compute_digest(rule), caller)

    def _record_evidence(self, candidate: Learned, topic: str, caller: str) -> None:
        """Count one occurrence of `topic`. Propose `candidate` once, when there are MIN_OCCURRENCES."""
        self._repository.insert_unversioned(
            Learned(kind="evidence", source=candidate.source, state="kept", topic=topic)
        )
        evidence_count = self._repository.count(kind="evidence", topic=topic)
        if evidence_count >= MIN_OCCURRENCES and not self._repository.count(kind=candidate.kind, topic=topic):
            candidate.topic = topic
            candidate.caller = caller
            self.updater.propose(candidate)

    def _redact_secrets(self, text: str, calls: list[ExpectedCall]) -> tuple[str, list[ExpectedCall]]:
        """Mask secret values in `text`, and remove all arguments from each call that has a secret."""
        tools = self._get_snapshot().tools
        secrets = []
        redacted_calls = []
        for call in calls:
            arguments = call.arguments or {}
            call_secrets = [value for name, value in arguments.items() if name in tools[call.tool].secret_names]
            secrets += call_secrets
            redacted_calls.append(ExpectedCall(tool=call.tool) if call_secrets else call)
        return mask_request_text(text, secrets), redacted_calls

    def _enqueue_job(self, job: Callable[..., object], *arguments: object) -> None:
        def run_and_log_errors() -> None:
            try:
                job(*arguments)
            except Exception:
                log.exception("could not learn from a request")

        self._executor.submit(run_and_log_errors)


def _validate_call(snapshot: CatalogSnapshot, call: ExpectedCall, action: str) -> None:
    if call.tool not in snapshot.catalog.tools:
        raise RequestError(f"calls: there is no tool `{call.tool}`. {suggest(call.tool, snapshot.catalog.tools)}")
    bound_tool = snapshot.tools[call.tool]
    arguments = call.arguments or {}
    unknown_names = [name for name in arguments if name not in bound_tool.tool.parameters]
    error: str | None
    if unknown_names:
        error = f"it has no parameter {unknown_names[0]}"
    else:
        must_be_complete = action == "call" and call.arguments is not None
        error = bound_tool.checker.problem(bound_tool.tool.default_args | arguments, complete=must_be_complete)
    if error:
        raise RequestError(f"calls: {call.tool} does not accept this ({error})")
