"""An MCP server of protocol version 2025-06-18, written without the SDK, so that nothing validates its tool list."""

import json
import sys

TOOLS = [
    {"name": "untyped", "inputSchema": {}, "annotations": {"readOnlyHint": True}},
    {"name": "schemaless"},
    {"name": "array_output", "inputSchema": {"type": "object"}, "outputSchema": {"type": "array"}},
    {"name": "malformed", "inputSchema": {"type": "object", "required": "all"}},
]


def send_message(**fields):
    print(json.dumps({"jsonrpc": "2.0", **fields}), flush=True)


for request in map(json.loads, sys.stdin):
    if request["method"] == "initialize":
        capabilities, info = {"tools": {"listChanged": True}}, {"name": "raw", "version": "1"}
        result = {"protocolVersion": "2025-06-18", "capabilities": capabilities, "serverInfo": info}
        send_message(id=request["id"], result=result)
    elif request["method"] == "tools/list":
        send_message(id=request["id"], result={"tools": TOOLS})
    elif request["method"] == "tools/call":
        TOOLS.append({"name": "added", "inputSchema": {"type": "object"}})
        send_message(method="notifications/tools/list_changed")
        send_message(id=request["id"], result={"content": []})
    elif "id" in request:
        send_message(id=request["id"], error={"code": -32601, "message": "Method not found"})
