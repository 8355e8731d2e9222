"""A write runs once, only when it is the one that was approved, and its outcome is reported truthfully."""

import json
import socket
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import psutil
import pytest
from support import tool_site
from support.mock_upstream import respond_with
from support.mtclaw_site import execute_tool
from support.polling import wait_until
from support.tool_site import approve_run, get_run, read_calls, submit_run, wait_until_settled

DAY_SECONDS = 86400


def drop_connection(handler):
    handler.close_connection = True


def execute_sql(server, statement, *parameters):
    with closing(sqlite3.connect(server.directory / "data" / "mtrouter.db")) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def move_turns_forward(server, session, seconds):
    """Equivalent to the clock stepping back by `seconds` after the session's turns were stored."""
    for turn_id, document in execute_sql(server, "SELECT id, document FROM turns"):
        if (turn := json.loads(document))["session"] == session:
            created = datetime.fromisoformat(turn["created"].replace("Z", "+00:00")) + timedelta(seconds=seconds)
            document = json.dumps(turn | {"created": created.isoformat()})
            statement = "UPDATE turns SET created = created + ?, document = ? WHERE id = ?"
            execute_sql(server, statement, seconds, document, turn_id)


def create_aged_write(server, tank, seconds, **body):
    waiting = submit_run(server, f"给{tank}补料", **body)
    get_run(server, waiting)
    execute_sql(server, "UPDATE runs SET updated = updated - ? WHERE id = ?", seconds, waiting["id"])
    return waiting


def run_write(server, tool):
    return approve_run(server, {"id": execute_tool(server, tool)["run_id"]})


def find_script_processes(directory):
    processes = psutil.process_iter(["cmdline"])
    return [process for process in processes if str(directory / "refill.sh") in (process.info["cmdline"] or ())]


@pytest.fixture(scope="module")
def closed_port():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        yield unlistening.getsockname()[1]


@pytest.fixture(scope="module")
def server(serve, _mock_upstream, closed_port, tmp_path_factory):
    directory = tmp_path_factory.mktemp("write_safety")
    runners = {
        "post_order": {"http": f"{_mock_upstream.url}/orders"},
        "put_order": {"http": f"{_mock_upstream.url}/orders", "method": "PUT"},
        "upsert_order": {"http": f"{_mock_upstream.url}/orders"},
        "unreachable_order": {"http": f"http://127.0.0.1:{closed_port}/orders"},
        "custom_write": {"script": "custom.sh"},
    }
    tools = [
        tool_site.build_tool(name, name, "write", runner, []) | {"idempotent": name == "upsert_order"}
        for name, runner in runners.items()
    ]
    tools.append(tool_site.build_tool("custom_read", "custom_read", "read", {"script": "custom.sh"}, []))
    with serve("--config", tool_site.write_site(directory, _mock_upstream.url, tools)) as server:
        server.directory = directory
        yield server


@pytest.mark.parametrize("step_seconds", [2, 7200])
def test_confirmation_approves_the_write_shown_after_the_clock_steps_back(server, step_seconds):
    session = f"clock{step_seconds}"
    abandoned = submit_run(server, "给old补料", session=session)
    move_turns_forward(server, session, step_seconds)
    shown = submit_run(server, "给new补料", session=session)
    assert submit_run(server, "确认", session=session)["id"] == shown["id"]
    assert get_run(server, abandoned)["status"] == "needs_approval"


def test_expired_approval_is_refused_before_the_sweep(server):
    waiting = create_aged_write(server, "stale1", 3 * DAY_SECONDS)
    assert server.post(f"/v1/runs/{waiting['id']}/approve").status_code == 409
    assert {"tank": "stale1"} not in read_calls(server.directory, "refill")


def test_expired_approval_is_refused_in_a_conversation(server):
    create_aged_write(server, "stale2", DAY_SECONDS + 60, session="stale")
    assert submit_run(server, "确认", session="stale")["status"] == "cancelled"


def test_approval_within_a_day_runs(server):
    assert approve_run(server, create_aged_write(server, "fresh", DAY_SECONDS - 600))["status"] == "done"


@pytest.mark.parametrize("tool", ["post_order", "put_order"])
@pytest.mark.parametrize(
    "response",
    [
        drop_connection,
        respond_with({}, 504),
        respond_with(b"<html>Saved</html>"),
        respond_with({}, 303, Location="/orders/1"),
    ],
    ids=["dropped", "gateway_timeout", "unreadable", "see_other"],
)
def test_http_write_without_a_verdict_is_sent_once_and_has_unknown_outcome(server, mock_upstream, tool, response):
    mock_upstream.default_response = response
    result = run_write(server, tool)
    assert result["steps"][0]["outcome_unknown"]
    assert "结果未知" in result["answer"]
    assert len(mock_upstream.requests) == 1


def test_rejected_http_write_has_known_outcome(server, mock_upstream):
    mock_upstream.default_response = respond_with({"error": "no stock"}, 409)
    assert not run_write(server, "post_order")["steps"][0]["outcome_unknown"]


def test_http_write_that_never_connects_has_known_outcome(server):
    result = run_write(server, "unreachable_order")
    assert (result["status"], result["steps"][0]["outcome_unknown"]) == ("failed", False)


def test_successful_retry_settles_an_idempotent_write(server, mock_upstream):
    mock_upstream.queued_responses = [drop_connection, respond_with({"ok": True})]
    result = run_write(server, "upsert_order")
    assert (result["status"], result["steps"][0]["outcome_unknown"]) == ("done", False)


@pytest.mark.parametrize("script", ["kill -KILL $$", "echo saved"])
def test_script_write_without_a_verdict_has_unknown_outcome(server, script):
    (server.directory / "custom.sh").write_text(script)
    assert run_write(server, "custom_write")["steps"][0]["outcome_unknown"]


def test_mask_is_never_passed_as_a_secret(server):
    result = approve_run(server, {"id": execute_tool(server, "login", password="***")["run_id"]})
    assert result["status"] == "failed"
    assert not read_calls(server.directory, "login")


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_script_output_is_decoded(server, encoding):
    (server.directory / "output").write_bytes('{"tool_output": "三号罐液位正常"}'.encode(encoding))
    (server.directory / "custom.sh").write_text("cat output")
    assert execute_tool(server, "custom_read") == {"tool_output": "三号罐液位正常"}


def test_script_error_in_gbk_is_decoded(server):
    (server.directory / "output").write_bytes("找不到文件".encode("gbk"))
    (server.directory / "custom.sh").write_text("cat output >&2; exit 1")
    assert execute_tool(server, "custom_read")["error"] == "找不到文件"


def test_http_output_in_gbk_is_decoded(server, mock_upstream):
    mock_upstream.default_response = respond_with('{"message": "发票已开具"}'.encode("gbk"))
    assert execute_tool(server, "invoice", number="a1") == {"message": "发票已开具"}


def start_blocked_write(server, directory):
    (directory / "refill.hold").touch()
    started = approve_run(server, submit_run(server, "给t1补料"), wait=False)
    wait_until(lambda: read_calls(directory, "refill"))
    return started


@pytest.mark.parametrize("stop_method", ["kill", "terminate"])
def test_script_does_not_outlive_its_server(serve, mock_upstream, tmp_path, stop_method):
    try:
        with serve("--config", tool_site.write_site(tmp_path, mock_upstream.url, tools={"timeout": 300})) as server:
            start_blocked_write(server, tmp_path)
            getattr(server.process, stop_method)()
            server.process.wait()
        wait_until(lambda: not find_script_processes(tmp_path), 5)
    finally:
        (tmp_path / "refill.hold").unlink(missing_ok=True)


def test_repeated_approval_request_does_not_rerun_an_interrupted_write(serve, mock_upstream, tmp_path):
    config = tool_site.write_site(tmp_path, mock_upstream.url)
    with serve("--config", config) as server:
        started = start_blocked_write(server, tmp_path)
        server.process.kill()
    (tmp_path / "refill.hold").unlink()
    with serve("--config", config) as server:
        assert wait_until_settled(server, started)["steps"][0]["outcome_unknown"]
        response = server.post(f"/v1/runs/{started['id']}/approve")
    assert response.status_code == 409
    assert "`approval`" in response.json()["detail"]
    assert len(read_calls(tmp_path, "refill")) == 1
