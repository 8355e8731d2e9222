"""The schemas of a catalog's `run` and `mcp_servers` entries."""

from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field

from ...router.documents import Place
from ..config.schema import Seconds, StrictModel, Url, expand_variables


class RunConfig(StrictModel):
    timeout: Seconds | None = None


class ScriptConfig(RunConfig):
    script: Path
    env: dict[str, str] = {}


class HttpConfig(RunConfig):
    http: Url
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"] = "POST"
    headers: dict[str, str] = {}


class BossAgentsConfig(RunConfig):
    bossagents: Url
    headers: dict[str, str] = {}


class McpConfig(RunConfig):
    mcp: str
    tool: str | None = None


class PipelineConfig(RunConfig):
    pipeline: str


class BuiltInConfig(RunConfig):
    builtin: Literal["import", "report", "tasks"]
    otherwise: str | None = None  # for a report: the pipeline to run if there are no earlier results


class McpServerConfig(StrictModel):
    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = {}
    url: Url | None = None
    transport: Literal["streamable-http", "sse"] | None = None  # None: `sse` if the path of `url` ends in /sse
    headers: dict[str, str] = {}
    prefix: str = Field("", pattern=r"^\S*$")


_CONFIG_TYPES: dict[str, type[RunConfig]] = {
    "script": ScriptConfig,
    "http": HttpConfig,
    "mcp": McpConfig,
    "bossagents": BossAgentsConfig,
    "pipeline": PipelineConfig,
    "builtin": BuiltInConfig,
}


def parse_run_config(entry: object, location: Place) -> RunConfig:
    kinds = [kind for kind in _CONFIG_TYPES if isinstance(entry, dict) and kind in entry]
    if len(kinds) != 1:
        raise location.error(f"`run` needs exactly one of {', '.join(_CONFIG_TYPES)}.")
    config = location.validate(_CONFIG_TYPES[kinds[0]], expand_variables(entry))
    if isinstance(config, HttpConfig) and "{" in urlsplit(config.http).netloc:
        raise location.error("an argument may not choose the host. Put {placeholders} in the path or the query.")
    return config


def parse_server_config(entry: object, location: Place) -> McpServerConfig:
    config = location.validate(McpServerConfig, expand_variables(entry))
    if bool(config.command) == bool(config.url):
        raise location.error("an MCP server needs either a `command` or a `url`.")
    return config
