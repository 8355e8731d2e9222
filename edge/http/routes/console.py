"""The web console's static files, and the endpoints that only it uses."""

import statistics
from itertools import islice
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response

from ....router.catalog.model import Tool
from ....router.language.text import is_chinese
from ...app.container import Application

CONSOLE_DIRECTORY = Path(__file__).parents[2] / "console"
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
# No external resources, no inline scripts, and no framing, which would allow clickjacking of the approve button.
STATIC_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}
MAX_EXAMPLES = 8


def _select_examples(tool: Tool, *, chinese: bool) -> list[str]:
    return list(
        islice((example.text for example in tool.examples if is_chinese(example.text) == chinese), MAX_EXAMPLES)
    )


def add_routes(app: FastAPI, application: Application) -> None:
    files = {file.name: file for file in CONSOLE_DIRECTORY.iterdir() if file.suffix in MEDIA_TYPES}

    @app.get("/", include_in_schema=False)
    @app.get("/console/{name}", include_in_schema=False)
    def get_console_file(name: str = "index.html") -> Response:
        if name not in files:
            raise HTTPException(404, "there is no such file")
        return Response(files[name].read_bytes(), media_type=MEDIA_TYPES[files[name].suffix], headers=STATIC_HEADERS)

    @app.get("/v1/catalog", name="catalog")
    async def get_catalog() -> list[dict[str, Any]]:
        """Each tool, with its first few examples in each language."""
        registry = application.get_snapshot()
        return [
            {
                "name": name,
                "description": tool.description,
                "effect": tool.effect,
                "runs_here": registry.tools[name].runner is not None,
                "parameters": [
                    {
                        key: getattr(parameter, key)
                        for key in ("name", "description", "kind", "required", "choices", "is_array")
                    }
                    for parameter in tool.parameters.values()
                ],
                "examples": {"zh": _select_examples(tool, chinese=True), "en": _select_examples(tool, chinese=False)},
                "example_count": len(tool.examples),
            }
            for name, tool in registry.catalog.tools.items()
        ]

    @app.get("/v1/overview", name="overview")
    async def get_overview(request: Request) -> dict[str, Any]:
        """Since the start: the caller's share handled on the box, times by tier, the speedup, device and alerts."""
        latencies_by_tier = {tier: sorted(recent) for tier, recent in application.routing.recent_ms.items() if recent}
        tiers = {
            tier: {
                "count": len(latencies),
                "p50_ms": statistics.median(latencies),
                "p99_ms": latencies[len(latencies) * 99 // 100],
            }
            for tier, latencies in latencies_by_tier.items()
        }
        device = {"device": application.model_manager.device, "device_reason": application.model_manager.device_reason}
        return (
            application.usage_stats.get_overview(request.scope["caller"])
            | device
            | {
                "tiers": tiers,
                "alerts": list(application.alerts.active_alerts.values()),
                "has_cloud": bool(application.cloud),
            }
        )
