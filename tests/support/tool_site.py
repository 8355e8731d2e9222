"""A site with one tool of each kind. Its requests are L1 patterns, so that no test depends on the classifier."""

import json
import sys
from pathlib import Path

import yaml

MCP_SERVER = {"command": sys.executable, "args": [str(Path(__file__).with_name("mcp_server.py"))]}
# The script appends its input to NAME.calls, blocks while NAME.hold exists, and fails if NAME.fail exists.
SCRIPT = """
given=$(cat); name=$(basename "$0" .sh); echo "$given" >> "$name.calls"
while [ -e "$name.hold" ]; do sleep 0.01; done
if [ -e "$name.fail" ]; then echo "out of order" >&2; exit 1; fi
echo "{\\"tool_output\\": \\"$name result 4711\\", \\"given\\": $given}"
"""


def build_tool(name, description, effect, run, patterns, **parameters):
    properties = {key: {"type": json_type} for key, json_type in parameters.items()}
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    entry = {"name": name, "description": description, "effect": effect, "parameters": schema, "patterns": patterns}
    return entry | {"run": run, "staff_id": f"DS-{name.upper()}"}


def build_tools(mock_url):
    token = {"Authorization": "Bearer erp-token-991"}
    return [
        build_tool("level", "查询储罐液位", "read", {"script": "level.sh"}, [r"查(?P<tank>\w+)液位"], tank="string"),
        build_tool("refill", "给储罐补料", "write", {"script": "refill.sh"}, [r"给(?P<tank>\w+)补料"], tank="string"),
        build_tool(
            "login",
            "登录门禁",
            "write",
            {"script": "login.sh"},
            [r"登录门禁,?密码(?P<password>\w+)"],
            password="string",
        ),
        build_tool("note", "记一笔巡检", "write", {"script": "note.sh"}, ["记一笔巡检"]) | {"confirm": False},
        build_tool("whistle", "鸣笛", "write", None, ["鸣笛"]),
        build_tool("weather", "查询天气", "read", None, ["查询天气"]),
        build_tool(
            "invoice",
            "查询发票",
            "read",
            {"http": f"{mock_url}/invoices/{{number}}", "method": "GET", "headers": token, "timeout": 1},
            [r"查发票(?P<number>\w+)"],
            number="string",
        ),
        build_tool(
            "ship", "安排发货", "write", {"http": f"{mock_url}/ship", "timeout": 1}, [r"发货(?P<to>\w+)"], to="string"
        ),
        build_tool("audit", "供应商审计", "read", {"bossagents": mock_url}, [r"审计(?P<vendor>\w+)"], vendor="string"),
    ]


def write_site(directory, mock_url, extra_tools=(), **settings):
    for name in ("level", "refill", "login", "note"):
        (directory / f"{name}.sh").write_text(SCRIPT)
    (directory / "catalog.yaml").write_text(yaml.safe_dump({"tools": [*build_tools(mock_url), *extra_tools]}))
    (directory / "settings.yaml").write_text(
        yaml.safe_dump({"catalog": "catalog.yaml", "data_dir": "data", **settings})
    )
    return directory / "settings.yaml"


def read_calls(directory, name):
    file = directory / f"{name}.calls"
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()] if file.exists() else []


def submit_run(server, text, headers=None, **body):
    response = server.post("/v1/run", json={"text": text, **body}, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()


def approve_run(server, run, **body):
    return server.post(f"/v1/runs/{run['id']}/approve", json=body).json()


def get_run(server, run):
    return server.get(f"/v1/runs/{run['id']}").json()


def wait_until_settled(server, run):
    return json.loads(server.get(f"/v1/runs/{run['id']}/events").text.rpartition("data: ")[2])
