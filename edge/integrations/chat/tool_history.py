"""Format a turn as an entry of MTClaw's tool history."""

from typing import Any

from ...execution.formatting import as_json
from ...storage.turn_repository import Turn
from .completions import format_call_id


def build_history_entry(turn: Turn) -> dict[str, Any]:
    calls = [
        {
            "id": format_call_id(turn.run_id, step.id),
            "name": step.tool,
            "arguments": as_json(step.arguments),
            "timestamp": started_at.isoformat(),
        }
        for step in turn.calls
        # A call that the client executed is listed in the turn that delegated it.
        if (started_at := step.started_at or (step.ended_at if step.result is None else None))
    ]
    results = [
        {
            "tool_call_id": format_call_id(turn.run_id, step.id),
            "name": step.tool,
            "content": as_json(step.result),
            "is_error": step.status == "failed",
            "timestamp": step.ended_at.isoformat(),
        }
        for step in turn.calls
        if step.result is not None and step.ended_at
    ]
    items_by_type: dict[str, list[Any]] = {"tool_call": calls, "tool_result": results, "llm_call": turn.llm_calls}
    events = [{"type": event_type, **item} for event_type, items in items_by_type.items() for item in items]
    return {
        "timestamp": turn.created.isoformat(),
        "session_key": turn.session or "default",
        "user_message": turn.text,
        "tool_rounds": 2 if turn.calls else 0,
        "tool_calls": calls,
        "tool_results": results,
        "llm_calls": turn.llm_calls,
        "ordered_events": sorted(events, key=lambda event: event.get("timestamp") or event["request_timestamp"]),
    }
