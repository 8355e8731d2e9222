"""Endpoints for correcting the router, and for listing and managing learned items."""

import asyncio
from functools import partial
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from pydantic import BaseModel, Field, field_validator

from ....router.decision import Action
from ....router.scoring import ExpectedCall
from ...app.container import Application
from ...core.errors import NotFoundError
from ...domain.run import SYSTEM_CALLER
from ...learning.export import export_catalog
from ...learning.items import Learned, State
from ...learning.router_updater import MAX_TEXT_LENGTH
from ...tools.protocol import sanitize_json
from ..dependencies import Limit

_DEFAULT_STATES = ["live", "sentence_only", "pending", "waiting", "rejected", "off"]


class Correction(BaseModel):
    text: str = Field(min_length=1, max_length=MAX_TEXT_LENGTH, examples=["盘一下硫酸的家底"])
    action: Action
    calls: list[ExpectedCall] = Field([], description="A call with no `arguments` has them read from the text.")

    @field_validator("calls")
    @classmethod
    def _sanitize_calls(cls, calls: list[ExpectedCall]) -> list[ExpectedCall]:
        return [ExpectedCall(tool=call.tool, arguments=sanitize_json(call.arguments)) for call in calls]


class Rollback(BaseModel):
    version: int = Field(ge=0, le=2**31 - 1, description="0 is before anything was learned.")


def add_routes(app: FastAPI, application: Application) -> None:
    learning = application.learning
    repository = application.learning.updater.repository

    def get_visible_callers(request: Request) -> list[str]:
        """A learned item affects all callers, but its text is visible only to the caller that created it."""
        return [request.scope["caller"], SYSTEM_CALLER]

    def require_visible_item(request: Request, name: str) -> str:
        if (item := repository.get(name)).caller not in get_visible_callers(request) or item.state == "kept":
            raise NotFoundError("no learned item has this id")
        return name

    @app.post("/v1/corrections", name="correct")
    async def create_correction(body: Correction, request: Request) -> Learned:
        """Say what a request should have been decided as. It applies by the time this answers."""
        return await learning.submit_correction(body.text, body.action, body.calls, request.scope["caller"])

    @app.get("/v1/learned", name="listing")
    def list_learned_items(
        request: Request,
        state: Annotated[list[State] | None, Query()] = None,
        start: Annotated[int, Query(ge=0, le=10**9)] = 0,
        limit: Limit = 100,
    ) -> list[Learned]:
        """Newest first."""
        states = [item_state for item_state in state or _DEFAULT_STATES if item_state != "kept"]
        return list(repository.find(limit, start, caller=get_visible_callers(request), state=states))

    @app.get(
        "/v1/learned/export",
        response_class=Response,
        responses={200: {"content": {"application/yaml": {}}}},
        name="export",
    )
    def export_learned_items(request: Request) -> Response:
        return Response(
            export_catalog(repository, get_visible_callers(request)), media_type="application/yaml; charset=utf-8"
        )

    @app.get("/v1/learned/versions", name="versions")
    def list_versions(limit: Limit = 50) -> list[dict[str, Any]]:
        return repository.list_versions(limit)

    @app.post("/v1/learned/rollback")
    async def roll_back(body: Rollback) -> list[dict[str, Any]]:
        """Go back to how things stood after a version. It answers with the new version."""
        await learning.run_job(partial(repository.roll_back, body.version))
        return await asyncio.to_thread(repository.list_versions, 1)

    @app.post("/v1/learned/{name}/approve", name="approve")
    async def approve_item(name: str, request: Request) -> Learned:
        return await learning.run_job(
            lambda: learning.updater.set_approval(require_visible_item(request, name), approved=True)
        )

    @app.post("/v1/learned/{name}/reject", name="reject")
    async def reject_item(name: str, request: Request) -> Learned:
        return await learning.run_job(
            lambda: learning.updater.set_approval(require_visible_item(request, name), approved=False)
        )

    @app.delete("/v1/learned/{name}", status_code=204, name="delete")
    async def delete_item(name: str, request: Request) -> None:
        """For good: no rollback brings it back."""
        await learning.run_job(lambda: repository.delete(require_visible_item(request, name)))
