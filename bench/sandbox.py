"""An isolated copy of a site's catalog and routing settings, with no access to its data or external services."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..edge.config.loader import load_settings
from ..edge.config.schema import ResolvedSettings
from ..edge.inference.artifact_cache import prepared_encoder
from ..edge.tools.schema import BuiltInConfig, PipelineConfig, parse_run_config
from ..router.catalog.model import Catalog

# These environment variables would override the sandbox's settings file.
_OVERRIDE_VARIABLES = [f"MTROUTER_{name}" for name in ("CONFIG", "CATALOG", "DATA_DIR", "MODEL", "API_KEY")]


def select_runnable_tools(catalog: Catalog, *, include_external: bool) -> list[str]:
    """Returns the read tools that are pipelines or built-in commands.

    Scripts and services access the site's real systems, so they are returned only with `include_external`.
    """

    def is_internal(name: str) -> bool:
        handling = catalog.handling[name]
        return bool(handling.run) and isinstance(
            parse_run_config(handling.run, handling.place), PipelineConfig | BuiltInConfig
        )

    return [
        name
        for name, tool in catalog.tools.items()
        if tool.effect == "read" and (include_external or is_internal(name))
    ]


@contextmanager
def create_sandbox(settings: ResolvedSettings, tools: list[str], *, keep_cache: bool) -> Iterator[ResolvedSettings]:
    """Enables only `tools`. Without `keep_cache`, this process and its children use an empty cache directory."""
    encoder_directory = prepared_encoder(settings.model)
    original_environment = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="mtrouter-bench-") as directory:
        file = Path(directory, "settings.json")
        file.write_text(json.dumps(_build_sandbox_settings(settings, tools, encoder_directory), default=str), "utf-8")
        try:
            for name in _OVERRIDE_VARIABLES:
                os.environ.pop(name, None)
            if not keep_cache:
                os.environ["MTROUTER_CACHE"] = str(Path(directory, "cache"))
            yield load_settings(file)
        finally:
            os.environ.clear()
            os.environ.update(original_environment)


def _build_sandbox_settings(settings: ResolvedSettings, tools: list[str], encoder_directory: Path) -> dict[str, Any]:
    """Copies only the listed settings, which exclude the database, upstream, inbox, webhooks and API keys."""
    values = {
        "catalog": settings.catalog.absolute(),
        "data_dir": "data",
        "model": encoder_directory,
        "tools": settings.tools.model_dump() | {"only": tools},
        # Without an upstream, a goal would fall back to the most similar tool and be counted as handled.
        "deep_think": settings.deep_think.model_dump() | {"fallback_to_single": False},
        **settings.model_dump(include={"device", "tolerated_error", "language"}),
    }
    if settings.mtclaw is None:
        return values
    mtclaw_defaults = {"listen_host": "127.0.0.1", "listen_port": 0, "upstream": {}}
    return mtclaw_defaults | settings.mtclaw.model_dump() | {"functions_file": values["catalog"], "mtrouter": values}
