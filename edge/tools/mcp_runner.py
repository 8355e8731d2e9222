"""Clients and the runner for MCP servers, using the official SDK. All connections run on a dedicated event loop."""

import asyncio
import json
import logging
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from ...router.documents import Place
from ..core.hashing import compute_digest
from ..core.paths import get_cache_directory
from .mcp_results import convert_result
from .mcp_transport import open_transport
from .protocol import MAX_EXCERPT_CHARACTERS, ConnectionLostError, Result, ToolInvocation
from .schema import McpServerConfig, parse_server_config

if TYPE_CHECKING:
    from mcp import Client

CONNECT_TIMEOUT_SECONDS = 20.0
CLOSE_TIMEOUT_SECONDS = 5.0
MAX_PAGES = 100
# JSON-RPC's codes for a request that was rejected before any handler ran.
_REJECTION_CODES = (-32700, -32600, -32601, -32602)
log = logging.getLogger("mtrouter")


class _ConnectError(Exception):
    """No connection was established, so no request was sent."""


class _Connection:
    """The SDK requires one task to both open and close a connection, so each connection has an owner task."""

    def __init__(self, config: McpServerConfig, directory: Path, on_tools_changed: Callable[[], None]) -> None:
        self.client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self.active_call_count = 0
        self.is_retired = False  # a retired connection gets no new calls
        self.close_requested = asyncio.Event()
        self._on_tools_changed = on_tools_changed
        self.owner_task = asyncio.create_task(self._run_connection(config, directory))

    async def _run_connection(self, config: McpServerConfig, directory: Path) -> None:
        from mcp import Client

        try:
            async with AsyncExitStack() as stack:
                client = Client(open_transport(config, directory), cache=None, message_handler=self._handle_message)
                self.client.set_result(await stack.enter_async_context(client))
                stack.callback(asyncio.create_task(self._subscribe_to_changes(client)).cancel)
                await self.close_requested.wait()
        except Exception as error:
            if not self.client.done():
                self.client.set_exception(error)
        finally:
            self.is_retired = True

    async def _handle_message(self, message: object) -> None:
        if getattr(message, "method", None) == "notifications/tools/list_changed":
            self._on_tools_changed()

    async def _subscribe_to_changes(self, client: "Client") -> None:
        """From protocol version 2026-07-28, a server notifies only its subscribers."""
        try:
            async with client.listen(tools_list_changed=True) as subscription:
                async for _ in subscription:
                    self._on_tools_changed()
        except Exception as error:  # an older server notifies through `_handle_message`; polling covers the rest
            log.debug("no subscription to MCP tool list changes (%s)", _describe_error(error))

    def close(self) -> None:
        """For a stdio server, this terminates its process tree."""
        self.close_requested.set()
        if not self.client.done():
            self.owner_task.cancel()


class McpClient:
    def __init__(self, config: McpServerConfig, directory: Path, loop: asyncio.AbstractEventLoop) -> None:
        self._config = config
        self._directory = directory
        self.loop = loop
        self._connections: list[_Connection] = []
        self.is_tool_list_stale = False

    def _mark_tool_list_stale(self) -> None:
        self.is_tool_list_stale = True

    async def call_method(self, method: str, *arguments: Any, **options: Any) -> Any:
        """Call a method of the SDK client. A failure or cancellation retires the connection, which closes when idle."""
        self._connections = [connection for connection in self._connections if not connection.owner_task.done()]
        if not self._connections or self._connections[-1].is_retired:
            self._connections.append(_Connection(self._config, self._directory, self._mark_tool_list_stale))
        connection = self._connections[-1]
        connection.active_call_count += 1
        try:
            try:
                client = await asyncio.wait_for(asyncio.shield(connection.client), CONNECT_TIMEOUT_SECONDS)
            except Exception as error:
                raise _ConnectError from error
            return await getattr(client, method)(*arguments, **options)
        except BaseException:
            connection.is_retired = True
            raise
        finally:
            connection.active_call_count -= 1
            if connection.is_retired and not connection.active_call_count:
                connection.close()

    async def list_tools(self) -> list[Any]:
        tools = []
        cursor = None
        for _ in range(MAX_PAGES):
            page = await asyncio.wait_for(self.call_method("list_tools", cursor=cursor), CONNECT_TIMEOUT_SECONDS)
            tools += page.tools
            if not (cursor := page.next_cursor):
                break
        return tools

    async def close(self) -> None:
        for connection in self._connections:
            connection.is_retired = True
            if not connection.active_call_count:
                connection.close()
        await asyncio.gather(*(connection.owner_task for connection in self._connections), return_exceptions=True)


class McpClientPool:
    """The MCP clients of all loaded catalogs. A client whose config is unchanged keeps its connection on a reload."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._clients_by_digest: dict[str, McpClient] = {}
        self.clients_by_name: dict[str, McpClient] = {}

    def discover_tools(self, name: str, entry: object, location: Place) -> list[dict[str, Any]]:
        """Return the server's tool definitions. If it is unreachable, return those cached from its last response."""
        config = parse_server_config(entry, location)
        directory = location.file.absolute().parent
        if self._loop is None:
            self._loop = asyncio.new_event_loop()
            Thread(target=self._loop.run_forever, name="mcp", daemon=True).start()
        key = compute_digest(name, config, directory)
        server = self.clients_by_name[name] = self._clients_by_digest.setdefault(
            key, McpClient(config, directory, self._loop)
        )
        cache_file = get_cache_directory() / f"mcp-{key}.json"
        server.is_tool_list_stale = False
        try:
            tools = asyncio.run_coroutine_threadsafe(server.list_tools(), self._loop).result()
        except Exception as error:
            message = f"the MCP server `{name}` does not respond ({_describe_error(error)})"
            try:
                cached_definitions = list(json.loads(cache_file.read_bytes()))
            except (OSError, ValueError, TypeError):  # the cache file is missing or corrupt
                raise location.error(f"{message}. Start it, or correct its entry.") from None
            log.warning("%s. Using its cached tool list.", message)
            return cached_definitions
        definitions = [_build_tool_definition(tool, name, config.prefix) for tool in tools]
        cache_file.write_text(json.dumps(definitions))
        return definitions

    def close_unused_clients(self, retained_clients: list[McpClient], timeout: float = 0) -> None:
        """Close every client that is not in `retained_clients`, waiting up to `timeout` seconds for each."""
        for key, client in list(self._clients_by_digest.items()):
            if client not in retained_clients:
                close_future = asyncio.run_coroutine_threadsafe(self._clients_by_digest.pop(key).close(), client.loop)
                wait([close_future], timeout)


def _build_tool_definition(tool: Any, server: str, prefix: str) -> dict[str, Any]:
    hints = tool.annotations
    # In MCP, a tool with no hints is destructive.
    is_read_only = hints and hints.read_only_hint and not hints.destructive_hint
    return {
        "name": prefix + tool.name,
        "description": tool.description or tool.title or "",
        "parameters": tool.input_schema,
        "effect": "read" if is_read_only else "write",
        "idempotent": bool(hints and hints.idempotent_hint),
        "run": {"mcp": server, "tool": tool.name},
    }


def _describe_error(error: BaseException) -> str:
    if isinstance(error, _ConnectError) and error.__cause__:
        error = error.__cause__
    while nested_errors := getattr(error, "exceptions", None):
        error = nested_errors[0]
    return f"{type(error).__name__}: {error}"[:MAX_EXCERPT_CHARACTERS].rstrip(": ")


@dataclass
class McpRunner:
    client: McpClient
    name: str

    async def check_health(self) -> str | None:
        try:
            tools = await asyncio.wrap_future(
                asyncio.run_coroutine_threadsafe(self.client.list_tools(), self.client.loop)
            )
        except Exception as error:
            return f"the MCP server does not respond ({_describe_error(error)})"
        if any(tool.name == self.name for tool in tools):
            return None
        return f"the MCP server no longer lists the tool `{self.name}`"

    async def run(self, invocation: ToolInvocation) -> Result:
        call = self.client.call_method("call_tool", self.name, invocation.arguments)
        try:
            response = await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(call, self.client.loop))
        except Exception as error:
            message = f"the MCP call failed ({_describe_error(error)})"
            if isinstance(error, _ConnectError) or getattr(error, "code", None) in _REJECTION_CODES:
                return {"error": message}
            raise ConnectionLostError(message) from None
        return convert_result(response)
