"""MTClaw's 13 faults, none of which mtrouter has."""

import json
import shutil

import openai
import psutil
import pytest
from support import mtclaw_site
from support.mock_upstream import CLOUD_ANSWER, encode_content_chunk, respond_with, respond_with_stream
from support.mtclaw_site import CLOUD_KEY, build_user_message, create_openai_client, execute_tool, read_calls, send_chat
from support.polling import wait_until

MUTE, CHAT = "把音量静音", "写一首关于秋天的诗"


def run_probe_script(server, script):
    (server.directory / "work" / "case.sh").write_text(script)
    return execute_tool(server, "probe")


def test_fault_1_sessions_share_no_history(mtclaw_server, mock_upstream):
    for session in (None, "alice"):
        send_chat(mtclaw_server, "音量设置为61" if session else MUTE, session=session)
    for session in (None, "bob"):
        send_chat(mtclaw_server, CHAT, session=session)
    assert [request.body["messages"] for request in mock_upstream.requests] == [[build_user_message(CHAT)]] * 2
    for headers in ({}, {"x-openclaw-session-key": "bob"}):
        assert "设置为61" not in mtclaw_server.get("/v1/tool_history", headers=headers).text


def test_fault_2_inserted_turns_are_bounded_and_not_repeated(mtclaw_server, mock_upstream):
    known = send_chat(mtclaw_server, MUTE, session="two")
    unknown = send_chat(mtclaw_server, "音量调大", session="two")
    send_chat(mtclaw_server, MUTE, known, CHAT, session="two")
    assert mock_upstream.requests[0].body["messages"] == [
        build_user_message(MUTE),
        known,
        build_user_message("音量调大"),
        unknown,
        build_user_message(CHAT),
    ]
    send_chat(mtclaw_server, CHAT, session="two")
    assert mock_upstream.requests[1].body["messages"] == [build_user_message(CHAT)]
    for _ in range(30):
        send_chat(mtclaw_server, MUTE, session="two")
    send_chat(mtclaw_server, CHAT, session="two")
    assert 30 < len(mock_upstream.requests[2].body["messages"]) <= 41


def test_fault_3_trailing_context_message_is_not_the_request(mtclaw_server):
    block = "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>\n音量调大\n<<<END_OPENCLAW_INTERNAL_CONTEXT>>>"
    for context in (block, f"OpenClaw runtime context for the message before.\n\n{block}"):
        send_chat(mtclaw_server, MUTE, context)
    assert read_calls(mtclaw_server.directory, "volume_control") == [{"action": "mute"}] * 2
    delegation = send_chat(mtclaw_server, MUTE, block, tools=mtclaw_server.get("/v1/tools").json()["tools"])
    result = {"role": "tool", "tool_call_id": delegation["tool_calls"][0]["id"], "content": '{"tool_output": "静了"}'}
    assert send_chat(mtclaw_server, MUTE, delegation, result, block)["content"] == "静了"


def test_fault_4_unwrapping_preserves_the_request_text(mtclaw_server):
    texts = ["translate: shut down the computer", '解释一下 [a] 和 {"b": [1]}', "[" * 16_000 + "]" * 16_000]
    for text in texts:
        assert send_chat(mtclaw_server, text, session="four")["content"] == CLOUD_ANSWER
    entries = mtclaw_server.get("/v1/tool_history?session_key=four").json()["entries"]
    assert [entry["user_message"] for entry in entries[:0:-1]] == texts[:2]
    assert not read_calls(mtclaw_server.directory, "power")


def test_fault_5_executed_call_is_reported_upstream_and_recorded_once(mtclaw_server, mock_upstream):
    mock_upstream.queued_responses = [respond_with({"error": {"message": "no"}}, 400)]
    assert "printer jammed" in send_chat(mtclaw_server, "打印机状态", session="five")["content"]
    last_message = mock_upstream.requests[0].body["messages"][-1]["content"]
    assert "printer_status: failed" in last_message
    assert "printer jammed" in last_message
    send_chat(mtclaw_server, MUTE, session="five")
    entries = mtclaw_server.get("/v1/tool_history?session_key=five").json()["entries"]
    assert [[call["name"] for call in entry["tool_calls"]] for entry in entries] == [
        ["volume_control"],
        ["printer_status"],
    ]
    assert entries[1]["tool_results"][0]["is_error"]
    assert len(read_calls(mtclaw_server.directory, "printer_status")) == 1


def test_fault_6_timeout_kills_the_process_tree_and_background_child_causes_no_timeout(mtclaw_server):
    pids = mtclaw_server.directory / "work" / "pids"

    def list_live_processes():
        processes = [psutil.Process(pid) for pid in map(int, pids.read_text().split()) if psutil.pid_exists(pid)]
        return [process for process in processes if process.status() != psutil.STATUS_ZOMBIE]

    script = f"sleep 60 & echo $! > {pids}; (setsid sleep 60 & echo $! >> {pids}); wait"
    assert run_probe_script(mtclaw_server, script) == {"error": "execution timeout"}
    assert len(pids.read_text().split()) == 2
    assert wait_until(lambda: not list_live_processes())
    assert run_probe_script(mtclaw_server, f"""sleep 60 & echo $! > {pids}; echo '{{"result": "ok"}}'""") == {
        "result": "ok"
    }
    (background_process,) = list_live_processes()
    background_process.kill()


def test_fault_7_script_output_is_limited_and_exit_status_is_checked(mtclaw_server):
    assert "larger than" in run_probe_script(mtclaw_server, "yes")["error"]
    result = run_probe_script(mtclaw_server, """echo '{"result": "ok", "tool_output": "fine"}'; exit 2""")
    assert result == {"tool_output": "fine", "error": "script execution failed", "returncode": 2}


def test_fault_8_only_declared_scripts_run_and_they_override_builtins_and_get_no_secrets(mtclaw_server):
    assert "not found" in execute_tool(mtclaw_server, "undeclared")["error"]
    assert not read_calls(mtclaw_server.directory, "undeclared")
    assert execute_tool(mtclaw_server, "../probe") == {"error": "invalid function name: ../probe"}
    assert execute_tool(mtclaw_server, "sleep", seconds=0) == {"tool_output": "the site has its own"}
    run_probe_script(mtclaw_server, 'env > "$FR_TOOLS_BASE_DIR/env"')
    environment = (mtclaw_server.directory / "work" / "env").read_text()
    assert "SITE_COLOUR=teal" in environment
    assert not [secret for secret in ("sk-other", CLOUD_KEY, "hunter2") if secret in environment]


def test_fault_9_file_tools_truncate_long_files(mtclaw_server, tmp_path):
    (tmp_path / "long").write_text("a line of some length\n" * 500_000)
    assert execute_tool(mtclaw_server, "cat", path=str(tmp_path / "long"))["tool_output"].count("\n") == 199
    assert execute_tool(mtclaw_server, "grep", pattern="line", path=str(tmp_path / "long"))["count"] == 100
    assert len(execute_tool(mtclaw_server, "cat", path=str(tmp_path / "long"), max_lines=5000)["tool_output"]) == 16_000


@pytest.mark.parametrize(
    "option",
    [
        pytest.param({"tool_choice": "none"}, id="tool_choice_none"),
        pytest.param({"tool_choice": "required"}, id="tool_choice_required"),
        pytest.param({"tool_choice": {"type": "function", "function": {"name": "other"}}}, id="named_tool_choice"),
        pytest.param({"response_format": {"type": "json_object"}}, id="response_format"),
    ],
)
def test_fault_10_constrained_response_disables_local_execution(mtclaw_server, option):
    assert send_chat(mtclaw_server, MUTE, **option)["content"] == CLOUD_ANSWER
    assert not read_calls(mtclaw_server.directory, "volume_control")


def test_fault_11_upstream_errors_keep_their_format(mtclaw_server, mock_upstream, serve, tmp_path):
    mock_upstream.queued_responses = [
        respond_with({"error": {"message": "slow down", "code": "rate"}}, 429, Retry_After=40),
        respond_with_stream([encode_content_chunk("半")]),
    ]
    with pytest.raises(openai.RateLimitError) as refusal:
        create_openai_client(mtclaw_server).chat.completions.create(model="m", messages=[build_user_message(CHAT)])
    assert (refusal.value.code, refusal.value.response.headers["retry-after"]) == ("rate", "40")
    assert refusal.value.response.json()["detail"].startswith("upstream error: ")
    with pytest.raises(openai.APIError, match="ended before the answer did"):
        list(
            create_openai_client(mtclaw_server).chat.completions.create(
                model="m", messages=[build_user_message(CHAT)], stream=True
            )
        )
    keyless = {"base_url": mock_upstream.url, "model": "m", "api_key": "${UNSET_KEY}"}
    with serve(
        "--config", mtclaw_site.write_site(tmp_path, mock_upstream.url, upstream=keyless, listen_host="127.0.0.1")
    ) as server:
        assert send_chat(server, CHAT)["content"] == CLOUD_ANSWER
        assert "Authorization" not in mock_upstream.requests[-1].headers


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(b"[]", id="array"),
        pytest.param(b"7", id="number"),
        pytest.param(b"{", id="truncated_json"),
        pytest.param(b"{}", id="no_messages"),
        pytest.param(b'{"messages": "x"}', id="messages_not_a_list"),
        pytest.param(b'{"messages": [7]}', id="message_not_an_object"),
        pytest.param(b'{"messages": ["\xff"]}', id="invalid_utf8"),
        pytest.param(b"[" * 99_999, id="deep_nesting"),
    ],
)
def test_fault_12_malformed_body_gets_400(mtclaw_server, body):
    refusal = mtclaw_server.post("/v1/chat/completions", content=body)
    assert refusal.status_code == 400
    assert isinstance(refusal.json()["detail"], str)


def test_fault_12_malformed_messages_and_upstream_responses_cause_no_500(mtclaw_server, mock_upstream):
    for content in ("\ud83d", 7, [7, {"text": 7}], None):
        body = json.dumps(
            {"messages": [build_user_message(content)], "tools": 7, "metadata": [], "session_id": "\ud800"}
        )
        assert mtclaw_server.post("/v1/chat/completions", content=body).status_code == 200
    mock_upstream.queued_responses = [respond_with(b"<html>portal</html>")]
    assert "not JSON" in send_chat(mtclaw_server, CHAT)["content"]


def test_fault_13_file_tools_cannot_read_the_private_files_of_the_server(mtclaw_server, tmp_path):
    config, data = mtclaw_server.directory / "config.json", mtclaw_server.directory / "mtrouter-data"
    (tmp_path / "soft").symlink_to(config)
    (tmp_path / "hard").hardlink_to(config)
    (tmp_path / "directory").symlink_to(data)
    private_paths = [config, *tmp_path.iterdir(), tmp_path / "directory" / "mtrouter.db", "/proc/self/environ"]
    for path in [
        *private_paths,
        mtclaw_server.directory / "logs" / "router.log",
        mtclaw_server.directory / "scripts" / ".." / "config.json",
    ]:
        assert "private" in execute_tool(mtclaw_server, "cat", path=str(path))["error"]
    shutil.copy(config, tmp_path / "config.bak")
    copy = execute_tool(mtclaw_server, "cat", path=str(tmp_path / "config.bak"))["tool_output"]
    assert "listen_host" in copy
    assert CLOUD_KEY not in copy
    assert "routing-key" not in copy
    for root in (mtclaw_server.directory, tmp_path):
        assert execute_tool(mtclaw_server, "grep", pattern="sk-cl", path=str(root), recursive=True)["count"] == 0
    assert "mtrouter.db" not in execute_tool(mtclaw_server, "find", path=str(mtclaw_server.directory))["tool_output"]


def test_fault_13_calls_are_delegated_only_if_offered_and_invalid_script_output_is_sanitized(mtclaw_server):
    assert "tool_calls" not in send_chat(mtclaw_server, MUTE)
    assert run_probe_script(mtclaw_server, r"""printf '{"a": "\xff", "b": "\\ud800", "c": NaN}'""") == {
        "a": "\ufffd",
        "b": "?",
        "c": None,
    }
