"""Build the tool registry from the catalog files."""

import re
from pathlib import Path

from ...router.catalog.model import Handling, Tool
from ...router.documents import suggest
from ..config.schema import ResolvedSettings
from ..core.hashing import compute_digest
from ..core.http_client import HttpClientPool
from ..core.redaction import MIN_SECRET_LENGTH
from ..pipelines.definitions import PipelineCatalog, load_pipeline_catalog
from ..pipelines.registry import CatalogSnapshot
from ..pipelines.runners import ImportRunner, PipelineDependencies, PipelineRunner, ReportRunner
from ..tools.builtin import commands
from ..tools.catalog_loader import create_catalog_loader, read_catalog
from ..tools.environment import build_script_environment, is_secret_name
from ..tools.http_runner import BossAgentsRunner, HttpRunner, PendingIntents
from ..tools.mcp_runner import CLOSE_TIMEOUT_SECONDS, McpClientPool, McpRunner
from ..tools.protocol import FailingRunner, Runner
from ..tools.registry import BoundTool, ToolRegistry
from ..tools.schema import (
    BossAgentsConfig,
    BuiltInConfig,
    HttpConfig,
    McpConfig,
    PipelineConfig,
    RunConfig,
    ScriptConfig,
    parse_run_config,
)
from ..tools.script_runner import ScriptRunner

# The default for pipelines, imports and reports, which may process many records.
INTERNAL_TOOL_TIMEOUT_SECONDS = 300.0
MTCLAW_SUFFIXES = (".sh", ".js", ".py")


class ToolRegistryBuilder:
    """Owns the MCP connections, which outlive a reload."""

    def __init__(
        self,
        settings: ResolvedSettings,
        http_clients: HttpClientPool,
        dependencies: PipelineDependencies,
        task_runner: Runner,
    ) -> None:
        self._settings = settings
        self._http_clients = http_clients
        self._dependencies = dependencies
        self._task_runner = task_runner
        self._mcp_clients = McpClientPool()
        self.files: set[Path] = set()  # read by the last build, even if it failed
        self.pending_bossagents_intents = PendingIntents()

    @property
    def has_servers(self) -> bool:
        return bool(self._mcp_clients.clients_by_name)

    @property
    def has_changed_tool_list(self) -> bool:
        """Whether an MCP server has announced a change since its tools were last listed."""
        return any(server.is_tool_list_stale for server in self._mcp_clients.clients_by_name.values())

    def build(self) -> CatalogSnapshot:
        self._mcp_clients.clients_by_name = {}
        loader = create_catalog_loader(self._mcp_clients)
        self.files = loader.files
        catalog, builtin_names = read_catalog(self._settings, loader)
        pipeline_catalog = load_pipeline_catalog(loader.for_the_box)
        run_configs = {
            name: parse_run_config(policy.run, policy.place.at("run"))
            for name, policy in catalog.handling.items()
            if policy.run
        }
        secrets = [
            *self._settings.secrets,
            *(secret for config in run_configs.values() for secret in _extract_secrets(config)),
        ]
        environment = build_script_environment(self._settings, secrets)
        maskable_secrets = [secret for secret in set(secrets) if len(secret) >= MIN_SECRET_LENGTH]
        snapshot = CatalogSnapshot(catalog, {}, maskable_secrets, roster=pipeline_catalog)
        for name, tool in catalog.tools.items():
            policy = catalog.handling[name]
            config = run_configs.get(name)
            if isinstance(config, PipelineConfig | BuiltInConfig):
                snapshot.tools[name] = self._bind_internal_tool(tool, policy, config, pipeline_catalog)
                continue
            if config:
                runner: Runner | None = self._create_runner(tool, policy, config, environment)
            elif name in builtin_names and not any(file.is_file() for file in self._list_mtclaw_scripts(name)):
                runner = commands.BuiltinCommandRunner(name, self._settings, self.files, snapshot.secrets)
            else:
                runner = self._create_mtclaw_runner(name, environment) if self._settings.mtclaw else None
            timeout = (config and config.timeout) or self._settings.tools.timeout
            identity = compute_digest(_get_identity_fields(config)) if runner else ""
            snapshot.tools[name] = BoundTool(tool, policy, runner, timeout, identity)
        for name, spec in pipeline_catalog.pipelines.items():
            if spec.pipeline and name not in snapshot.tools:
                tool = Tool(name, "", {}, {}, [], [], [], [], "write" if spec.writes else "read", name, {})
                policy = Handling(None, None, False, [], pipeline_catalog.locations[name])
                snapshot.tools[name] = self._bind_internal_tool(
                    tool, policy, PipelineConfig(pipeline=name), pipeline_catalog
                )
        snapshot.check_task_targets()
        if (allowed := self._settings.tools.only) is not None:
            for name in snapshot.tools.keys() - set(allowed):
                snapshot.tools[name] = BoundTool(snapshot.tools[name].tool, snapshot.tools[name].handling)
        return snapshot

    def _bind_internal_tool(
        self, tool: Tool, policy: Handling, config: PipelineConfig | BuiltInConfig, pipeline_catalog: PipelineCatalog
    ) -> BoundTool:
        name = config.pipeline if isinstance(config, PipelineConfig) else config.otherwise
        location = policy.place.at("run")
        pipelines = {spec.id: spec for spec in pipeline_catalog.pipelines.values() if spec.pipeline}
        if name and name not in pipelines:
            raise location.error(f"`staff` has no pipeline `{name}`. {suggest(name, pipelines)}")
        spec = pipelines.get(str(name))
        kind = getattr(config, "builtin", None)
        previews = kind == "import" or bool(spec and spec.writes)
        if previews and (tool.effect != "write" or kind == "report"):
            raise location.error("this changes records. Give the tool `effect: write`, and no report such a pipeline.")
        runner: Runner = self._task_runner if kind == "tasks" else ImportRunner(self._dependencies, pipeline_catalog)
        if kind == "report":
            runner = ReportRunner(self._dependencies, pipeline_catalog, spec)
        elif spec:
            runner = PipelineRunner(self._dependencies, pipeline_catalog, spec)
        return BoundTool(
            tool,
            policy,
            runner,
            config.timeout or INTERNAL_TOOL_TIMEOUT_SECONDS,
            compute_digest(_get_identity_fields(config)),
            previews,
        )

    def close_unused_connections(self, registry: ToolRegistry | None) -> None:
        """Close the MCP connections that `registry` does not use. With None, close all of them."""
        runners = [bound_tool.runner for bound_tool in registry.tools.values()] if registry else []
        used_clients = [runner.client for runner in runners if isinstance(runner, McpRunner)]
        self._mcp_clients.close_unused_clients(used_clients, 0 if registry else CLOSE_TIMEOUT_SECONDS)

    def _create_mtclaw_runner(self, name: str, environment: dict[str, str]) -> Runner:
        if not re.fullmatch("[A-Za-z0-9_]+", name):
            return FailingRunner(f"invalid function name: {name}")
        return ScriptRunner(self._list_mtclaw_scripts(name), environment, None)

    def _list_mtclaw_scripts(self, name: str) -> list[Path]:
        assert self._settings.mtclaw
        return [self._settings.mtclaw.scripts_dir / f"{name}{suffix}" for suffix in MTCLAW_SUFFIXES]

    def _create_runner(self, tool: Tool, policy: Handling, config: RunConfig, environment: dict[str, str]) -> Runner:
        location = policy.place.at("run")
        if isinstance(config, ScriptConfig):
            directory = location.file.absolute().parent
            return ScriptRunner([directory / config.script], environment | config.env, directory)
        if isinstance(config, HttpConfig):
            return HttpRunner(config, self._http_clients)
        if isinstance(config, BossAgentsConfig):
            if not tool.staff_id:
                raise location.error("a BossAgents runner needs the id of a staff member. Give the tool a `staff_id`.")
            return BossAgentsRunner(config, tool.staff_id, self._http_clients, self.pending_bossagents_intents)
        assert isinstance(config, McpConfig)
        if config.mcp not in self._mcp_clients.clients_by_name:
            raise location.error(
                f"`mcp_servers` has no `{config.mcp}`. {suggest(config.mcp, self._mcp_clients.clients_by_name)}"
            )
        return McpRunner(self._mcp_clients.clients_by_name[config.mcp], config.tool or tool.name)


def _get_identity_fields(config: RunConfig | None) -> object:
    return config and config.model_dump(exclude={"timeout", "headers", "env"})


def _extract_secrets(config: RunConfig) -> list[str]:
    values = {**getattr(config, "headers", {}), **getattr(config, "env", {})}
    return [value.split()[-1] for name, value in values.items() if value.strip() and is_secret_name(name)]
