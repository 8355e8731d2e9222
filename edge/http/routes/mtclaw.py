"""MTClaw's endpoints."""

import re
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from ....router.decision import Call
from ...app.container import Application
from ...dispatch.request import RequestContext
from ...domain.run import Run
from ...integrations.chat.request import get_session_id
from ...integrations.chat.tool_history import build_history_entry
from ...tools.protocol import Result, parse_output, sanitize_json
from ..dependencies import build_request_context, describe_request_body, read_json_object

MAX_HISTORY_ENTRIES = 200


class ToolCallBody(BaseModel):
    name: str
    arguments: dict[str, Any] | str = {}


def add_routes(app: FastAPI, application: Application) -> None:
    @app.post("/v1/execute_tool", openapi_extra=describe_request_body(ToolCallBody))
    async def execute_tool(request: Request) -> Response:
        """Run one tool by name. A call that needs approval does not run: its result names the run that waits."""
        body = await read_json_object(request)
        call = _parse_call(body)
        if call.tool not in application.get_snapshot().tools:
            return JSONResponse(
                {"name": call.tool, "result": {"error": _describe_unknown_tool(call.tool, application)}}
            )
        context = await build_request_context(request, "", None, channel="direct")
        run = (await application.dispatcher.submit_call(context, call)).run
        request.scope["run"] = run.id
        return JSONResponse({"name": call.tool, "result": _build_tool_result(run)})

    @app.get("/v1/tools", name="tools")
    async def list_tools() -> dict[str, Any]:
        return application.get_snapshot().list_definitions()

    @app.get("/v1/tool_history", name="tool_history")
    async def get_tool_history(request: Request, since: str = "", limit: int = 50, session_key: str = "") -> Response:
        """One session's turns, newest first. With no session, the caller's turns that had none."""
        owner = RequestContext(
            request.scope["caller"], session=get_session_id(request.headers, request.query_params)
        ).owner
        turns = await application.sessions.load_latest_turns(owner, limit=max(1, min(limit, MAX_HISTORY_ENTRIES)))
        # An unescaped + in a query arrives as a space.
        since = since.replace(" 00:00", "+00:00")
        return JSONResponse(
            {"entries": [build_history_entry(turn) for turn in turns if turn.created.isoformat() > since]}
        )


def _parse_call(body: dict[str, Any]) -> Call:
    name = body.get("name")
    arguments = body.get("arguments")
    if not isinstance(name, str) or not name.strip():
        raise HTTPException(400, "`name` must be a tool's name")
    if isinstance(arguments, str):
        arguments = parse_output(arguments) if arguments.lstrip()[:1] in "{" else None
    elif arguments is None:
        arguments = {}
    if not isinstance(arguments, dict):
        raise HTTPException(400, "`arguments` must be an object, or one written as a JSON string")
    try:
        return Call(sanitize_json(name), sanitize_json(arguments))
    except ValueError as error:
        raise HTTPException(400, f"`arguments`: {error}") from None


def _describe_unknown_tool(name: str, application: Application) -> str:
    if not application.settings.mtclaw:
        return f"the catalog has no tool {name}"
    return f"script not found: {name}.sh" if re.fullmatch("[A-Za-z0-9_]+", name) else f"invalid function name: {name}"


def _build_tool_result(run: Run) -> Result:
    if run.status == "needs_approval":
        return {"error": "approval required", "status": run.status, "run_id": run.id, "tool_output": run.answer}
    step = run.steps[0]
    if step.result is None:
        return {"error": run.answer, "status": run.status}
    return step.result | {"outcome_unknown": True} if step.outcome_unknown and step.promised else step.result
