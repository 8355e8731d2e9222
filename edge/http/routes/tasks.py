"""Endpoints for business rules and the task queue."""

from typing import Any

from fastapi import FastAPI, Request

from ...app.container import Application
from ..dependencies import Limit


def add_routes(app: FastAPI, application: Application) -> None:
    @app.get("/v1/rules", name="rules")
    async def list_rules() -> list[dict[str, Any]]:
        return await application.pipeline_dependencies.rule_registry.list_rules(application.get_snapshot().roster)

    @app.get("/v1/tasks", name="tasks")
    async def list_tasks(request: Request, limit: Limit = 50) -> list[dict[str, Any]]:
        """Newest first. A task's id is its run's."""
        return await application.tasks.list_tasks(request.scope["caller"], limit)
