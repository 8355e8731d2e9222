"""Plan a request that the router could not turn into calls. The upstream model is used after the local sources."""

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...router.catalog.plan_checks import PlanError, checked
from ...router.catalog.plans import PlanStep
from ...router.decision import Call
from ..cloud.errors import UpstreamError
from ..cloud.tool_selection import select_tools
from ..config.schema import PlanningSettings
from ..domain.run import Plan, Run, Step
from ..execution import transitions
from ..execution.formatting import format_refusal, localize_description
from ..execution.run_builder import add_sequential_steps, add_step
from ..execution.synthesis import format_synthesis
from ..tools.registry import ToolRegistry
from .llm_planner import request_plan, request_summary
from .placeholders import check_placeholders
from .plan_cache import PlanCache
from .playbooks import instantiate_playbook
from .targets import measure_achieved_percent, parse_target

if TYPE_CHECKING:
    from ..cloud.client import UpstreamClient

MIN_PLAYBOOK_CONFIDENCE = 0.5
# The quality of these plans is not measured, so their confidence values are conventions.
CLOUD_CONFIDENCE = 0.8
SINGLE_READ_CONFIDENCE = 0.4
MAX_TARGET_ATTEMPTS = 2
MAX_FALLBACK_CANDIDATES = 5
log = logging.getLogger("mtrouter.plans")


class Planner:
    def __init__(
        self,
        get_registry: Callable[[], ToolRegistry],
        cloud: "UpstreamClient | None",
        plan_cache: PlanCache,
        settings: PlanningSettings,
        on_tool_selection: Callable[[Run, list[Call]], None],
    ) -> None:
        """`on_tool_selection` receives the calls that the upstream model selects for a request that is not a goal."""
        self._get_registry = get_registry
        self._cloud = cloud
        self._plan_cache = plan_cache
        self._settings = settings
        self._on_tool_selection = on_tool_selection

    def can_plan(self, run: Run) -> bool:
        return self._cloud is not None or (self._is_goal(run) and self._settings.fallback_to_single)

    async def plan_locally(self, run: Run, registry: ToolRegistry) -> bool:
        return self._is_goal(run) and (
            self._plan_from_playbook(run, registry) or await self._plan_from_cache(run, registry)
        )

    async def plan_run(self, run: Run) -> None:
        registry = self._get_registry()
        message_key = "no_cloud"
        cause = ""
        if self._cloud:
            try:
                if self._is_goal(run):
                    await self.plan_with_cloud(run, registry)
                else:
                    await self._select_tools(self._cloud, run, registry)
                return
            except UpstreamError as error:
                message_key = "cloud_down"
                cause = str(error)
        if not (self._is_goal(run) and self._settings.fallback_to_single and _plan_single_read(run, registry, cause)):
            transitions.settle_without_steps(run, "unhandled", format_refusal(run, registry, message_key, cause))

    async def plan_with_cloud(self, run: Run, registry: ToolRegistry) -> None:
        steps = await self._request_cloud_plan(run, registry)
        run.by_cloud = True
        _start_plan(run, Plan(source="cloud", confidence=CLOUD_CONFIDENCE), steps, registry)

    def substitute_tool(self, run: Run, step: Step) -> None:
        """The alternative tool must accept every argument: dropping one would change the meaning of the call."""
        registry = self._get_registry()
        original_tool = step.instead_of or step.tool
        if not (step.is_read and step.attempts and original_tool in registry.tools):
            return
        alternatives = registry.tools[original_tool].handling.alternatives
        if step.tool in alternatives:
            alternatives = alternatives[alternatives.index(step.tool) + 1 :]
        for name in alternatives:
            alternative = registry.tools[name]
            if (
                alternative.runner
                and step.arguments.keys() <= alternative.tool.parameters.keys()
                and not alternative.checker.problem(step.arguments, complete=True)
            ):
                needs_approval = alternative.needs_approval(step.arguments)
                transitions.substitute_tool(step, name, alternative.identity, needs_approval=needs_approval)
                return

    async def revise_plan(self, run: Run) -> None:
        plan = run.plan
        assert plan is not None
        registry = self._get_registry()
        if plan.target:
            plan.target.achieved = measure_achieved_percent(run, plan.target, registry.catalog.measures)
        unfinished = [step for step in run.filter_steps("failed", "skipped") if not step.superseded]
        # After a failed write, only the user can decide how to continue.
        if plan.source == "single" or any(step.status == "failed" and not step.is_read for step in unfinished):
            return
        if unfinished and not plan.tries_for_failure:
            plan.tries_for_failure += 1
            if steps := await self._request_additional_steps(run, registry):
                for step in unfinished:
                    step.superseded = True
                _add_steps(run, steps, registry)
        while (
            plan.target
            and plan.target.is_missed
            and plan.tries_for_target < MAX_TARGET_ATTEMPTS
            and not run.filter_steps("pending")
        ):
            plan.tries_for_target += 1
            steps = _build_additional_steps(run, plan, registry) or await self._request_additional_steps(run, registry)
            _add_steps(run, steps, registry)

    async def review_plan(self, run: Run) -> None:
        plan = run.plan
        synthesis = run.synthesis
        if not (plan and synthesis) or run.status not in ("done", "failed"):
            return
        succeeded = run.status == "done" and not (plan.tries_for_failure or (plan.target and plan.target.is_missed))
        if plan.source == "remembered":
            self._plan_cache.record_use(plan.name, succeeded=succeeded)
        elif plan.source == "cloud" and succeeded and not any(step.secret_names for step in run.steps):
            self._plan_cache.save_plan(run.caller, run.text, run.planned)
        if not self._cloud or not self._cloud.upstream.share_results or run.is_local_only:
            return
        if response := await request_summary(self._cloud, run, synthesis):
            summary, suggestions = response
            synthesis.summary = f"{summary}\n{synthesis.summary}"
            synthesis.suggestions = suggestions or synthesis.suggestions
            run.answer = format_synthesis(run, synthesis)

    def _is_goal(self, run: Run) -> bool:
        return self._settings.enabled and run.decision is not None and run.decision.action == "plan"

    def _plan_from_playbook(self, run: Run, registry: ToolRegistry) -> bool:
        goal = registry.router.goal(run.text) if registry.router else None
        if not (goal and goal.playbook and goal.confidence >= MIN_PLAYBOOK_CONFIDENCE):
            return False
        playbook = registry.catalog.playbooks[goal.playbook]
        steps = instantiate_playbook(playbook.steps, run.text, goal.arguments, registry.catalog.tools)
        required_ids = {step.id for step in playbook.steps if not (step.supporting or step.when)}
        if not required_ids <= {step.id for step in steps} or not 0 < len(steps) <= self._settings.max_steps:
            return False
        run.subjects = goal.arguments
        rationale = localize_description(run, playbook.description)
        plan = Plan(source="playbook", name=playbook.name, rationale=rationale, confidence=goal.confidence)
        _start_plan(run, plan, steps, registry)
        return True

    async def _plan_from_cache(self, run: Run, registry: ToolRegistry) -> bool:
        match = await self._plan_cache.find_similar_plan(run.caller, run.text)
        if match is None or len(match.steps) > self._settings.max_steps:
            return False
        try:
            check_placeholders(match.steps, [], run.text)
            steps = checked(match.steps, registry.catalog.tools)
        except PlanError:  # the catalog has changed since the plan was cached
            return False
        plan = Plan(source="remembered", name=match.plan_id, confidence=CLOUD_CONFIDENCE * match.similarity)
        _start_plan(run, plan, steps, registry)
        return True

    async def _select_tools(self, cloud: "UpstreamClient", run: Run, registry: ToolRegistry) -> None:
        assert run.decision is not None
        selection = await select_tools(cloud, run.history, run.text, run.decision, registry)
        run.by_cloud = True
        add_sequential_steps(run, selection.calls, registry)
        self._on_tool_selection(run, selection.calls)
        for step in run.steps:
            # The router declined this request, possibly correctly, so a write needs approval unless `confirm` is false.
            if not step.is_read and registry.tools[step.tool].handling.confirm is not False:
                step.confirm = step.promised = True
        if not run.steps:
            transitions.settle_without_steps(run, "done", selection.text)

    async def _request_cloud_plan(self, run: Run, registry: ToolRegistry) -> list[PlanStep]:
        if self._cloud is None:
            raise UpstreamError("no `upstream` is set")
        if run.is_local_only:
            raise UpstreamError("`chat.forward` is `never`")
        try:
            planning = request_plan(self._cloud, run, registry, self._settings.max_steps)
            return await asyncio.wait_for(planning, self._settings.timeout / 1000)
        except asyncio.TimeoutError:
            raise UpstreamError(f"no plan within {self._settings.timeout / 1000:g} s") from None

    async def _request_additional_steps(self, run: Run, registry: ToolRegistry) -> list[PlanStep]:
        try:
            return await self._request_cloud_plan(run, registry)
        except UpstreamError as error:
            log.debug("could not get additional steps for run %s: %s", run.id, error)
            return []


def _start_plan(run: Run, plan: Plan, steps: list[PlanStep], registry: ToolRegistry) -> None:
    plan.target = parse_target(run.text, registry.catalog.measures)
    transitions.start_plan(run, plan)
    _add_steps(run, steps, registry)


def _add_steps(run: Run, steps: list[PlanStep], registry: ToolRegistry) -> None:
    for planned in steps:
        step = add_step(run, planned.id, planned.tool, planned.arguments, planned.needs, registry)
        run.planned.append(planned.model_copy(update={"arguments": step.arguments}))
        # No user requested this call, so a write needs approval regardless of the tool's settings.
        if not step.is_read:
            step.confirm = step.promised = True


def _build_additional_steps(run: Run, plan: Plan, registry: ToolRegistry) -> list[PlanStep]:
    playbook = registry.catalog.playbooks.get(plan.name) if plan.source == "playbook" else None
    if playbook is None or len(playbook.if_short) < plan.tries_for_target:
        return []
    used_ids = {step.id for step in run.steps}
    steps = [step for step in playbook.if_short[plan.tries_for_target - 1] if step.id not in used_ids]
    done_ids = [step.id for step in run.filter_steps("done")]
    return instantiate_playbook(steps, run.text, run.subjects, registry.catalog.tools, done_ids)


def _plan_single_read(run: Run, registry: ToolRegistry, cause: str) -> bool:
    for call in registry.router.nearest_calls(run.text, MAX_FALLBACK_CANDIDATES) if registry.router else ():
        bound_tool = registry.tools[call.tool]
        arguments = bound_tool.tool.default_args | call.arguments
        if bound_tool.tool.effect == "read" and not bound_tool.checker.problem(arguments, complete=True):
            plan = Plan(source="single", rationale=cause, confidence=SINGLE_READ_CONFIDENCE)
            _start_plan(run, plan, [PlanStep(id="s1", tool=call.tool, arguments=arguments)], registry)
            return True
    return False
