"""The site of `tool_site` with a mock cloud, and tools whose requests hold secrets. Its requests are patterns."""

import json

from support import tool_site
from support.mock_upstream import respond_with

CLOUD_REQUEST = "写一首关于秋天的诗"
PIN_SCHEMA = {"type": "object", "properties": {"pin": {"type": "string"}}, "required": ["pin"]}
EXTRA_TOOLS = [
    # No cue word introduces these secrets.
    tool_site.build_tool(
        "join_network",
        "加入无线网络",
        "read",
        {"script": "login.sh"},
        [r"join (?P<ssid>\w+) using (?P<passphrase>.+)"],
        ssid="string",
        passphrase="string",
    ),
    {
        "name": "unlock_panel",
        "description": "解锁面板",
        "effect": "read",
        "parameters": PIN_SCHEMA,
        "run": {"script": "login.sh"},
        "patterns": ["解锁面板"],
    },
    tool_site.build_tool("stock.get", "查询成品库存", "read", {"script": "level.sh"}, ["查成品库存"]),
]


def write_config(directory, mock_url, upstream=(), **settings):
    upstream = {"base_url": f"{mock_url}/v1", "model": "m", **dict(upstream)}
    return tool_site.write_site(directory, mock_url, EXTRA_TOOLS, upstream=upstream, **settings)


def build_answer(content):
    return {"role": "assistant", "content": content}


def get_sent_text(mock_upstream):
    """Everything that the mock cloud has received."""
    assert mock_upstream.requests
    return json.dumps([request.body for request in mock_upstream.requests], ensure_ascii=False)


def encode_chunk(delta, finish_reason=None, **fields):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return f"data: {json.dumps({'object': 'chat.completion.chunk', 'choices': [choice], **fields})}\n\n".encode()


def build_rejection(message, status=400, **fields):
    return respond_with({"error": {"message": message, **fields}}, status)
