"""Implements `mtrouter eval-plans`: compares the tools of each plan with the expected tools."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from ...router.errors import FileError, RouterError
from ...router.scoring import Case, read_cases
from ..app.container import Application
from ..cloud.errors import UpstreamError
from ..config.schema import ResolvedSettings
from ..dispatch.request import LOCAL_CALLER
from ..execution.run_builder import create_run

MAX_EXTRA_TOOLS = 2


def score_plans(settings: ResolvedSettings, cases_file: Path, *, use_upstream: bool) -> dict[str, float]:
    """`planned` is a percentage of the goals, and `good` a percentage of the plans.

    Without `use_upstream`, plans come only from the playbooks.
    """
    if use_upstream and not settings.upstream:
        raise RouterError("--cloud requires an upstream model. Set `upstream` in the --config file.")
    with tempfile.TemporaryDirectory() as scratch_directory:
        application = Application(
            settings.model_copy(update={"data_dir": Path(scratch_directory), "database": None}), serving=False
        )
        cases = [
            case for dialogue in read_cases(cases_file, application.get_snapshot().tools) for case in dialogue.turns
        ]
        if not (goals := [case for case in cases if case.action == "plan" and case.calls]):
            raise FileError(f'{cases_file}:1: no case has the action "plan" and a list of expected calls.')
        application.reloader.fit_router()
        return asyncio.run(_score_goals(application, goals, use_upstream=use_upstream))


async def _score_goals(application: Application, goals: list[Case], *, use_upstream: bool) -> dict[str, float]:
    registry = application.get_snapshot()
    create_plan = application.planner.plan_with_cloud if use_upstream else application.planner.plan_locally
    is_good_by_plan = []
    latencies_ms = []
    last_error = None
    assert registry.router is not None
    async with application.open():
        for case in goals:
            start_time = time.perf_counter()
            run = create_run(case.text, registry.router.route(case.text), LOCAL_CALLER, LOCAL_CALLER)
            try:
                await create_plan(run, registry)
            except UpstreamError as error:
                last_error = error
            if planned_tools := {step.tool for step in run.steps}:
                latencies_ms.append((time.perf_counter() - start_time) * 1000)
                expected_tools = {call.tool for call in case.calls}
                is_good_by_plan.append(
                    expected_tools <= planned_tools and len(planned_tools - expected_tools) <= MAX_EXTRA_TOOLS
                )
    if last_error and not is_good_by_plan:
        raise RouterError(f"the upstream model produced no plan: {last_error}")
    return {
        "goals": len(goals),
        "planned": round(100 * len(is_good_by_plan) / len(goals), 1),
        "good": round(100 * statistics.mean(is_good_by_plan or [0]), 1),
        "p50_ms": round(statistics.median(latencies_ms or [0]), 1),
    }
