"""An MCP server with unusual tools, built with the official SDK. With a port, it listens on the SSE transport."""

import os
import sys
from pathlib import Path

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.types import EmbeddedResource, ResourceLink, TextResourceContents, ToolAnnotations

READ_ONLY = ToolAnnotations(read_only_hint=True)


class LedgerServer(MCPServer):
    async def list_tools(self):
        tools = await super().list_tools()
        for tool in tools:
            if tool.name == "remote_schema":
                tool.input_schema = {"type": "object", "properties": {"a": {"$ref": "other.json"}}}
            elif tool.name == "invalid_schema":
                tool.input_schema = {"type": "object", "properties": {"a": {"type": "int"}}}
            elif tool.name == "stamp_entry":
                tool.output_schema = {"type": "object", "required": ["absent"]}
        return tools


server = LedgerServer("ledger")


@server.tool()
def get_balance() -> str:
    """Get the balance"""
    return "12"


@server.tool(annotations=ToolAnnotations(destructive_hint=False))
def get_number() -> str:
    """Get the next entry number"""
    return "13"


@server.tool()
def post_entry() -> str:
    """Post an entry"""
    Path("posted").touch()
    os._exit(1)


@server.tool()
def stamp_entry() -> str:
    """Stamp an entry"""
    return "stamped"


@server.tool(annotations=READ_ONLY)
def list_entries(count: int) -> list[dict[str, int]]:
    """List the entries"""
    return [{"entry": index} for index in range(count)]


@server.tool(annotations=READ_ONLY, structured_output=False)
def read_policy() -> list[EmbeddedResource | ResourceLink]:
    """Read the policy"""
    return [
        EmbeddedResource(type="resource", resource=TextResourceContents(uri="ledger://policy", text="Close monthly.")),
        ResourceLink(type="resource_link", name="appendix", uri="ledger://appendix"),
    ]


@server.tool(annotations=READ_ONLY)
async def enable_audit(context: Context) -> str:
    """Enable the audit tool"""
    server.add_tool(lambda: "clean", name="audit_ledger", description="Audit the ledger")
    await context.notify_tools_changed()
    return "enabled"


for name in ("remote_schema", "invalid_schema"):
    server.add_tool(lambda: "", name=name, description=name)

if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("sse", port=int(sys.argv[1]))
    else:
        server.run()
