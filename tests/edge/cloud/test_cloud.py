"""The cloud tier, against mock providers that misbehave as real ones do."""

import itertools
import json

import openai
import pytest
from support import tool_site
from support.mock_upstream import (
    CLOUD_ANSWER,
    build_completion,
    encode_content_chunk,
    respond_with,
    respond_with_stream,
    withhold_response,
)
from support.mtclaw_site import build_user_message, create_openai_client, send_chat
from support.polling import wait_until
from support.tool_site import read_calls, submit_run

POEM = "写一首关于秋天的诗"


@pytest.fixture(scope="module")
def _server(serve, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("cloud")
    upstream = {
        "base_url": f"{_mock_upstream.url}/v1",
        "model": "m",
        "api_key": "sk-cloud-77",
        "timeout": 1,
        "stream_timeout": 2,
    }
    with serve("--config", tool_site.write_site(directory, _mock_upstream.url, upstream=upstream)) as server:
        server.directory = directory
        yield server


@pytest.fixture
def server(_server, mock_upstream):
    wait_until(lambda: send_chat(_server, POEM)["content"] == CLOUD_ANSWER)  # which closes the breaker
    mock_upstream.reset()
    return _server


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("provider", ["hangs", "trickles"])
def test_upstream_timeout_gives_a_local_fallback_answer(server, mock_upstream, provider, stream):
    content_type = "text/event-stream" if stream else "application/json"
    mock_upstream.default_response = (
        withhold_response if provider == "hangs" else respond_with_stream(itertools.repeat(b"\n\n"), 0.05, content_type)
    )
    answer = server.post(
        "/v1/chat/completions", json={"messages": [build_user_message(POEM)], "stream": stream}, timeout=10
    )
    assert "no answer within 1 s" in answer.text
    assert "最接近的工具" in answer.text


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ([encode_content_chunk("秋"), encode_content_chunk("天")[:20]], "ended before"),
        (itertools.repeat(encode_content_chunk("秋")), "took too long"),
    ],
    ids=["cut", "endless"],
)
def test_failed_stream_ends_with_an_error(server, mock_upstream, parts, cause):
    mock_upstream.default_response = respond_with_stream(parts, 0.05)
    with pytest.raises(openai.APIError, match=cause):
        list(
            create_openai_client(server).chat.completions.create(
                model="m", messages=[build_user_message(POEM)], stream=True
            )
        )
    assert len(mock_upstream.requests) == 1


@pytest.mark.parametrize(
    ("status", "message", "attempts"),
    [
        pytest.param(402, "Insufficient Balance", 1, id="insufficient_balance"),
        pytest.param(429, "余额不足", 1, id="exhausted_quota"),
        pytest.param(429, "slow down", 3, id="rate_limit"),
        pytest.param(500, "oops sk-cloud-77", 3, id="server_error"),
    ],
)
def test_upstream_error_keeps_its_status_and_is_retried_only_if_transient(
    server, mock_upstream, status, message, attempts
):
    mock_upstream.default_response = respond_with({"error": {"message": message}}, status)
    with pytest.raises(openai.APIStatusError) as refused:
        create_openai_client(server, max_retries=2).chat.completions.create(
            model="m", messages=[build_user_message(POEM)]
        )
    assert (refused.value.status_code, len(mock_upstream.requests)) == (status, attempts)
    assert refused.value.body["message"] == message.replace("sk-cloud-77", "***")
    assert f"HTTP {status}" in submit_run(server, POEM)["answer"]


def test_circuit_breaker_opens_without_affecting_local_requests_and_closes_again(server, mock_upstream):
    mock_upstream.default_response = respond_with({}, 500)
    for _ in range(5):
        assert server.get("/v1/health").json()["cloud"] == "HTTP 500"
    assert {request.path for request in mock_upstream.requests} == {"/v1/models"}
    assert server.get("/v1/health").json()["breaker"] == "closed"
    for _ in range(3):
        submit_run(server, POEM)
    mock_upstream.reset()
    assert "left alone" in submit_run(server, POEM)["answer"]
    assert not mock_upstream.requests
    assert submit_run(server, "查t1液位")["status"] == "done"
    assert server.get("/ready").is_success
    assert wait_until(lambda: submit_run(server, POEM)["answer"] == CLOUD_ANSWER)


@pytest.mark.parametrize("session", [None, "private"])
def test_tool_results_are_not_sent_to_the_cloud(server, mock_upstream, session):
    answer = send_chat(server, "查t1液位", session=session)
    send_chat(server, "查t1液位", answer, POEM, session=session)
    submit_run(server, POEM, session=session)
    assert "4711" in answer["content"]
    assert "4711" not in json.dumps([request.body for request in mock_upstream.requests])
    assert "level (done)" in mock_upstream.requests[0].body["messages"][1]["content"]


def test_write_chosen_by_the_cloud_waits_for_approval(server, mock_upstream):
    call = {"id": "c", "type": "function", "function": {"name": "refill", "arguments": '{"tank": "t5"}'}}
    mock_upstream.default_response = respond_with(build_completion(None, tool_calls=[call]))
    waiting = submit_run(server, "别给储罐补料")
    assert (waiting["status"], waiting["by_cloud"]) == ("needs_approval", True)
    assert not read_calls(server.directory, "refill")


def test_speedup_is_computed_from_measured_latencies(server):
    send_chat(server, "查t1液位")
    stats = server.get("/api/digital-staff/mtclaw/stats").json()
    cloud, local = (float(stats[name][:-2]) for name in ("cloudAvgElapsed", "mtclawAvgElapsed"))
    assert float(stats["speedup"][1:-1]) == pytest.approx(cloud / local, abs=0.1, rel=0.1)


def test_answer_without_a_cloud_lists_the_nearest_tools(tool_server):
    assert "最接近的工具" in send_chat(tool_server, POEM)["content"]
    assert submit_run(tool_server, "write a poem about the autumn")["answer"].startswith(
        "The box cannot handle this request"
    )
