"""The schema of the settings file."""

import os
import re
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, SecretStr

from ...router.router import DEFAULT_TOLERATED_ERROR

FACTORY_PACK = Path(__file__).parents[1] / "factory" / "catalog.yaml"
Device = Literal["auto", "musa", "cuda", "cpu"]
Forwarding = Literal["never", "unhandled", "failed", "unfinished", "always"]
DATABASE_FILE = "mtrouter.db"
HUB_NAME_PATTERN = re.compile(r"\w[\w.-]*/\w[\w.-]*")
VARIABLE_PATTERN = re.compile(r"\$\{([A-Z0-9_]+)\}")


def _validate_http_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("expected an absolute URL that starts with http:// or https://")
    return url


def _validate_database_url(url: SecretStr) -> SecretStr:
    if urlsplit(url.get_secret_value()).scheme.partition("+")[0] not in ("postgresql", "postgres"):
        raise ValueError("expected postgresql://user:password@host/name; omit the setting to use SQLite")
    return url


Url = Annotated[str, AfterValidator(_validate_http_url)]
Seconds = Annotated[float, Field(gt=0, le=86400)]


class StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class UpstreamSettings(StrictModel):
    base_url: Url
    model: str = Field(min_length=1)
    api_key: SecretStr = SecretStr("")
    share_results: bool = False
    share_answers: bool | None = None  # None: see `ResolvedSettings.shares_answers`
    extra_body: dict[str, JsonValue] = {}  # added to the requests that mtrouter itself composes
    timeout: Seconds = 120
    stream_timeout: Seconds = 600
    retries: int = Field(2, ge=0, le=5)


class ToolSettings(StrictModel):
    timeout: Seconds = 30
    max_parallel: int = Field(default=16, ge=1, le=256)
    pass_env: list[str] = []
    only: list[str] | None = None  # allow list; calls to any other tool are delegated to the caller


class ChatSettings(StrictModel):
    forward: Forwarding = "unhandled"
    delegate: bool | list[str] = True
    loopback_caller: str | None = None  # the `api_keys` entry that a local, keyless /v1/execute_tool request acts as


class PlanningSettings(StrictModel):
    enabled: bool = True
    max_steps: int = Field(default=8, ge=1, le=32)
    parallel_execution: bool = True
    fallback_to_single: bool = True
    default_retries: int = Field(default=3, ge=0, le=10)
    timeout: int = Field(default=60_000, gt=0, le=86_400_000)  # milliseconds


class SessionSettings(StrictModel):
    enabled: bool = True
    context_ttl: Seconds = 3600
    max_history: int = Field(default=20, ge=1, le=200)
    keep_across_cloud: bool = False


class LearningSettings(StrictModel):
    from_cloud: bool = True
    refit_interval: Seconds = 300


class DiscoverySettings(StrictModel):
    auto_discover: bool = True
    refresh_interval: Seconds = 300


class AlertSettings(StrictModel):
    webhook: Url | None = None
    after_failures: int = Field(default=5, ge=1)


class FeishuSettings(StrictModel):
    webhook: Url
    secret: SecretStr = SecretStr("")
    keyword: str = ""  # for a bot that accepts only messages that contain this keyword


class MTClawSettings(StrictModel):
    """Settings of an MTClaw configuration that have no equivalent in mtrouter's format."""

    scripts_dir: Path
    tools_base_dir: Path | None = None


class Settings(StrictModel):
    catalog: Path = FACTORY_PACK
    data_dir: Path = user_data_path("mtrouter")
    database: Annotated[SecretStr, AfterValidator(_validate_database_url)] | None = None
    log_dir: Path | None = None
    debug: bool = False
    host: str = "127.0.0.1"
    port: int = Field(18790, ge=0, le=65535)
    api_keys: dict[str, Annotated[SecretStr, Field(min_length=1)]] = {}
    model: str | None = None
    device: Device = "auto"
    tolerated_error: float = Field(DEFAULT_TOLERATED_ERROR, ge=0, le=0.5)
    retention_days: float = Field(30, gt=0, le=3650)
    upstream: UpstreamSettings | None = None
    tools: ToolSettings = ToolSettings()
    chat: ChatSettings = ChatSettings()
    deep_think: PlanningSettings = PlanningSettings()
    continuous_mode: SessionSettings = SessionSettings()
    learning: LearningSettings = LearningSettings()
    tools_registry: DiscoverySettings = DiscoverySettings()
    alerts: AlertSettings = AlertSettings()
    feishu: FeishuSettings | None = None
    inbox: Path | None = None
    sample_plant: bool = True
    timezone: ZoneInfo | None = None
    language: Literal["zh", "en"] = "zh"


class ResolvedSettings(Settings):
    """The effective settings, with the fields that the loader derives and a file cannot set."""

    file: Path | None = None
    mtclaw: MTClawSettings | None = None
    other_secrets: list[SecretStr] = []

    @property
    def log_directory(self) -> Path:
        return self.log_dir or self.data_dir / "logs"

    @property
    def inbox_directory(self) -> Path:
        return self.inbox or self.data_dir / "inbox"

    @property
    def effective_timezone(self) -> tzinfo | None:
        return self.timezone or datetime.now().astimezone().tzinfo

    @property
    def shares_answers(self) -> bool:
        """Whether the history sent upstream includes local answers. With an MTClaw configuration the default is yes."""
        if self.upstream is None:
            return False
        if self.upstream.share_answers is not None:
            return self.upstream.share_answers
        return self.upstream.share_results if "share_results" in self.upstream.model_fields_set else bool(self.mtclaw)

    @property
    def secrets(self) -> list[str]:
        keys = [*self.api_keys.values(), *self.other_secrets]
        if self.upstream:
            keys.append(self.upstream.api_key)
        if self.feishu:
            keys += [self.feishu.secret, SecretStr(self.feishu.webhook)]
        password = urlsplit(self.database.get_secret_value()).password if self.database else None
        return list(filter(None, [*(key.get_secret_value() for key in keys), self.alerts.webhook, password]))


def expand_variables(value: Any) -> Any:
    """Recursively replaces each ${NAME} with that environment variable, or with an empty string if it is unset."""
    if isinstance(value, dict):
        return {key: expand_variables(item) for key, item in value.items()}
    if isinstance(value, list):
        return [expand_variables(item) for item in value]
    return VARIABLE_PATTERN.sub(lambda match: os.environ.get(match[1], ""), value) if isinstance(value, str) else value
