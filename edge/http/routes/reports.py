"""The endpoint that renders a run as a report."""

import asyncio
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response

from ...app.container import Application
from ...reports.rendering import FILE_SUFFIXES, Format, Report

MEDIA_TYPES = {
    "html": "text/html",
    "markdown": "text/markdown",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def add_routes(app: FastAPI, application: Application) -> None:
    @app.get(
        "/v1/runs/{run_id}/report",
        responses={200: {"content": {media: {} for media in MEDIA_TYPES.values()}}},
        name="report",
    )
    async def render_report(
        run_id: str, request: Request, report_format: Annotated[Format, Query(alias="format")] = "html"
    ) -> Response:
        """Any run's results, as a report."""
        run = await application.executor.get(run_id, request.scope["caller"])
        results = [step.result for step in run.filter_steps("done") if step.result]
        if reports := [result for result in results if "sections" in result]:
            results = [reports[-1]]
        elif not results:
            results = [{"tool_output": run.answer}]
        content = await asyncio.to_thread(
            Report.from_results(run.text, results, chinese=run.chinese).render, report_format
        )
        headers = {"Content-Disposition": f'inline; filename="report-{run.id[:12]}{FILE_SUFFIXES[report_format]}"'}
        return Response(content, media_type=MEDIA_TYPES[report_format], headers=headers)
