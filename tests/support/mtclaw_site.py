"""A site directory in the MTClaw layout, and client helpers for its endpoints."""

import json

import openai

CLOUD_KEY = "sk-cloud-0123456789"


def _build_tool(name, description, required=(), **properties):
    parameters = {"type": "object", "properties": properties, "required": list(required)}
    return {"name": name, "description": description, "parameters": parameters}


def _build_enum(*values):
    return {"type": "string", "enum": list(values)}


FUNCTIONS = [
    _build_tool(
        "volume_control",
        "扬声器音量：调大、调小、静音、设置百分比。set 需要 value。",
        ["action"],
        action=_build_enum("up", "down", "mute", "set"),
        value={"type": "integer", "minimum": 0, "maximum": 100, "description": "音量百分比"},
    ),
    _build_tool(
        "power",
        "电脑电源：电池状态、重启、关机（reboot/shutdown 为 DANGEROUS）。",
        ["action"],
        action=_build_enum("battery", "reboot", "shutdown"),
    ),
    _build_tool("printer_status", "查询打印机状态和墨量"),
    _build_tool("probe", "运行诊断探针", case={"type": "string", "description": "探针"}),
    _build_tool("vendor_review", "供应商绩效评审")
    | {"default_args": {"action": "review_all"}, "keywords": ["供应商绩效"]},
]
_RECORD_CALL = 'given=$(cat); echo "$given" >> "$FR_TOOLS_BASE_DIR/$(basename "$0" .sh).calls"\n'
SCRIPTS = {
    "volume_control.sh": _RECORD_CALL
    + 'count=$(wc -l < "$FR_TOOLS_BASE_DIR/volume_control.calls")\n'
    + """echo '{"result": "ok", "tool_output": "音量已调整 #'$count'"}'""",
    "power.sh": _RECORD_CALL + """echo '{"result": "ok", "tool_output": "电源指令已执行"}'""",
    "printer_status.sh": _RECORD_CALL + "echo 'printer jammed' >&2; exit 4",
    # Runs whichever file the test has written for it.
    "probe.sh": 'source "$FR_TOOLS_BASE_DIR/case.sh"',
    "undeclared.sh": _RECORD_CALL + "echo '{}'",
    "sleep.sh": """echo '{"tool_output": "the site has its own"}'""",
    "vendor_review.js": """
        const given = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        console.log(JSON.stringify({_mtclaw_route_decision: true, matched_tool: 'vendor_review',
          action: given.action, staff_id: 'DS-VEN-001', execution_mode: 'delegate', reason: '需要原始worker',
          speedup_estimate_ms: 4500}));""",
}


def write_site(directory, cloud_url, **overrides):
    (directory / "scripts").mkdir(parents=True)
    (directory / "work").mkdir()
    for name, source in SCRIPTS.items():
        (directory / "scripts" / name).write_text(source, "utf-8")
    (directory / "functions.jsonl").write_text("\n\n".join(map(json.dumps, FUNCTIONS)))
    config = {
        "listen_host": "0.0.0.0",
        "listen_port": "18790",
        "routing": {"base_url": f"{cloud_url}/routing", "model": "small", "api_key": "routing-key-77"},
        "upstream": {"base_url": f"{cloud_url}/v1", "model": "large", "api_key": CLOUD_KEY},
        "functions_file": "functions.jsonl",
        "scripts_dir": "scripts",
        "tools_base_dir": "work",
        "max_tool_rounds": 3,
        "tool_exec_timeout_s": 2,
        "some_other_key": True,
    }
    (directory / "config.json").write_text(json.dumps(config | overrides))
    return directory / "config.json"


def read_calls(directory, tool):
    file = directory / "work" / f"{tool}.calls"
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()] if file.exists() else []


def create_openai_client(server, key="any", **options):
    return openai.OpenAI(
        base_url=f"http://127.0.0.1:{server.base_url.port}/v1", api_key=key, **{"max_retries": 0, **options}
    )


def build_user_message(content):
    return {"role": "user", "content": content}


def send_chat(server, *messages, session=None, **body):
    """Return the response's message. A string in `messages` is sent as a user message."""
    messages = [build_user_message(message) if isinstance(message, str) else message for message in messages]
    headers = {"x-openclaw-session-key": session} if session else {}
    response = server.post("/v1/chat/completions", json={"messages": messages, **body}, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()["choices"][0]["message"]


def execute_tool(server, name, **arguments):
    response = server.post("/v1/execute_tool", json={"name": name, "arguments": arguments})
    assert response.status_code == 200, response.text
    return response.json()["result"]
