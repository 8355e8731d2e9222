"""MTClaw's contract, on an unchanged MTClaw site directory."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mtrouter.edge.integrations.chat.openclaw import strip_wrappers
from support import mtclaw_site
from support.mock_upstream import CLOUD_ANSWER, CLOUD_STREAM, respond_with
from support.mtclaw_site import CLOUD_KEY, build_user_message, create_openai_client, execute_tool, read_calls, send_chat
from support.polling import wait_until
from support.programs import require_program

MUTE, CHAT = "把音量静音", "写一首关于秋天的诗"
FENCE = '```json\n{"id": "u1", "note": "shutdown"}\n```'


def test_local_request_is_answered_with_no_llm_call(mtclaw_server, mock_upstream):
    client = create_openai_client(mtclaw_server)
    answer = client.chat.completions.create(model="any", messages=[build_user_message("音量设置为35")])
    assert re.fullmatch("fr-[0-9a-f]{12}", answer.id)
    assert answer.model == "function-router"
    assert (answer.choices[0].message.content, answer.usage.total_tokens) == ("音量已调整 #1", 0)
    (chunk,) = client.chat.completions.create(model="any", messages=[build_user_message(MUTE)], stream=True)
    assert (chunk.choices[0].delta.content, chunk.choices[0].finish_reason) == ("音量已调整 #2", "stop")
    assert read_calls(mtclaw_server.directory, "volume_control") == [{"action": "set", "value": 35}, {"action": "mute"}]
    assert not mock_upstream.requests


def test_unhandled_request_is_forwarded_unchanged(mtclaw_server, mock_upstream):
    body = {
        "messages": [{"role": "system", "content": "s"}, build_user_message(f"[Mon 2026-05-04 09:00 GMT+8] {CHAT}")],
        "top_p": 0.3,
    }
    answer = mtclaw_server.post("/v1/chat/completions", json=body | {"model": "x"}, headers={"x-private": "1"})
    assert answer.headers["x-function-router-route"] == "upstream"
    (request,) = mock_upstream.requests
    assert (request.path, request.body) == ("/v1/chat/completions", body | {"model": "large"})
    assert request.headers["Authorization"] == f"Bearer {CLOUD_KEY}"
    assert "x-private" not in request.headers
    assert mtclaw_server.post("/v1/chat/completions", json=body | {"stream": True}).content == CLOUD_STREAM
    stream = create_openai_client(mtclaw_server).chat.completions.create(model="any", stream=True, **body)
    assert "".join(chunk.choices[0].delta.content for chunk in stream) == CLOUD_ANSWER


@pytest.mark.parametrize(
    "messages",
    [
        pytest.param([build_user_message(f"HEARTBEAT {MUTE}")], id="heartbeat"),
        pytest.param([build_user_message("[OpenClaw heartbeat poll]")], id="heartbeat_poll"),
        pytest.param([build_user_message(f"Conversation summary: {MUTE}")], id="summary"),
        pytest.param([build_user_message(MUTE), {"role": "assistant", "content": "好"}], id="assistant_prefill"),
        pytest.param(
            [
                build_user_message(
                    [{"type": "text", "text": MUTE}, {"type": "image_url", "image_url": {"url": "data:,"}}]
                )
            ],
            id="image",
        ),
        pytest.param([build_user_message(f"<relevant-memories>{MUTE}</relevant-memories>")], id="only_a_wrapper"),
        pytest.param([build_user_message(MUTE + "。" * 30_000)], id="too_long"),
    ],
)
def test_non_routable_messages_are_forwarded(mtclaw_server, mock_upstream, messages):
    assert send_chat(mtclaw_server, *messages)["content"] == CLOUD_ANSWER
    assert mock_upstream.requests[0].body["messages"] == messages
    assert not read_calls(mtclaw_server.directory, "volume_control")


@pytest.mark.parametrize(
    "wrapped",
    [
        pytest.param("[Mon 2026-05-04 09:00 GMT+8] mute", id="timestamp"),
        pytest.param(
            f"Sender (untrusted metadata):\n{FENCE}\n\n[Mon 2026-05-04 09:00 GMT+8] mute", id="sender_metadata"
        ),
        pytest.param(
            f"Conversation info (untrusted metadata): {FENCE} Sender (untrusted metadata): {FENCE} mute",
            id="conversation_and_sender_metadata",
        ),
        pytest.param("<relevant-memories>reboot</relevant-memories>mute", id="memories"),
        pytest.param("<INGEST-reply-assist>\nreboot\n</ingest-reply-assist>mute", id="reply_assist"),
        pytest.param(
            "System: [2026-05-04 09:00] Xiaomai message from session ab12cd34: mute ab12cd34: mute",
            id="relayed_system_message",
        ),
        pytest.param("User: [09:00] Xiaomai said: mute", id="relayed_user_message"),
        pytest.param("[Queued messages while agent was busy] ab12cd34: reboot\nab12cd34: mute", id="queued_lines"),
        pytest.param(
            "[Queued messages while agent was busy]\n\n---\nQueued #1\nreboot\n\n---\nQueued #2\nmute",
            id="queued_sections",
        ),
        pytest.param(
            "mute\n\nSome workspace bootstrap files were truncated before injection.\nreboot", id="bootstrap_notice"
        ),
        pytest.param(f"Sender: ⟦openclaw:ctx⟧\n{FENCE}\n\nmute", id="sender_context"),
        pytest.param("Chat history: ⟦openclaw:ctx⟧\nsomeone: reboot\nagain\n\nmute", id="chat_history_context"),
        pytest.param("mute\n\nContext: ⟦openclaw:ctx⟧\nreboot\n\nand more", id="trailing_context"),
        pytest.param("Context:\n<active_memory_plugin>reboot</active_memory_plugin>\n\nmute", id="memory_plugin"),
    ],
)
def test_openclaw_wrappers_are_stripped(mtclaw_server, wrapped):
    assert strip_wrappers(wrapped) == "mute"
    send_chat(
        mtclaw_server,
        build_user_message([{"type": "text", "text": wrapped[:9]}, {"type": "text", "text": wrapped[9:]}]),
    )
    assert read_calls(mtclaw_server.directory, "volume_control") == [{"action": "mute"}]


@given(st.text(st.sampled_from('ab 查[]{}":`\n<>,')))
def test_text_without_a_wrapper_is_unchanged(text):
    assert strip_wrappers(text) == text.strip()


def test_health_models_and_tools_endpoints_follow_the_mtclaw_format(mtclaw_server):
    assert mtclaw_server.get("/health").json() == {"status": "ok", "tools_loaded": 10}
    assert mtclaw_server.get("/ready").json()["status"] == "ok"
    assert [model.id for model in create_openai_client(mtclaw_server).models.list()] == ["function-router"]
    tools = mtclaw_server.get("/v1/tools").json()
    assert tools["tools"][0] == {"type": "function", "function": mtclaw_site.FUNCTIONS[0]}
    assert [tool["function"]["name"] for tool in tools["tools"][5:]] == ["find", "ls", "cat", "grep", "sleep"]
    assert json.loads((mtclaw_server.directory / "openclaw-tools.json").read_bytes()) == tools


def test_tool_history_lists_local_and_forwarded_turns(mtclaw_server):
    def list_entries(**query):
        return mtclaw_server.get("/v1/tool_history", params={"session_key": "h", **query}).json()["entries"]

    send_chat(mtclaw_server, MUTE, metadata={"conversation_id": "h"})
    send_chat(mtclaw_server, CHAT, session="h")
    forwarded, local = list_entries()
    assert (local["session_key"], local["user_message"], local["tool_rounds"]) == ("h", MUTE, 2)
    assert json.loads(local["tool_calls"][0]["arguments"]) == {"action": "mute"}
    assert local["tool_results"][0]["tool_call_id"] == local["tool_calls"][0]["id"]
    assert [event["type"] for event in local["ordered_events"]] == ["tool_call", "tool_result"]
    assert [call["kind"] for call in forwarded["llm_calls"]] == ["upstream_proxy"]
    assert not forwarded["tool_calls"]
    assert local["timestamp"].endswith("+00:00")
    assert list_entries(since=local["timestamp"]) == list_entries(limit=0) == [forwarded]


@pytest.mark.parametrize(
    ("script", "result"),
    [
        pytest.param("""echo '{"a": 1}'""", {"a": 1}, id="object"),
        pytest.param("true", {}, id="no_output"),
        pytest.param("echo '[1]'", {"result": [1]}, id="array"),
        pytest.param("echo null", {"error": "invalid JSON output", "stdout": "null"}, id="null"),
        pytest.param("echo words", {"error": "invalid JSON output", "stdout": "words"}, id="plain_text"),
        pytest.param(
            "echo out; echo bad >&2; exit 3",
            {"error": "bad", "returncode": 3, "stdout": "out"},
            id="failure_with_output",
        ),
        pytest.param("exit 1", {"error": "script execution failed", "returncode": 1}, id="silent_failure"),
        pytest.param("cat", {"case": "$(touch gone); `x` '\""}, id="shell_characters_in_input"),
    ],
)
def test_script_output_and_exit_status_map_to_a_result(mtclaw_server, script, result):
    (mtclaw_server.directory / "work" / "case.sh").write_text(script)
    assert execute_tool(mtclaw_server, "probe", case="$(touch gone); `x` '\"") == result


def test_execute_tool_validates_its_fields(mtclaw_server):
    as_text = {"name": "volume_control", "arguments": '{"action": "up"}'}
    assert mtclaw_server.post("/v1/execute_tool", content=json.dumps(as_text)).json()["result"]["result"] == "ok"
    assert "invalid arguments" in execute_tool(mtclaw_server, "volume_control", action="set", value=900)["error"]
    for invalid_body in ({}, {"name": 3}, {"name": "probe", "arguments": "{"}, {"name": "probe", "arguments": [1]}):
        refusal = mtclaw_server.post("/v1/execute_tool", json=invalid_body)
        assert refusal.status_code == 400
        assert refusal.json()["detail"]
    assert len(read_calls(mtclaw_server.directory, "volume_control")) == 1


def test_builtin_file_tools_list_find_read_and_search(mtclaw_server, tmp_path):
    (tmp_path / "deep").mkdir()
    for name, text in {"a.TXT": "one (x)\ntwo\n", "deep/b.txt": "Two+\n", ".hidden": ""}.items():
        (tmp_path / name).write_text(text)
    root = str(tmp_path)
    assert execute_tool(mtclaw_server, "ls", path=root)["entries"] == ["a.TXT", "deep"]
    assert execute_tool(mtclaw_server, "ls", path=root, show_hidden=True, recursive=True)["count"] == 4
    assert execute_tool(mtclaw_server, "find", path=root, name_pattern="*.txt *.md")["count"] == 2
    assert execute_tool(mtclaw_server, "find", path=root, name_patterns=["*.txt"], max_depth=1)["matches"] == [
        f"{root}/a.TXT"
    ]
    assert execute_tool(mtclaw_server, "find", path=root, entry_type="directory")["matches"] == [f"{root}/deep"]
    assert execute_tool(mtclaw_server, "cat", path=f"{root}/a.TXT", max_lines=1)["tool_output"] == "one (x)"
    assert execute_tool(mtclaw_server, "grep", pattern=r"(x)\|^t[uvw]o$", path=f"{root}/a.TXT")["matches"] == [
        "1:one (x)",
        "2:two",
    ]
    grep_result = execute_tool(
        mtclaw_server, "grep", pattern="two+", path=root, recursive=True, ignore_case=True, file_glob="*.txt"
    )
    assert grep_result["matches"] == [f"{root}/deep/b.txt:1:Two+"]
    assert execute_tool(mtclaw_server, "cat", path=f"{root}/absent").keys() == {"error", "returncode", "command"}
    assert send_chat(mtclaw_server, f"列出{root}/deep下的文件")["content"] == "b.txt"


def list_offered_tools(server):
    return server.get("/v1/tools").json()["tools"][:3]


@pytest.mark.parametrize(
    ("session", "call_id"),
    [pytest.param(None, None, id="no_session"), pytest.param("d", "rewritten", id="rewritten_call_id")],
)
def test_call_is_delegated_to_openclaw_and_its_result_is_returned(mtclaw_server, mock_upstream, session, call_id):
    message = send_chat(mtclaw_server, MUTE, session=session, tools=list_offered_tools(mtclaw_server))
    (call,) = message["tool_calls"]
    assert message["content"] == ""
    assert not read_calls(mtclaw_server.directory, "volume_control")
    result = mtclaw_server.post("/v1/execute_tool", json=call["function"]).json()["result"]
    call["id"] = call_id or call["id"]
    answer = {"role": "tool", "tool_call_id": call["id"], "content": json.dumps(result)}
    assert (
        send_chat(mtclaw_server, MUTE, message, answer, session=session, tools=list_offered_tools(mtclaw_server))[
            "content"
        ]
        == "音量已调整 #1"
    )
    assert not mock_upstream.requests
    assert len(read_calls(mtclaw_server.directory, "volume_control")) == 1


def test_delegated_call_is_streamed(mtclaw_server):
    client = create_openai_client(mtclaw_server)
    first, last = client.chat.completions.create(
        model="m", messages=[build_user_message(MUTE)], tools=list_offered_tools(mtclaw_server), stream=True
    )
    (call,) = first.choices[0].delta.tool_calls
    assert (call.index, call.function.name, first.choices[0].finish_reason) == (0, "volume_control", None)
    assert last.choices[0].finish_reason == "tool_calls"


def test_results_of_calls_made_by_the_cloud_are_forwarded_to_it(mtclaw_server, mock_upstream):
    call = {"id": "call_9", "type": "function", "function": {"name": "volume_control", "arguments": "{}"}}
    messages = [
        build_user_message(MUTE),
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "call_9", "content": "{}"},
    ]
    mock_upstream.queued_responses = [
        respond_with({"error": {"message": "reasoning_content must be passed back"}}, 400)
    ]
    assert send_chat(mtclaw_server, *messages)["content"] == CLOUD_ANSWER
    assert mock_upstream.requests[0].body["messages"] == messages
    assert mock_upstream.requests[1].body["messages"][1]["reasoning_content"] == ""


@pytest.mark.parametrize("session", [None, "danger"])
def test_dangerous_action_waits_for_confirmation(mtclaw_server, mock_upstream, session):
    send_chat(mtclaw_server, "电池状态", session=session)
    question = send_chat(mtclaw_server, "重启电脑", session=session, tools=list_offered_tools(mtclaw_server))
    assert 'power {"action": "reboot"}' in question["content"]
    assert "tool_calls" not in question
    assert read_calls(mtclaw_server.directory, "power") == [{"action": "battery"}]
    assert send_chat(mtclaw_server, "重启电脑", question, "确认", session=session)["content"] == "电源指令已执行"
    send_chat(mtclaw_server, "重启电脑", question, "确认", session=session)
    assert read_calls(mtclaw_server.directory, "power") == [{"action": "battery"}, {"action": "reboot"}]


def test_execute_tool_approval_is_given_in_the_conversation(mtclaw_server):
    result = execute_tool(mtclaw_server, "power", action="shutdown")
    assert result["status"] == "needs_approval"
    assert not read_calls(mtclaw_server.directory, "power")
    call = {"id": "call_1", "type": "function", "function": {"name": "power", "arguments": "{}"}}
    messages = [CHAT, {"role": "assistant", "tool_calls": [call]}, {"role": "tool", "content": json.dumps(result)}]
    question = send_chat(mtclaw_server, *messages)
    assert result["run_id"] in question["content"]
    send_chat(mtclaw_server, *messages, question, "yes")
    assert read_calls(mtclaw_server.directory, "power") == [{"action": "shutdown"}]


FAN = {
    "type": "function",
    "function": {
        "name": "fan_control",
        "description": "风扇控制：打开风扇、关闭风扇",
        "parameters": {"type": "object", "properties": {"action": {"enum": ["on", "off"]}}, "required": ["action"]},
        "run": {"script": "/bin/true"},
    },
}


def test_client_supplied_tools_are_routed(mtclaw_server, mock_upstream):
    wait_until(lambda: "tool_calls" in send_chat(mtclaw_server, "关闭风扇", tools=[FAN]), 90)
    mock_upstream.reset()
    (call,) = send_chat(mtclaw_server, "请打开风扇", tools=[FAN])["tool_calls"]
    assert call["function"] == {"name": "fan_control", "arguments": '{"action": "on"}'}
    assert not mock_upstream.requests
    assert send_chat(mtclaw_server, CHAT, tools=[FAN])["content"] == CLOUD_ANSWER
    assert mock_upstream.requests[0].body["tools"] == [FAN]
    broken = {"type": "function", "function": {"name": "x", "parameters": {"type": "nonsense"}}}
    assert send_chat(mtclaw_server, "请打开风扇", tools=[broken, 7])["content"] == CLOUD_ANSWER


def test_retry_is_replayed_and_a_repeated_request_runs_again(mtclaw_server):
    def send_with_retry_count(retries):
        headers = {"x-stainless-retry-count": retries}
        answer = mtclaw_server.post(
            "/v1/chat/completions", json={"messages": [build_user_message("音量调大")]}, headers=headers
        )
        return answer.json()["choices"][0]["message"]["content"][-2:]

    assert [send_with_retry_count(retries) for retries in "01201"] == ["#1", "#1", "#1", "#2", "#2"]


def test_bossagents_gets_the_route_decision_of_a_node_script(mtclaw_server):
    require_program("node")
    script_output = json.loads(send_chat(mtclaw_server, "供应商绩效评审")["content"])
    assert (script_output["_mtclaw_route_decision"], script_output["action"]) == (True, "review_all")
    answer = mtclaw_server.post("/api/digital-staff/run", json={"intent": "供应商绩效评审"}).json()
    assert answer.items() >= {"execution_mode": "delegate", "staff_id": "DS-VEN-001", "status": "delegated"}.items()


@pytest.mark.parametrize(
    ("check", "forwarded"),
    [
        pytest.param({"mode": "strict"}, [False, True, True, True], id="strict"),
        pytest.param({"enabled": False}, [True] * 4, id="disabled"),
        pytest.param({"always_true": True}, [False] * 4, id="always_true"),
    ],
)
def test_completion_check_decides_what_is_forwarded(serve, mock_upstream, mtclaw_server, tmp_path, check, forwarded):
    overrides = {
        "fr_completion_check": check,
        "delegate_tools_to_openclaw": {"tools": ["power"]},
        "listen_host": "127.0.0.1",
    }
    with serve("--config", mtclaw_site.write_site(tmp_path, mock_upstream.url, **overrides)) as server:
        answers = [
            send_chat(server, text, tools=list_offered_tools(server))
            for text in (MUTE, "设置音量百分比", "打印机状态", CHAT)
        ]
        assert [answer["content"] == CLOUD_ANSWER for answer in answers] == forwarded
        assert "tool_calls" in send_chat(server, "电池状态", tools=list_offered_tools(server))


def test_invalid_configuration_exits_with_status_1(cli, tmp_path):
    config = mtclaw_site.write_site(tmp_path, "http://127.0.0.1:1", listen_port="${UNSET_PORT}")
    failed = cli("serve", "--config", config)
    assert failed.returncode == 1
    assert "listen_port" in failed.stderr


def test_log_lines_are_json_with_a_request_id(mtclaw_server):
    answer = mtclaw_server.post("/v1/run", json={"text": MUTE}, headers={"x-request-id": "trace-7"})
    assert answer.headers["x-request-id"] == "trace-7"
    log = mtclaw_server.directory / "logs" / "router.log"
    wait_until(lambda: "trace-7" in log.read_text("utf-8"))
    (line,) = [line for line in map(json.loads, log.read_text("utf-8").splitlines()) if line["request_id"] == "trace-7"]
    assert (line["message"], line["status"], line["run"]) == ("POST /v1/run", 200, answer.json()["id"])
    assert "MTROUTER_API_KEY" in log.read_text("utf-8")
    assert MUTE not in log.read_text("utf-8")
