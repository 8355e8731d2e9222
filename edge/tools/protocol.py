"""The interface of a tool runner: its input, its result and its errors."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol

MAX_OUTPUT_BYTES = 2**20
MAX_EXCERPT_CHARACTERS = 2000  # characters of a tool's raw output in an error
MAX_NESTING_DEPTH = 64
ROUTE_DECISION = "_mtclaw_route_decision"
# Result key. Its value is {"parameter", "options"}, for an argument that the user must supply again.
NEEDS_INPUT = "_needs_input"
# Result key. The tool changed nothing, and the value is a fingerprint of the changes that it would make.
PREVIEW = "_preview"
Result = dict[str, Any]


@dataclass(frozen=True)
class ToolInvocation:
    id: str  # the same for every attempt at one step
    arguments: dict[str, Any]
    text: str
    user: str
    caller: str
    run_id: str
    chinese: bool
    at_hand: Callable[[], Awaitable[list[Result]]]  # returns the earlier results of this run and its conversation
    is_preview: bool = False  # dry run: report the changes without applying them
    approved: str | None = None  # the `PREVIEW` fingerprint of the changes that the user approved


class ToolError(Exception):
    """A tool failure that a retry would not fix."""

    def __init__(self, /, error: str, **details: object) -> None:
        super().__init__(error)
        self.result: Result = {"error": error, **details}


class OutcomeUnknownError(ToolError):
    """The tool received the call, but returned no result that shows whether the call took effect."""


class ConnectionLostError(OutcomeUnknownError):
    """No response arrived from the tool itself. A call that is safe to repeat may be retried."""


class Runner(Protocol):
    async def run(self, invocation: ToolInvocation) -> Result:
        """Execute the tool. Cancelling the coroutine stops the execution."""

    async def check_health(self) -> str | None:
        """Return the reason why the tool cannot run now, or None if it can. The check does not execute the tool."""


@dataclass
class FailingRunner:
    reason: str

    async def run(self, invocation: ToolInvocation) -> Result:
        raise ToolError(self.reason)

    async def check_health(self) -> str | None:
        return self.reason


def build_output_limit_error() -> ToolError:
    return OutcomeUnknownError(f"the tool's output is larger than {MAX_OUTPUT_BYTES // 2**20} MB")


def parse_output(output: str) -> Result | None:
    """Parse JSON, wrapping a value that is not an object as `{"result": value}`. Return None for null or bad JSON."""
    try:
        value = json.loads(output, parse_constant=lambda _: None) if output.strip() else {}
        return None if value is None else sanitize_json(value if isinstance(value, dict) else {"result": value})
    except (ValueError, RecursionError):
        return None


def sanitize_json(value: Any, depth: int = MAX_NESTING_DEPTH) -> Any:
    """Replace lone surrogates, which JSON allows and UTF-8 does not. Raises ValueError if nesting exceeds `depth`."""
    if depth == 0:
        raise ValueError(f"values are nested more than {MAX_NESTING_DEPTH} levels deep")
    if isinstance(value, dict):
        return {sanitize_json(key): sanitize_json(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [sanitize_json(item, depth - 1) for item in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def is_failure(result: Result) -> bool:
    has_failure_flag = result.get("success") is False or result.get("ok") is False
    return (
        has_failure_flag or bool(result.get("error")) or result.get("result") in ("error", "fail", "failed", "failure")
    )


def build_failure_result(result: Result, error: str, **details: object) -> Result:
    """Return `result` with an `error`, and without the keys that a client could interpret as success."""
    other_fields = {
        name: value for name, value in result.items() if name not in ("result", "success", "ok", ROUTE_DECISION)
    }
    return {**other_fields, "error": result.get("error") or error, **details}
