"""Endpoints for importing, reading and correcting records."""

import asyncio
import re
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request
from pydantic import AfterValidator

from ....router.errors import FileError, RequestError
from ...app.container import Application
from ...core.scratch import create_scratch_directory
from ...pipelines.messages import Translator
from ...tools.protocol import sanitize_json
from ..dependencies import Limit

MAX_FILE_NAME_BYTES = 255
_FILE_BODY_SCHEMA = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}


def _validate_file_name(name: str) -> str:
    if len(name.encode()) > MAX_FILE_NAME_BYTES:
        raise ValueError(f"a file name can have at most {MAX_FILE_NAME_BYTES} bytes in UTF-8. Shorten it")
    if re.search(r"[/\\:\x00-\x1f]", name):
        raise ValueError("give the file's name without a directory, a colon or control characters")
    if not re.fullmatch(r".+\.\w{1,5}", name):
        raise ValueError("the file name needs an extension, such as .csv or .xlsx")
    return name


def add_routes(app: FastAPI, application: Application) -> None:
    @app.post("/v1/imports", openapi_extra=_FILE_BODY_SCHEMA)
    async def import_file(
        request: Request,
        name: Annotated[str, Query(description="The file's name."), AfterValidator(_validate_file_name)],
        kind: Annotated[str | None, Query(alias="type")] = None,
        mapping: Annotated[list[str] | None, Query(alias="map", description="As HEADER=FIELD.")] = None,
        preview: bool = False,
        replace: bool = False,
        language: str = "en",
    ) -> dict[str, Any]:
        """Import the CSV or xlsx file that is the body. With `preview`, show what would change."""
        with create_scratch_directory() as scratch_directory:
            (file := Path(scratch_directory, name)).write_bytes(await request.body())
            field_by_header = {}
            for entry in mapping or ():
                header, _, field = entry.rpartition("=")
                field_by_header[header] = field
            record_service = application.create_record_service(request.scope["caller"])
            translator = Translator(chinese=language == "zh")
            try:
                return await asyncio.to_thread(
                    record_service.import_file,
                    file,
                    translator,
                    kind=kind,
                    mapping=field_by_header,
                    replace=replace,
                    preview=preview,
                )
            except FileError as error:
                raise RequestError(str(error)) from None

    @app.get("/v1/records", name="record_types")
    def list_record_types(request: Request) -> dict[str, Any]:
        return application.create_record_service(request.scope["caller"]).list_record_types()

    @app.get("/v1/records/{kind}", name="records")
    def list_records(
        kind: str, request: Request, start: Annotated[int, Query(ge=0, le=10**9)] = 0, limit: Limit = 100
    ) -> dict[str, Any]:
        """Records by their keys."""
        return application.create_record_service(request.scope["caller"]).list_records(kind, start, limit)

    @app.patch("/v1/records/{kind}/{key:path}")
    async def correct_record(
        kind: str,
        key: str,
        fields: Annotated[dict[str, str | float | None], AfterValidator(sanitize_json)],
        request: Request,
    ) -> dict[str, Any]:
        """Correct some fields of one record. It is logged, and can be undone."""
        change, is_sample = await asyncio.to_thread(
            application.create_record_service(request.scope["caller"]).correct_record, kind, key, fields
        )
        if not is_sample:
            application.learning.handle_record_correction(change, request.scope["caller"])
        return {"sample": is_sample, "record": change.after}

    @app.get("/v1/changes", name="changes")
    def list_changes(request: Request, limit: Limit = 50) -> list[dict[str, Any]]:
        """The log of changes to the records, newest first."""
        return application.create_record_service(request.scope["caller"]).list_changes(limit)

    @app.get("/v1/changes/{change_id}", name="change")
    def get_change(change_id: str, request: Request, limit: Limit = 200) -> list[dict[str, Any]]:
        return list(
            map(vars, application.create_record_service(request.scope["caller"]).get_changes(change_id)[:limit])
        )

    @app.post("/v1/changes/{change_id}/undo", name="undo")
    def undo_change(change_id: str, request: Request) -> dict[str, int]:
        return {"undone": application.create_record_service(request.scope["caller"]).undo_change(change_id)}
