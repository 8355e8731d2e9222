"""Translates MTClaw's config.json to mtrouter's settings."""

import logging
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ...router.documents import Place
from .schema import Forwarding, Seconds, UpstreamSettings

_MTCLAW_ONLY_KEYS = {"listen_host", "listen_port", "functions_file", "scripts_dir", "routing", "qwen"}
# `mtrouter` is read separately. The others configure the routing model, which mtrouter replaces.
_UNTRANSLATED_KEYS = {"mtrouter", "max_tool_rounds", "routing_timeout_s"}
logger = logging.getLogger("mtrouter")


class _IgnoreExtraModel(BaseModel):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class _ModelEndpoint(_IgnoreExtraModel):
    base_url: str = ""
    model: str = ""
    api_key: str = ""


class _FeatureFlag(_IgnoreExtraModel):
    enabled: bool | None = None
    tools: list[str] | None = None
    mode: Literal["permissive", "strict"] = "permissive"
    always_true: bool = False


_FlagOrBoolean = Annotated[
    _FeatureFlag, BeforeValidator(lambda value: {"enabled": value} if isinstance(value, bool) else value)
]


class _MTClawConfig(_IgnoreExtraModel):
    listen_host: str
    listen_port: int = Field(ge=0, le=65535)
    functions_file: Path
    scripts_dir: Path
    upstream: _ModelEndpoint
    routing: _ModelEndpoint = _ModelEndpoint()
    qwen: _ModelEndpoint = _ModelEndpoint()
    tool_exec_timeout_s: Seconds = 30
    tools_base_dir: str | None = None
    fr_completion_check: _FlagOrBoolean = _FeatureFlag()
    fr_context_history: _FlagOrBoolean = _FeatureFlag()
    fr_context_preserve: _FlagOrBoolean = _FeatureFlag()
    qwen_completion_check: _FlagOrBoolean = _FeatureFlag()
    qwen_context_history: _FlagOrBoolean = _FeatureFlag()
    qwen_context_preserve: _FlagOrBoolean = _FeatureFlag()
    debug_logging: _FlagOrBoolean = _FeatureFlag()
    delegate_tools_to_openclaw: _FlagOrBoolean = _FeatureFlag()


def is_mtclaw_config(document: object) -> bool:
    return isinstance(document, dict) and bool(document.keys() & _MTCLAW_ONLY_KEYS)


def translate_mtclaw_config(document: dict[str, Any], location: Place) -> dict[str, Any]:
    config = location.validate(_MTClawConfig, document)
    directory = location.file.absolute().parent
    if ignored_keys := sorted(map(str, document.keys() - _MTClawConfig.model_fields.keys() - _UNTRANSLATED_KEYS)):
        logger.warning("%s: ignoring unsupported keys: %s.", location.file, ", ".join(ignored_keys))
    upstream = None
    if config.upstream.base_url:
        upstream_values = config.upstream.model_dump()
        upstream = location.at("upstream").validate(UpstreamSettings, upstream_values).model_dump(exclude_unset=True)
    delegation = config.delegate_tools_to_openclaw
    return {
        "host": config.listen_host,
        "port": config.listen_port,
        "catalog": directory / config.functions_file.expanduser(),
        "data_dir": directory / "mtrouter-data",
        "log_dir": directory / "logs",
        "debug": bool(config.debug_logging.enabled),
        "upstream": upstream,
        "tools": {"timeout": config.tool_exec_timeout_s},
        "chat": {
            "forward": _get_forwarding_mode(config),
            "delegate": delegation.enabled is not False and (delegation.tools or True),
        },
        "continuous_mode": {
            "enabled": config.fr_context_history.enabled is not False or bool(config.qwen_context_history.enabled),
            "keep_across_cloud": bool(config.fr_context_preserve.enabled or config.qwen_context_preserve.enabled),
        },
        "mtclaw": {
            "scripts_dir": directory / config.scripts_dir.expanduser(),
            "tools_base_dir": directory / Path(config.tools_base_dir).expanduser() if config.tools_base_dir else None,
        },
        "other_secrets": [config.routing.api_key, config.qwen.api_key],
    }


def _get_forwarding_mode(config: _MTClawConfig) -> Forwarding:
    completion_check = config.fr_completion_check
    if completion_check.always_true:
        return "never"
    if completion_check.enabled is False and not config.qwen_completion_check.enabled:
        return "always"
    return "unfinished" if completion_check.mode == "strict" else "failed"
