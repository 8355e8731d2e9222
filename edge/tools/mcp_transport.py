"""Open the transport to an MCP server, and normalize the tool lists that arrive on it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .schema import McpServerConfig


@asynccontextmanager
async def open_transport(config: McpServerConfig, directory: Path) -> AsyncIterator[tuple[Any, Any]]:
    """Yield the read and write streams, as the SDK's `Transport` protocol requires."""
    import httpx2
    from mcp import StdioServerParameters, stdio_client
    from mcp.client.sse import sse_client
    from mcp.client.streamable_http import streamable_http_client

    def create_http_client(*_arguments: Any, **_options: Any) -> httpx2.AsyncClient:
        return httpx2.AsyncClient(headers=config.headers, timeout=None, trust_env=False)

    async with AsyncExitStack() as stack:
        if not config.url:
            # Besides `env`, the SDK passes only a short allow list of environment variables.
            parameters = StdioServerParameters(
                command=str(config.command), args=config.args, env=config.env, cwd=directory
            )
            transport: Any = stdio_client(parameters)
        elif config.transport == "sse" or (
            not config.transport and urlsplit(config.url).path.rstrip("/").endswith("/sse")
        ):
            transport = sse_client(config.url, httpx_client_factory=create_http_client)
        else:
            http_client = await stack.enter_async_context(create_http_client())
            transport = streamable_http_client(config.url, http_client=http_client)
        read_stream, write_stream = await stack.enter_async_context(transport)
        yield _NormalizingReadStream(read_stream), write_stream


class _NormalizingReadStream:
    """The SDK's client middleware would do the same, but it needs mcp 2.4, which needs Python 3.11."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def receive(self) -> Any:
        return _normalize_tool_list(await self._stream.receive())

    async def __anext__(self) -> Any:
        return _normalize_tool_list(await anext(self._stream))

    def __aiter__(self) -> "_NormalizingReadStream":
        return self

    async def __aenter__(self) -> "_NormalizingReadStream":
        await self._stream.__aenter__()
        return self

    async def __aexit__(self, *exception_info: object) -> Any:
        return await self._stream.__aexit__(*exception_info)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _normalize_tool_list(session_message: Any) -> Any:
    """The SDK rejects a whole `tools/list` result for one malformed schema. The catalog skips only that tool."""
    result = getattr(getattr(session_message, "message", None), "result", None)
    tools = result.get("tools") if isinstance(result, dict) else None
    if not isinstance(tools, list):
        return session_message
    for tool in tools:
        if isinstance(tool, dict):
            # The SDK would raise for a result that violates it, after the call has taken effect.
            tool.pop("outputSchema", None)
            tool["inputSchema"] = _wrap_malformed_schema(tool.get("inputSchema") or {})
    return session_message


def _wrap_malformed_schema(schema: Any) -> dict[str, Any]:
    """The SDK checks only the top level of a schema, so it accepts anything under `allOf`."""
    if isinstance(schema, dict) and schema.get("type", "object") == "object":
        properties = schema.get("properties", {})
        required = schema.get("required", [])
        has_valid_properties = isinstance(properties, dict) and all(
            isinstance(value, dict) for value in properties.values()
        )
        if has_valid_properties and isinstance(required, list) and all(isinstance(name, str) for name in required):
            return {"type": "object", **schema}
    return {"type": "object", "allOf": [schema]}
