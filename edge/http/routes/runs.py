"""The native endpoints: routing, runs and sessions."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, TypeAdapter

from ....router.decision import Decision
from ....router.router import MAX_CHARACTERS
from ...app.container import Application
from ...dispatch.policy import RunPolicy
from ...dispatch.request import RequestContext
from ...domain.run import SYSTEM_CALLER, Run, RunStatus, RunView, StepView
from ..dependencies import STREAM_HEADERS, Limit, build_request_context

_DECISION = TypeAdapter(Decision)
_RUN = TypeAdapter(RunView)
_STEP = TypeAdapter(StepView)
_RUN_POLICY = RunPolicy(planning="local_then_upstream", records_usage=True)


class RouteRequest(BaseModel):
    text: str = Field(min_length=1, max_length=MAX_CHARACTERS, examples=["硫酸还剩多少"])
    session: str | None = Field(None, max_length=256, description="Earlier requests of this session are context.")


class RunRequest(RouteRequest):
    wait: bool = Field(True, description="If false, answer as soon as the run is accepted.")


class Approval(BaseModel):
    approval: str | None = Field(
        None, description="The run's `approval`. If something else waits by now, nothing runs."
    )
    outcome: Literal["run", "done"] = Field("run", description="`done`: a step that was cut off did take effect.")
    wait: bool = True


class Said(BaseModel):
    text: str
    answer: str
    run_id: str | None


class Session(BaseModel):
    history: list[Said]
    active_plan: RunView | None = Field(description="What “继续” would go on with.")
    results: list[StepView] = Field(description="The steps that have been done in it, oldest first.")


def add_routes(app: FastAPI, application: Application) -> None:
    executor = application.executor

    async def load_caller_run(request: Request, run_id: str) -> Run:
        return await executor.get(run_id, request.scope["caller"])

    def build_run_response(request: Request, run: Run) -> Response:
        request.scope["run"] = run.id
        return Response(_RUN.dump_json(run.unmask_delegated_steps()), media_type="application/json")

    @app.post("/v1/route", response_model=Decision, name="route")
    async def route_request(body: RouteRequest, request: Request) -> Response:
        """Decide what to do with a request. Nothing is run."""
        decision = await application.dispatcher.route_request(
            RequestContext(request.scope["caller"], body.text, body.session or None, "route")
        )
        return Response(_DECISION.dump_json(decision), media_type="application/json")

    @app.post("/v1/run", response_model=RunView, name="run")
    async def create_run(body: RunRequest, request: Request) -> Response:
        """Decide and run. It answers when the run ends or waits. An `Idempotency-Key` header makes a retry safe."""
        context = await build_request_context(request, body.text, body.session, wait_timeout=None if body.wait else 0)
        result = await application.dispatcher.submit_request(context, _RUN_POLICY)
        return build_run_response(request, result.run)

    @app.get("/v1/runs", response_model=list[RunView], name="runs")
    async def list_runs(
        request: Request, status: Annotated[list[RunStatus] | None, Query()] = None, limit: Limit = 50
    ) -> Response:
        """The caller's own, and those that schedules started. Newest first."""
        runs = await application.runs.list_latest([request.scope["caller"], SYSTEM_CALLER], status or [], limit)
        return Response(b"[%s]" % b",".join(map(_RUN.dump_json, runs)), media_type="application/json")

    @app.get("/v1/sessions/{session:path}")
    async def get_session(session: str, request: Request) -> Session:
        """What the box remembers of a conversation. It is empty once it has expired."""
        context = RequestContext(request.scope["caller"], session=session)
        turns = await application.sessions.load_recent_turns(context)
        return Session(
            history=[Said(text=turn.text, answer=turn.answer, run_id=turn.run_id) for turn in turns],
            active_plan=await application.sessions.find_active_run(context, None),
            results=[step for turn in turns for step in turn.calls if step.status == "done"],
        )

    @app.get("/v1/runs/{run_id}", response_model=RunView)
    async def get_run(run_id: str, request: Request) -> Response:
        return build_run_response(request, await load_caller_run(request, run_id))

    @app.post("/v1/runs/{run_id}/approve", response_model=RunView, name="approve")
    async def approve_run(run_id: str, request: Request, body: Approval | None = None) -> Response:
        """Run the steps that wait. Approving twice runs them once: rerunning an interrupted step needs `approval`."""
        body = body or Approval.model_validate({})
        run = await load_caller_run(request, run_id)
        run = await executor.approve(run, body.approval, as_done=body.outcome == "done")
        return build_run_response(request, await executor.wait_until_settled(run) if body.wait else run)

    @app.post("/v1/runs/{run_id}/cancel", response_model=RunView, name="cancel")
    async def cancel_run(run_id: str, request: Request) -> Response:
        """Start no more steps, and stop reads. A write that has started is left to finish."""
        return build_run_response(request, await executor.cancel(await load_caller_run(request, run_id)))

    @app.get(
        "/v1/runs/{run_id}/events",
        response_class=StreamingResponse,
        responses={200: {"content": {"text/event-stream": {}}}},
        name="events",
    )
    async def stream_run_events(run_id: str, request: Request) -> Response:
        """A `step` event whenever a step's status changes, and a last `run` event when the run ends or waits."""
        initial_run = await load_caller_run(request, run_id)

        async def generate_events() -> AsyncIterator[bytes]:
            sent_statuses: dict[str, str] = {}
            async for run in executor.watch(initial_run):
                for step in [step for step in run.steps if sent_statuses.get(step.id) != step.status]:
                    sent_statuses[step.id] = step.status
                    yield b"event: step\ndata: %s\n\n" % _STEP.dump_json(step)
            yield b"event: run\ndata: %s\n\n" % _RUN.dump_json(run)

        return StreamingResponse(generate_events(), media_type="text/event-stream", headers=STREAM_HEADERS)
