"""BossAgents' endpoints."""

from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from pydantic import AfterValidator, BaseModel, Field

from ....router.router import MAX_CHARACTERS
from ...integrations.bossagents import ECHO_RESPONSE, WAIT_TIMEOUT_SECONDS, BossAgentsService
from ...observability.usage_stats import UsageStats
from ...tools.protocol import sanitize_json
from ..dependencies import build_request_context


class StaffRequest(BaseModel, coerce_numbers_to_str=True):
    intent: str = Field(min_length=1, max_length=MAX_CHARACTERS, examples=["硫酸还剩多少"])
    staff_id: str | None = Field(None, alias="staffId", max_length=256)
    user_id: str | None = Field(None, alias="userId", max_length=256, description="Each user has one conversation.")
    parameters: Annotated[dict[str, Any], AfterValidator(sanitize_json)] | None = None


def add_routes(app: FastAPI, service: BossAgentsService, usage: UsageStats) -> None:
    @app.post("/api/digital-staff/run")
    async def run_staff(body: StaffRequest, request: Request) -> Response:
        """Do the work on the box, or give a route decision and leave the work to BossAgents."""
        if service.is_pending_intent(body.intent, body.user_id or request.scope["caller"]):
            return JSONResponse(ECHO_RESPONSE)
        user = body.user_id or ""
        context = await build_request_context(
            request, body.intent, user, channel="staff", user=user, wait_timeout=WAIT_TIMEOUT_SECONDS
        )
        run_id, response = await service.run_intent(context, body.staff_id, body.parameters or {})
        request.scope["run"] = run_id
        return JSONResponse(response)

    @app.get("/api/digital-staff/mtclaw/stats", name="stats")
    async def get_stats(request: Request) -> dict[str, Any]:
        """The caller's requests since the start. `speedup` appears once the cloud has been timed."""
        return usage.get_bossagents_stats(request.scope["caller"])
