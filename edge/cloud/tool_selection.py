"""LLM fallback for a request that the router did not handle: the upstream returns text or calls candidate tools."""

import json
import re
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, ValidationError

from ...router.decision import Call, Decision
from ..core.redaction import MASK
from ..tools.protocol import parse_output, sanitize_json
from ..tools.registry import ToolRegistry
from .accumulator import CompletionAccumulator
from .errors import MAX_EXCERPT_CHARACTERS, UpstreamError

if TYPE_CHECKING:
    from .client import UpstreamClient

MAX_TOOL_CALLS = 8
MAX_ANSWER_CHARACTERS = 100_000
MAX_JSON_CANDIDATES = 200
INSTRUCTIONS = (
    "Call a tool only if the user asks, now, for what it does, and take its arguments from the user's words. "
    "Otherwise answer briefly, in the user's language. You have no access to the user's records: never invent any."
)


class _Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] = ""


class _ToolCall(BaseModel):
    function: _Function


class Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None
    tool_calls: list[_ToolCall] | None = Field(None, max_length=MAX_TOOL_CALLS)

    @property
    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content
        return "".join(str(part.get("text", "")) for part in self.content or ())


class _Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


@dataclass
class ToolSelection:
    text: str
    calls: list[Call]


async def _collect_stream(events: AsyncGenerator[bytes, None]) -> bytes:
    """Return a streamed completion as the equivalent non-streaming response body."""
    accumulator = CompletionAccumulator()
    async with aclosing(events):
        async for data in events:
            accumulator.feed(data)
            if accumulator.error:
                raise UpstreamError(f"the response stream failed ({accumulator.error[:MAX_EXCERPT_CHARACTERS]})")
    calls = [{"function": {"name": call.name, "arguments": call.arguments}} for call in accumulator.tool_calls]
    message = {"content": accumulator.content, "tool_calls": calls}
    return json.dumps({"choices": [{"message": message, "finish_reason": accumulator.finish_reason}]}).encode()


async def request_completion(cloud: "UpstreamClient", request: dict[str, Any]) -> Message:
    response = await cloud.complete(request)
    body = response.body if isinstance(response.body, bytes) else await _collect_stream(response.body)
    try:
        choice = _Completion.model_validate_json(body).choices[0]
    except ValidationError:
        raise UpstreamError("the response body is not a valid chat completion") from None
    if choice.finish_reason in ("sensitive", "content_filter", "network_error"):
        raise UpstreamError(f"the completion was interrupted (finish_reason is {choice.finish_reason})")
    return choice.message


async def select_tools(
    cloud: "UpstreamClient", history: list[dict[str, str]], text: str, decision: Decision, registry: ToolRegistry
) -> ToolSelection:
    messages = [{"role": "system", "content": INSTRUCTIONS}, *history, {"role": "user", "content": text}]
    candidate_names = [candidate.tool for candidate in decision.candidates if candidate.tool in registry.tools]
    tools = {"tools": [registry.get_definition(name) for name in candidate_names]} if candidate_names else {}
    message = await request_completion(cloud, {"messages": messages, **tools})
    calls = [_validate_call(call.function, candidate_names, registry) for call in message.tool_calls or ()]
    answer = message.text.rpartition("</think>")[2].strip()
    if not (answer or calls):
        raise UpstreamError("the completion has neither content nor tool calls")
    return ToolSelection(answer, calls)


def _validate_call(function: _Function, candidate_names: list[str], registry: ToolRegistry) -> Call:
    if function.name not in candidate_names:
        raise UpstreamError("the model called a tool that is not in the request's `tools`")
    arguments = parse_output(function.arguments) if isinstance(function.arguments, str) else function.arguments
    bound_tool = registry.tools[function.name]
    if (
        arguments is None
        or MASK in arguments.values()
        or bound_tool.checker.problem(bound_tool.tool.default_args | arguments, complete=True)
    ):
        raise UpstreamError(f"the model called {function.name} with invalid arguments")
    return Call(function.name, arguments)


def extract_json_object(key: str, answer: str) -> Any:
    """Parse `answer` as JSON. If that fails, return the last embedded object that has `key`, or None.

    `<think>` sections are skipped, because they may contain drafts.
    """
    decode: Callable[[str, int], tuple[Any, int]] = json.JSONDecoder(parse_constant=lambda _: None).raw_decode
    with suppress(ValueError, RecursionError):
        return sanitize_json(json.loads(answer))
    final_text = answer[-MAX_ANSWER_CHARACTERS:].rpartition("</think>")[2].partition("<think>")[0]
    start_indexes = [match.start() for match in re.finditer(r'\{\s*"', final_text)]
    for start in reversed(start_indexes[-MAX_JSON_CANDIDATES:]):
        with suppress(ValueError, RecursionError):
            if key in (parsed := decode(final_text, start)[0]):
                return sanitize_json(parsed)
    return None
