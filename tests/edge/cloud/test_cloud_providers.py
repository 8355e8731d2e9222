"""Providers' restrictions and failure modes, imitated by the mock cloud."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import pytest
from support.cloud_site import CLOUD_REQUEST, build_answer, build_rejection, encode_chunk, write_config
from support.mock_upstream import CLOUD_ANSWER, build_completion, respond_as_model, respond_with, respond_with_stream
from support.mtclaw_site import build_user_message, send_chat
from support.polling import wait_until
from support.tool_site import submit_run

DOTTED_TOOL = {"type": "function", "function": {"name": "stock.get", "parameters": {"type": "object"}}}
EMBEDDED_ERROR = {"error": {"code": 502, "message": "Provider returned error"}}
DONE = b"data: [DONE]\n\n"


def post_chat(server, **body):
    return server.post("/v1/chat/completions", json={"messages": [build_user_message(CLOUD_REQUEST)], **body})


def reject_unless(is_acceptable, message):
    return lambda handler: (respond_as_model if is_acceptable(handler.received.body) else build_rejection(message))(
        handler
    )


def has_reasoning(body):
    return all("reasoning_content" in message for message in body["messages"] if message["role"] == "assistant")


def list_function_names(body):
    calls = [call for message in body["messages"] for call in message.get("tool_calls", ())]
    return [entry["function"]["name"] for entry in [*body.get("tools", ()), *calls]]


def has_valid_names(body):
    return all(re.fullmatch("[a-zA-Z0-9_-]{1,64}", name) for name in list_function_names(body))


@pytest.fixture(scope="module")
def shared_server(serve, _mock_upstream, tmp_path_factory):
    alerts = {"webhook": f"{_mock_upstream.url}/alerts", "after_failures": 2}
    upstream = {"extra_body": {"thinking": {"type": "disabled"}}}
    with serve(
        "--config", write_config(tmp_path_factory.mktemp("providers"), _mock_upstream.url, upstream, alerts=alerts)
    ) as server:
        yield server


@pytest.fixture
def server(shared_server, mock_upstream):
    """With a closed circuit breaker and no standing alert."""
    wait_until(lambda: send_chat(shared_server, CLOUD_REQUEST)["content"] == CLOUD_ANSWER)
    mock_upstream.reset()
    return shared_server


@pytest.fixture
def new_server(serve, mock_upstream, tmp_path):
    """One that has not yet adapted to any provider."""
    with serve("--config", write_config(tmp_path, mock_upstream.url)) as server:
        yield server


def get_cloud_alert(server):
    return server.get("/v1/health").json()["alerts"].get("the cloud")


def test_plain_assistant_messages_get_reasoning_content(server, mock_upstream):
    mock_upstream.default_response = reject_unless(
        has_reasoning, "The reasoning_content in the thinking mode must be passed back"
    )
    assert send_chat(server, "hi", build_answer("hello"), CLOUD_REQUEST)["content"] == CLOUD_ANSWER


def test_reasoning_content_quirk_covers_runs_and_is_remembered(new_server, mock_upstream):
    mock_upstream.default_response = reject_unless(
        has_reasoning, "The reasoning_content in the thinking mode must be passed back"
    )
    submit_run(new_server, "查t1液位", session="s")
    assert [submit_run(new_server, CLOUD_REQUEST, session="s")["answer"] for _ in range(2)] == [CLOUD_ANSWER] * 2
    assert len(mock_upstream.requests) == 3


@pytest.mark.parametrize(
    ("is_acceptable", "message"),
    [
        (lambda body: body.get("enable_thinking") is False, "parameter.enable_thinking must be set to false"),
        (lambda body: body.get("stream"), "This model only support stream mode, please enable the stream parameter"),
        (lambda body: "tools" not in body, '"auto" tool choice requires --enable-auto-tool-choice to be set'),
    ],
    ids=["thinking", "stream_only", "no_tool_parser"],
)
def test_own_request_adapts_to_a_rejection(new_server, mock_upstream, is_acceptable, message):
    mock_upstream.default_response = reject_unless(is_acceptable, message)
    assert submit_run(new_server, CLOUD_REQUEST)["answer"] == CLOUD_ANSWER


def test_tools_of_a_forwarded_request_are_never_removed(server, mock_upstream):
    mock_upstream.default_response = reject_unless(
        lambda body: "tools" not in body, "requires --enable-auto-tool-choice"
    )
    assert post_chat(server, tools=[DOTTED_TOOL]).status_code == 400


def test_extra_body_goes_only_into_own_requests(server, mock_upstream):
    submit_run(server, CLOUD_REQUEST)
    post_chat(server)
    assert [request.body.get("thinking") for request in mock_upstream.requests] == [{"type": "disabled"}, None]


@pytest.mark.parametrize("code", ["Arrearage", "ModelNotOpen"])
def test_lasting_400_raises_an_alert_with_its_reason(server, mock_upstream, code):
    mock_upstream.default_response = build_rejection("Access denied", code=code)
    for _ in range(2):
        post_chat(server)
    assert f"HTTP 400: {code}: Access denied" in get_cloud_alert(server)


def test_400_about_the_content_of_a_request_raises_no_alert(server, mock_upstream):
    mock_upstream.default_response = build_rejection("This model's maximum context length is 8192 tokens")
    for _ in range(3):
        post_chat(server)
    assert get_cloud_alert(server) is None


def test_run_names_the_reason_of_a_rejection(server, mock_upstream):
    mock_upstream.default_response = build_rejection("Access denied", code="Arrearage")
    assert "Arrearage" in submit_run(server, CLOUD_REQUEST)["answer"]


def test_reason_that_quotes_the_request_is_not_logged(server, mock_upstream):
    mock_upstream.default_response = build_rejection(f"cannot process '{CLOUD_REQUEST}' today")
    post_chat(server)
    assert "cannot process '…' today" in server.log.read_text("utf-8")


def test_own_request_sends_valid_function_names(serve, mock_upstream, tmp_path):
    tools = [{"name": name, "description": "查询库存", "effect": "read"} for name in ("stock.get", "库存", "x" * 80)]
    (tmp_path / "tools.json").write_text(json.dumps(tools))

    def call_first_tool(handler):
        call = {"id": "c", "function": {"name": list_function_names(handler.received.body)[0], "arguments": "{}"}}
        (
            respond_with(build_completion(None, tool_calls=[call]))
            if has_valid_names(handler.received.body)
            else build_rejection("name")
        )(handler)

    mock_upstream.default_response = call_first_tool
    with serve("--config", write_config(tmp_path, mock_upstream.url, catalog="tools.json")) as server:
        result = submit_run(server, CLOUD_REQUEST)
    assert result["by_cloud"]
    assert result["steps"][0]["tool"] == result["decision"]["candidates"][0]["tool"]


@pytest.mark.parametrize("stream", [False, True])
def test_forwarded_function_names_are_aliased_and_restored(server, mock_upstream, stream):
    def call_tool(handler):
        call = {"index": 0, "id": "c", "function": {"name": list_function_names(handler.received.body)[0]}}
        streamed = respond_with_stream([encode_chunk({"tool_calls": [call]}, "tool_calls"), DONE])
        (streamed if stream else respond_with(build_completion(None, tool_calls=[call])))(handler)

    mock_upstream.default_response = call_tool
    response = post_chat(server, tools=[DOTTED_TOOL], tool_choice=DOTTED_TOOL, stream=stream)
    assert '"name": "stock.get"' in response.text
    assert "stock.get" not in json.dumps(mock_upstream.requests[0].body)


def test_limit_per_minute_is_retried_and_left_open_to_the_client(server, mock_upstream):
    message = "You exceeded your current quota, check your plan and billing details. See error-code#token-limit"
    mock_upstream.default_response = build_rejection(message, 429, code="insufficient_quota")
    response = post_chat(server)
    assert (response.status_code, len(mock_upstream.requests)) == (429, 3)
    assert "x-should-retry" not in response.headers


def test_exhausted_quota_is_not_retried(server, mock_upstream):
    mock_upstream.default_response = build_rejection(
        "You exceeded your current quota, check your plan", 429, code="insufficient_quota"
    )
    assert (post_chat(server).headers["x-should-retry"], len(mock_upstream.requests)) == ("false", 1)


EMBEDDED_FAILURES = {
    "body": (respond_with(EMBEDDED_ERROR), False),
    "choice": (
        respond_with({"choices": [{"message": {"content": ""}, "finish_reason": "error", **EMBEDDED_ERROR}]}),
        False,
    ),
    "first_event": (respond_with_stream([b": processing\n\n", encode_chunk({}, "error", **EMBEDDED_ERROR)]), True),
}


@pytest.mark.parametrize(("failure", "stream"), EMBEDDED_FAILURES.values(), ids=EMBEDDED_FAILURES)
def test_error_inside_a_200_is_retried(server, mock_upstream, failure, stream):
    mock_upstream.queued_responses = [failure]
    assert CLOUD_ANSWER[:2] in post_chat(server, stream=stream).text


def test_lasting_error_inside_a_200_gets_a_local_answer(server, mock_upstream):
    mock_upstream.default_response = respond_with(EMBEDDED_ERROR)
    assert "Provider returned error" in send_chat(server, CLOUD_REQUEST)["content"]


def test_error_in_the_middle_of_a_stream_counts_towards_an_alert(server, mock_upstream):
    mock_upstream.default_response = respond_with_stream(
        [encode_chunk({"content": "秋"}), encode_chunk({}, "error", **EMBEDDED_ERROR)], 0.2
    )
    for _ in range(2):
        assert "Provider returned error" in post_chat(server, stream=True).text
    assert get_cloud_alert(server)


@pytest.mark.parametrize("path", ["/v1/chat/completions", "/v1/responses"])
@pytest.mark.parametrize("phase", ["plain", "before_stream", "during_stream"])
def test_client_disconnect_closes_the_upstream_connection(server, mock_upstream, path, phase):
    is_closed = Event()

    def wait_for_close(handler):
        if phase == "during_stream":
            respond_with_stream([encode_chunk({"content": "秋"})])(handler)
        handler.rfile.read(1)
        handler.close_connection = True
        is_closed.set()

    mock_upstream.default_response = wait_for_close
    body = {"messages": [build_user_message(CLOUD_REQUEST)], "input": CLOUD_REQUEST, "stream": phase != "plain"}
    with pytest.raises(httpx.ReadTimeout):
        server.post(path, json=body, timeout=2)
    assert is_closed.wait(10)


def test_text_parts_are_separate_words(server):
    parts = [{"type": "text", "text": text} for text in ("join", "lobby using", "a1b2c3d4")]
    assert "login result" in send_chat(server, build_user_message(parts))["content"]


def test_failed_run_does_not_count_as_handled_locally(server, mock_upstream):
    def get_handled_count():
        return server.get("/v1/overview").json()["on_the_box"]

    mock_upstream.default_response, handled_count = respond_with({}, 404), get_handled_count()
    assert submit_run(server, "查发票a1")["status"] == "failed"
    assert get_handled_count() == handled_count


@pytest.fixture
def pending_intent(server, mock_upstream):
    """An intent that BossAgents is executing."""
    is_released = Event()
    mock_upstream.queued_responses = [lambda handler: is_released.wait(30) and respond_with({"success": True})(handler)]
    mock_upstream.default_response = respond_with({"message": "审计通过"})
    with ThreadPoolExecutor(1) as pool:
        pool.submit(submit_run, server, "审计v1")
        wait_until(lambda: mock_upstream.requests)
        yield "审计v1"
        is_released.set()


def test_bossagents_callback_gets_the_echo(server, mock_upstream, pending_intent):
    body = {"intent": pending_intent, "userId": mock_upstream.requests[0].body["userId"]}
    assert not server.post("/api/digital-staff/run", json=body).json()["mtclaw_routed"]


def test_bossagents_chat_callback_does_not_loop(server, mock_upstream, pending_intent):
    server.post(
        "/v1/chat/completions", json={"messages": [build_user_message(pending_intent)]}, headers={"user-agent": "node"}
    )
    assert len(mock_upstream.requests) == 1


def test_same_intent_of_another_user_is_routed(server, pending_intent):
    body = {"intent": pending_intent, "userId": "wang"}
    assert server.post("/api/digital-staff/run", json=body).json()["matched_tool"] == "audit"


def test_same_text_from_a_chat_client_is_executed(server, pending_intent):
    assert send_chat(server, pending_intent)["content"] == "审计通过"
