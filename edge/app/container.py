"""The composition root: constructs every service and passes it its dependencies."""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from threading import Event
from typing import TYPE_CHECKING

from ..config.schema import ResolvedSettings
from ..core.http_client import HttpClientPool
from ..dispatch.routing import RoutingService
from ..dispatch.run_factory import RunFactory
from ..dispatch.service import RequestDispatcher
from ..dispatch.sessions import SessionService
from ..execution.executor import Executor
from ..execution.failover import FailoverMonitor
from ..execution.step_runner import StepRunner
from ..inference.manager import ModelManager
from ..integrations.chat.client_tools import ClientRouterCache
from ..learning.items import Learned
from ..learning.labeling import request_phrase_suggestions
from ..learning.repository import LearnedItemRepository
from ..learning.router_updater import RouterUpdater
from ..learning.service import LearningService
from ..observability.alerts import AlertManager
from ..observability.feishu import FeishuNotifier
from ..observability.usage_stats import UsageStats
from ..pipelines.record_service import RecordService
from ..pipelines.registry import CatalogSnapshot
from ..pipelines.rule_registry import RuleRegistry
from ..pipelines.runners import PipelineDependencies
from ..planning.plan_cache import PlanCache
from ..planning.planner import Planner
from ..records.store_selector import RecordStoreSelector
from ..storage.database import Database
from ..storage.run_repository import RunRepository
from ..storage.turn_repository import TurnRepository
from ..tasks.queue import TaskQueue
from ..tasks.scheduler import TaskScheduler
from ..tasks.triggers import TaskTriggers
from ..tasks.worker import TaskWorker
from .catalog_reloader import CatalogReloader
from .lifespan import BackgroundJob, Lifespan
from .registry_builder import ToolRegistryBuilder
from .retention import RetentionJob
from .store_health import StoreHealth

if TYPE_CHECKING:
    from ..cloud.client import UpstreamClient
    from ..execution.dbos_recovery import WorkflowRecovery


class Application:
    """Workflow recovery and the background jobs exist only with `serving`."""

    def __init__(self, site: ResolvedSettings, *, serving: bool) -> None:
        self.settings = site
        self.model_manager = ModelManager(site)
        http_clients = HttpClientPool()
        notifier = FeishuNotifier(site.feishu, http_clients)
        self.alerts = AlertManager(site.alerts, http_clients, notifier)
        self.usage_stats = UsageStats()

        database = Database(site, verify=serving)
        self.store_health = StoreHealth(database, site.data_dir, self.alerts)
        self.runs = RunRepository(database)
        self.turns = TurnRepository(database)
        self.tasks = TaskQueue(database)
        learned_items = LearnedItemRepository(database)
        plan_cache = PlanCache(database)
        record_stores = RecordStoreSelector(site, database)
        rules = RuleRegistry(database)
        self.pipeline_dependencies = PipelineDependencies(site, record_stores, rules, self.alerts)

        # These two modules are imported only when needed, because each costs start-up time and memory.
        self.cloud: UpstreamClient | None = None
        if site.upstream:
            from ..cloud import client

            self.cloud = client.UpstreamClient(
                site.upstream, http_clients, self.alerts, self.usage_stats.cloud_latency.add
            )
        recovery: WorkflowRecovery | None = None
        if serving:
            from ..execution import dbos_recovery

            recovery = dbos_recovery.WorkflowRecovery(site.data_dir, database)

        # The two lambdas refer to services that are constructed later, and are not called during construction.
        router_updater = RouterUpdater(
            learned_items,
            self.model_manager,
            site.learning,
            lambda router: self.reloader.publish_router(router),
            self._suggest_phrases,
        )
        self.learning = LearningService(router_updater, self.get_snapshot, rules, site.learning)
        step_runner = StepRunner(
            self.get_snapshot,
            site.tools.max_parallel,
            site.deep_think.default_retries,
            self.alerts,
            lambda run: self.sessions.load_previous_results(run),
        )
        self.planner = Planner(
            self.get_snapshot, self.cloud, plan_cache, site.deep_think, self.learning.handle_upstream_calls
        )
        triggers = TaskTriggers(self.tasks, self.get_snapshot, notifier)
        settled_listeners = [triggers.handle_settled_run, self.learning.handle_run_outcome]
        self.executor = Executor(self.runs, self.planner, step_runner, recovery, site.deep_think, settled_listeners)

        scheduler = TaskScheduler(site, self.tasks, self.get_snapshot, record_stores)
        task_worker = TaskWorker(self.tasks, scheduler, self.executor, self.get_snapshot, rules)
        self.registry_builder = ToolRegistryBuilder(site, http_clients, self.pipeline_dependencies, task_worker)
        self.reloader: CatalogReloader = CatalogReloader(
            site, self.model_manager, self.registry_builder, record_stores, router_updater
        )

        jobs: list[BackgroundJob] = []
        if recovery:
            retention = RetentionJob(
                site, database, self.runs, self.turns, self.tasks, plan_cache, learned_items, self.executor, recovery
            )
            failover = FailoverMonitor(recovery.node_id, database, self.runs, self.executor)
            jobs = [
                retention.run_periodically,
                failover.monitor_runs,
                task_worker.poll_queue,
                self.store_health.monitor_store,
            ]
        self._lifespan = Lifespan(
            database, http_clients, notifier, rules, self.registry_builder, self.learning, self.executor, recovery, jobs
        )

        self.sessions: SessionService = SessionService(site, self.turns, self.executor)
        self.routing = RoutingService(self.alerts)
        client_routers = ClientRouterCache(self.model_manager)
        run_factory = RunFactory(site, self.routing, client_routers, self.planner, self.sessions, self.learning)
        self.dispatcher = RequestDispatcher(
            site, self.get_snapshot, run_factory, self.executor, self.sessions, self.usage_stats
        )

    def get_snapshot(self) -> CatalogSnapshot:
        return self.reloader.snapshot

    def start_learning_threads(self, stop: Event) -> None:
        self._lifespan.start_learning_threads(stop)

    def create_record_service(self, caller: str) -> RecordService:
        return RecordService(self.pipeline_dependencies, self.get_snapshot().roster.types, caller)

    def open(self) -> AbstractAsyncContextManager[None]:
        return self._lifespan.open()

    def _suggest_phrases(self, corrections: Sequence[Learned]) -> list[str]:
        """Called on the learning thread, while the upstream client must be used on the event loop."""
        event_loop = self._lifespan.event_loop
        if self.cloud is None or event_loop is None:
            return []
        return asyncio.run_coroutine_threadsafe(
            request_phrase_suggestions(self.cloud, corrections), event_loop
        ).result()
