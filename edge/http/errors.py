"""Map exceptions to one error response format, which both OpenAI's and MTClaw's clients can parse."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy.exc import DatabaseError, OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ...router.errors import RequestError, RouterError
from ..core.errors import BusyError, ConflictError, NotFoundError, NotReadyError
from ..storage.sqlite_files import is_corruption_error

_STATUS_BY_ERROR = {RequestError: 422, NotFoundError: 404, ConflictError: 409, BusyError: 429, NotReadyError: 503}
log = logging.getLogger("mtrouter.store")


class Problem(BaseModel):
    message: str


class Refusal(BaseModel):
    error: Problem
    detail: str


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {status: {"model": Refusal} for status in ("4XX", "5XX")}


def build_error_response(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    message = message.encode(errors="replace").decode()
    return JSONResponse({"error": {"message": message}, "detail": message}, status, headers)


def register_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def handle_http_error(_request: Request, error: HTTPException) -> JSONResponse:
        is_undecodable = error.status_code == 400 and error.__cause__ is not None
        message = (
            f"the body is not JSON in UTF-8 ({type(error.__cause__).__name__})" if is_undecodable else error.detail
        )
        return build_error_response(error.status_code, message, error.headers)

    @app.exception_handler(RouterError)
    async def handle_router_error(_request: Request, error: RouterError) -> JSONResponse:
        status = _STATUS_BY_ERROR.get(type(error), 500)
        return build_error_response(
            status, str(error), {"Retry-After": "5"} if status in (429, 503) else {"x-should-retry": "false"}
        )

    @app.exception_handler(OperationalError)
    async def handle_database_error(_request: Request, error: OperationalError) -> JSONResponse:
        log.error("the database failed: %r", error.orig)
        return build_error_response(
            503, "the database cannot be reached or written. The log has the cause.", {"Retry-After": "5"}
        )

    @app.exception_handler(DatabaseError)
    async def handle_corruption(_request: Request, error: DatabaseError) -> JSONResponse:
        if not is_corruption_error(error):
            raise error
        log.error("the database is damaged: %r", error.orig)
        return build_error_response(503, "the database is damaged. Stop the server and run `mtrouter restore BACKUP`.")

    @app.exception_handler(ClientDisconnect)
    async def handle_disconnect(_request: Request, _error: ClientDisconnect) -> JSONResponse:
        return build_error_response(400, "the connection closed before the end of the body")

    @app.exception_handler(RequestValidationError)
    async def handle_validation_error(_request: Request, error: RequestValidationError) -> JSONResponse:
        first_error = error.errors()[0]
        if isinstance(error.body, bytes):
            return build_error_response(415, "send JSON, with Content-Type: application/json")
        if first_error["type"] == "json_invalid":
            return build_error_response(
                422, f"the body is not valid JSON: {first_error['ctx']['error']}, at character {first_error['loc'][-1]}"
            )
        field = ".".join(map(str, first_error["loc"][1:])) or "the body"
        return build_error_response(422, f"{field}: {first_error['msg'].removeprefix('Value error, ')}")
