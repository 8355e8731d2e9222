"""Liveness, readiness, health and metrics endpoints."""

import asyncio
from typing import TYPE_CHECKING, Any, Literal

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field

from ...app.container import Application
from ...observability import metrics
from ...tools.protocol import Runner

if TYPE_CHECKING:
    from ...cloud.client import UpstreamClient

MAX_CONCURRENT_CHECKS = 32
_HEALTHY_STATUSES = {"ok", "not set", "delegated"}


class Readiness(BaseModel):
    status: Literal["ok", "unavailable"]
    ready: bool
    device: str
    device_reason: str = Field(description="Why a better device is not in use.")
    model: Literal["encoder", "ngrams"] | None = Field(description="What is routing now, if anything.")
    tools: int
    detail: str
    catalog_error: str | None = Field(description="Why the catalogue on disk is not the one in use.")


class Checks(BaseModel):
    status: Literal["ok", "degraded"]
    tools: dict[str, str] = Field(description="`ok`, `delegated`, or the problem.")
    cloud: str = Field(description="`ok`, `not set`, or the problem.")
    store: str = Field(description="`ok`, or why the database accepts no writes.")
    breaker: Literal["open", "closed"]
    alerts: dict[str, str]


def add_routes(app: FastAPI, application: Application) -> None:
    @app.get("/health", name="health")
    async def get_liveness() -> dict[str, Any]:
        """200 while the process is alive."""
        return {"status": "ok", "tools_loaded": len(application.get_snapshot().catalog.tools)}

    @app.get("/ready", responses={503: {"model": Readiness}}, name="ready")
    async def get_readiness(request: Request, response: Response) -> Readiness:
        """200 once the final model is fitted, while the store accepts writes, whatever the cloud's state."""
        store_error = await application.store_health.find_problem()
        model_manager = application.model_manager
        reloader = application.reloader
        router = application.get_snapshot().router
        is_ready = reloader.is_ready and not store_error
        response.status_code = 200 if is_ready else 503
        is_fitting = model_manager.encoder and not reloader.is_ready
        # The error may quote the catalog, and this endpoint needs no authentication.
        catalog_error = reloader.load_error if "caller" in request.scope else reloader.load_error and "see the log"
        return Readiness(
            status="ok" if is_ready else "unavailable",
            ready=is_ready,
            device=model_manager.device,
            device_reason=model_manager.device_reason,
            model=None if router is None else "encoder" if router.encoder else "ngrams",
            tools=len(application.get_snapshot().catalog.tools),
            detail=store_error or ("fitting the router and proving the device" if is_fitting else model_manager.detail),
            catalog_error=catalog_error,
        )

    @app.get("/v1/health", name="checks")
    async def check_dependencies() -> Checks:
        """Whether the store, each tool and the cloud can be used. No tool is run, and no completion is spent."""
        store = await application.store_health.find_problem() or "ok"
        tools = application.get_snapshot().tools
        semaphore = asyncio.Semaphore(MAX_CONCURRENT_CHECKS)

        async def check_component(component: "Runner | UpstreamClient | None", status_if_absent: str) -> str:
            async with semaphore:
                return (await component.check_health() or "ok") if component else status_if_absent

        cloud, *tool_statuses = await asyncio.gather(
            check_component(application.cloud, "not set"),
            *(check_component(tool.runner, "delegated") for tool in tools.values()),
        )
        is_healthy = {store, cloud, *tool_statuses} <= _HEALTHY_STATUSES and not application.alerts.active_alerts
        return Checks(
            status="ok" if is_healthy else "degraded",
            tools=dict(zip(tools, tool_statuses, strict=True)),
            cloud=cloud,
            store=store,
            breaker="open" if application.cloud and application.cloud.breaker.is_open else "closed",
            alerts=application.alerts.active_alerts,
        )

    @app.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}}, name="prometheus")
    async def get_metrics() -> Response:
        encoder = application.model_manager.encoder
        readings = await asyncio.to_thread(encoder.devices.sensors) if encoder else {}
        metrics.record_device_metrics(application.model_manager.device, readings)
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
