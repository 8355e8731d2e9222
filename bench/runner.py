"""Runs the whole benchmark."""

import logging
import random
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter

from ..edge.config.schema import FACTORY_PACK, ResolvedSettings
from ..edge.core.paths import get_cache_directory
from ..edge.domain.run import RunView
from ..edge.inference.artifact_cache import fitted_router, tuned_encoder
from ..edge.inference.manager import ModelManager
from ..edge.tools.catalog_loader import load_site_catalog
from ..edge.tools.registry import build_client_registry
from ..router.catalog.model import Catalog
from ..router.decision import Decision
from ..router.errors import RouterError
from ..router.router import Router
from ..router.scoring import Case
from .accuracy import AccuracyScorer, OperatingPoint, build_decisions
from .baselines import BASELINES, DEFAULT_SETFIT_STEPS, BaselineConfig, BaselinePrediction
from .baselines.launcher import BaselineProcess, build_baseline_config
from .cloud_baseline import measure_cloud_latency
from .comparison import compute_ratios, find_deficits
from .http_timing import ServerFactory, TimingResult, time_endpoint, time_servers
from .load_generator import CHAT_ENDPOINT, RUN_ENDPOINT, measure_call_ms
from .processes import STARTUP_TIMEOUT_SECONDS, build_mtrouter_command, run_server, time_command
from .results import MTROUTER_NAME, Latency, Results, SystemResult
from .sandbox import create_sandbox, select_runnable_tools
from .speedup import Outcome, Speedup, compute_speedup_by_staff
from .system_info import get_system_info
from .training_examples import collect_training_examples
from .workload import build_workload, read_requests

TOLERATED_ERRORS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
CLI_SAMPLE_COUNT = 3
SETUP_DESCRIPTION = (
    "As `mtrouter serve` runs it. It also reads arguments, splits compound requests and tells goals from calls."
)
FINE_TUNING_NOTE = " Its encoder was tuned beforehand by `mtrouter train`, which is not in the time of its fit."
_DECISION_ADAPTER = TypeAdapter(Decision)
log = logging.getLogger("mtrouter")


@dataclass
class BenchmarkOptions:
    baseline_names: list[str]
    requests_file: Path | None = None
    request_limit: int | None = None
    baseline_example_limit: int | None = None
    setfit_steps: int = DEFAULT_SETFIT_STEPS
    cloud_sample_count: int = 0
    run_external_reads: bool = False
    use_cached_fit: bool = False


def run_benchmark(settings: ResolvedSettings, options: BenchmarkOptions) -> Results:
    catalog = load_site_catalog(settings)
    # Resolved first, because the sandbox may override MTROUTER_CACHE.
    baseline_cache_directory = get_cache_directory()
    dialogues = read_requests(options.requests_file, catalog)
    tools = select_runnable_tools(catalog, include_external=options.run_external_reads)
    with create_sandbox(settings, tools, keep_cache=options.use_cached_fit) as sandbox_settings:
        return BenchmarkRunner(settings, sandbox_settings, catalog, dialogues, options).run(baseline_cache_directory)


class BenchmarkRunner:
    def __init__(
        self,
        settings: ResolvedSettings,
        sandbox_settings: ResolvedSettings,
        catalog: Catalog,
        dialogues: list[list[Case]],
        options: BenchmarkOptions,
    ):
        self._settings = settings
        self._sandbox_settings = sandbox_settings
        self._catalog = catalog
        self._options = options
        self._model_manager = ModelManager(sandbox_settings).start()
        start_time = time.perf_counter()
        self._model_manager.router(catalog)
        self._fit_seconds = None if options.use_cached_fit else time.perf_counter() - start_time
        self._model_manager.choose_device()
        encoder = self._model_manager.folder and tuned_encoder(self._model_manager.folder, catalog.tuning)
        self._fitted = fitted_router(catalog, encoder, "router")
        self._examples = collect_training_examples(settings, self._fitted)
        self._workload = build_workload(dialogues, self._examples, self._fitted.examples, options.request_limit)
        self._scorer = AccuracyScorer(catalog, self._workload.cases)

    def run(self, baseline_cache_directory: Path) -> Results:
        settings = self._settings
        options = self._options
        workload = self._workload

        log.info("Timing %d requests in Python, then sweeping tolerated_error.", len(workload.cases))
        router = self._build_router(settings.tolerated_error)
        python_latencies_ms = self._time_python_api(router)
        sweep = {
            tolerated_error: list(map(self._build_router(tolerated_error).route, workload.texts))
            for tolerated_error in sorted({*TOLERATED_ERRORS, settings.tolerated_error})
        }

        shuffled_examples = random.Random(0).sample(self._examples, len(self._examples))
        baseline_examples = shuffled_examples[: options.baseline_example_limit]
        baseline_config = build_baseline_config(
            self._catalog, baseline_examples, baseline_cache_directory, self._model_manager.device, options.setfit_steps
        )
        with tempfile.TemporaryDirectory(prefix="mtrouter-baselines-") as directory:
            baselines, skip_reasons = _fit_baselines(options.baseline_names, baseline_config, Path(directory))
            log.info("Timing %s over HTTP.", ", ".join([MTROUTER_NAME, *baselines]))
            factories = [self._create_server_factory(), *(baseline.serve for baseline in baselines.values())]
            route_timing, *baseline_timings = time_servers(factories, workload)
        decisions = list(map(_DECISION_ADAPTER.validate_json, route_timing.single_client.bodies))
        setup = SETUP_DESCRIPTION + (FINE_TUNING_NOTE if self._catalog.tuning else "")
        mtrouter_result = self._build_system_result(setup, self._fit_seconds, route_timing, decisions, sweep)
        baseline_results = {
            name: self._build_baseline_result(name, baselines[name], timing, mtrouter_result)
            for name, timing in zip(baselines, baseline_timings, strict=True)
        }

        log.info("Timing %s, %s and `mtrouter route`.", RUN_ENDPOINT.path, CHAT_ENDPOINT.path)
        run_load = time_endpoint(self._create_server_factory(), workload, RUN_ENDPOINT)
        chat_load = time_endpoint(self._create_server_factory(), workload, CHAT_ENDPOINT)
        latency_by_interface = {
            "Python": _summarize_by_tier(python_latencies_ms, decisions),
            "HTTP route": _summarize_by_tier(route_timing.single_client.latencies_ms, decisions),
            "HTTP run": _summarize_by_tier(run_load.latencies_ms, decisions),
            "HTTP chat": _summarize_by_tier(chat_load.latencies_ms, decisions),
            "command, with its start": {"all": self._time_cli()},
        }

        tools = list(map(build_client_registry(self._catalog, router).get_definition, self._catalog.tools))
        cloud_latency = measure_cloud_latency(settings.upstream, workload.texts[: options.cloud_sample_count], tools)
        runs = map(RunView.model_validate_json, run_load.bodies)
        outcomes = list(map(Outcome.from_run, workload.cases, runs, run_load.latencies_ms))
        return Results(
            date=datetime.now(settings.effective_timezone).isoformat(" ", "minutes"),
            machine=get_system_info(self._model_manager, settings, baselines),
            catalog="the factory pack" if settings.catalog == FACTORY_PACK else settings.catalog.name,
            tools=len(self._catalog.tools),
            tools_run=len(self._sandbox_settings.tools.only or ()),
            examples=len(self._examples),
            peer_examples=len(baseline_examples),
            requests=len(workload.cases),
            requests_file=options.requests_file.name if options.requests_file else None,
            left_out=workload.excluded_counts,
            tolerated_error=settings.tolerated_error,
            scores=self._scorer.score_with_arguments(decisions),
            by_tag=self._scorer.score_by_tag(decisions, ignore_arguments=False),
            curve=[
                OperatingPoint.from_scores(tolerated_error, self._scorer.score_with_arguments(sweep_decisions))
                for tolerated_error, sweep_decisions in sweep.items()
            ],
            latency=latency_by_interface,
            cloud=cloud_latency,
            speedup=Speedup.from_outcomes(outcomes, cloud_latency.mean_ms),
            by_staff=compute_speedup_by_staff(outcomes, self._catalog, cloud_latency.mean_ms),
            contenders={MTROUTER_NAME: mtrouter_result, **baseline_results},
            absent=skip_reasons,
            ratios={name: compute_ratios(mtrouter_result, result) for name, result in baseline_results.items()},
            losses=[
                deficit
                for name, result in baseline_results.items()
                for deficit in find_deficits(mtrouter_result, name, result)
            ],
        )

    def _build_router(self, tolerated_error: float) -> Router:
        return Router(self._fitted, self._model_manager.encoder, tolerated_error)

    def _time_python_api(self, router: Router) -> list[float]:
        router.warm_up()
        for text in self._workload.warm_up_texts:
            router.route(text)
        return [measure_call_ms(router.route, text) for text in self._workload.texts]

    def _create_server_factory(self) -> ServerFactory:
        """Each factory has a separate data directory, so that learned state does not carry over between endpoints."""
        data_directory = tempfile.mkdtemp(dir=self._sandbox_settings.data_dir.parent)
        command = build_mtrouter_command("serve", "--config", self._sandbox_settings.file, "--data-dir", data_directory)
        return lambda: run_server(command)

    def _time_cli(self) -> Latency:
        command = build_mtrouter_command("route", "--config", self._sandbox_settings.file, "--")
        texts = self._workload.texts[:CLI_SAMPLE_COUNT]
        return Latency.from_samples([1000 * time_command([*command, text], STARTUP_TIMEOUT_SECONDS) for text in texts])

    def _build_baseline_result(
        self, name: str, baseline: BaselineProcess, timing: TimingResult, mtrouter_result: SystemResult
    ) -> SystemResult:
        predictions = [BaselinePrediction(**body["prediction"]) for body in timing.single_client.parsed_bodies]
        thresholds = self._scorer.select_thresholds(predictions, mtrouter_result.scores.get_percentage("wrong") or 0.0)
        sweep = {threshold: build_decisions(predictions, threshold) for threshold in thresholds}
        decisions = build_decisions(predictions, BASELINES[name].threshold)
        return self._build_system_result(baseline.setup_description, baseline.fit_seconds, timing, decisions, sweep)

    def _build_system_result(
        self,
        setup: str,
        fit_seconds: float | None,
        timing: TimingResult,
        decisions: list[Decision],
        sweep: dict[float, list[Decision]],
    ) -> SystemResult:
        return SystemResult(
            setup=setup,
            fit_seconds=fit_seconds,
            start_seconds=timing.startup_seconds,
            memory_mb=timing.memory_mb,
            latency=Latency.from_samples(timing.single_client.latencies_ms),
            throughput=timing.throughput,
            scores=self._scorer.score_tool_selection(decisions),
            by_tag=self._scorer.score_by_tag(decisions, ignore_arguments=True),
            curve=[
                OperatingPoint.from_scores(setting, self._scorer.score_tool_selection(sweep_decisions))
                for setting, sweep_decisions in sweep.items()
            ],
        )


def _fit_baselines(
    names: list[str], config: BaselineConfig, parent_directory: Path
) -> tuple[dict[str, BaselineProcess], dict[str, str]]:
    """Returns the fitted baselines, and the reason for skipping each of the others."""
    baselines = {}
    skip_reasons = {name: "it was not chosen for this run" for name in BASELINES if name not in names}
    for name in names:
        log.info("Fitting baseline %s on %d examples.", name, len(config.texts))
        try:
            baselines[name] = BaselineProcess(name, config, parent_directory)
        except RouterError as error:
            skip_reasons[name] = str(error)
            log.warning("Skipping baseline %s: %s", name, error)
    return baselines, skip_reasons


def _summarize_by_tier(latencies_ms: list[float], decisions: Sequence[Decision]) -> dict[str, Latency]:
    samples_by_tier: dict[str, list[float]] = {"all": latencies_ms}
    for decision, latency_ms in sorted(zip(decisions, latencies_ms, strict=True), key=lambda pair: pair[0].tier):
        samples_by_tier.setdefault(decision.tier, []).append(latency_ms)
    return {tier: Latency.from_samples(samples) for tier, samples in samples_by_tier.items()}
