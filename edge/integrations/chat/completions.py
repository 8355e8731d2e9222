"""Format a local run as an OpenAI chat completion."""

import time
from dataclasses import dataclass, field
from typing import Any

from ...cloud.sse import DONE_EVENT, encode_event
from ...core.redaction import MASK
from ...domain.run import Run, generate_id
from ...execution.formatting import as_json, format_run_answer
from ...tools.protocol import ROUTE_DECISION
from ...tools.registry import ToolRegistry
from ..bossagents import build_route_decision
from .request import ChatRequest

MODEL = "function-router"
# Letters and digits only, because some clients strip other characters from an id.
CALL_PREFIX = "callmtr"
_NO_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


@dataclass
class LocalCompletion:
    content: str
    tool_calls: list[dict[str, Any]] = field(default_factory=list)
    is_refusal: bool = False  # the content is not in the format that the client required

    def to_dict(self) -> dict[str, Any]:
        message: dict[str, Any] = {"role": "assistant", "content": self.content}
        if self.tool_calls:
            message["tool_calls"] = self.tool_calls
        if self.is_refusal:
            message["refusal"] = self.content
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if self.tool_calls else "stop"}
        return {**_build_envelope("chat.completion"), "choices": [choice], "usage": _NO_USAGE}

    def to_event_stream(self, chat: ChatRequest) -> bytes:
        envelope = _build_envelope("chat.completion.chunk")
        delta = {"role": "assistant", "content": self.content}
        if self.is_refusal:
            delta["refusal"] = self.content
        calls = [{"index": index, **call} for index, call in enumerate(self.tool_calls)]
        parts = [({**delta, "tool_calls": calls}, None), ({}, "tool_calls")] if calls else [(delta, "stop")]
        chunks = [
            {**envelope, "choices": [{"index": 0, "delta": part, "finish_reason": finish_reason}]}
            for part, finish_reason in parts
        ]
        if isinstance(options := chat.body.get("stream_options"), dict) and options.get("include_usage"):
            chunks.append({**envelope, "choices": [], "usage": _NO_USAGE})
        return b"".join(map(encode_event, chunks)) + DONE_EVENT


def format_call_id(run_id: str | None, step_id: str) -> str:
    return f"{CALL_PREFIX}{str(run_id)[:16]}{step_id}"


def build_completion(run: Run, chat: ChatRequest, registry: ToolRegistry) -> LocalCompletion:
    delegated_steps = (
        [step for step in run.filter_steps("delegated") if step.result is None] if run.status == "delegated" else []
    )
    # A run's secrets are deleted when it ends, so a replayed run may have only masked arguments.
    if delegated_steps and all(
        step.tool in chat.tools and MASK not in run.get_unmasked_arguments(step).values() for step in delegated_steps
    ):
        calls = [
            {
                "id": format_call_id(run.id, step.id),
                "type": "function",
                "function": {"name": step.tool, "arguments": as_json(run.get_unmasked_arguments(step))},
            }
            for step in delegated_steps
        ]
        return LocalCompletion(format_run_answer(run.model_copy(update={"steps": run.filter_steps("done")})), calls)
    # BossAgents' server parses the route decision as JSON from `content`.
    if len(run.steps) == 1 and run.status in ("done", "delegated") and ROUTE_DECISION in (run.steps[0].result or {}):
        return LocalCompletion(as_json(run.steps[0].result))
    if run.status == "delegated" and (tool := registry.catalog.tools.get(run.steps[0].tool)) and tool.staff_id:
        return LocalCompletion(as_json(build_route_decision(run, registry)))
    return LocalCompletion(run.answer or "")


def _build_envelope(object_type: str) -> dict[str, Any]:
    return {"id": f"fr-{generate_id()[:12]}", "object": object_type, "created": int(time.time()), "model": MODEL}
