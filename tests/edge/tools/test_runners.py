"""Tools behind HTTP, BossAgents and MCP, and reloading the catalog that names them."""

import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import psutil
import pytest
import yaml
from support import tool_site
from support.mock_upstream import respond_with, withhold_response
from support.mtclaw_site import execute_tool
from support.polling import wait_until
from support.tool_site import MCP_SERVER, approve_run, submit_run


def test_http_argument_stays_inside_its_path_segment(tool_server, mock_upstream):
    mock_upstream.default_response = respond_with({"total": 12, "echo": "erp-token-991"})
    assert execute_tool(tool_server, "invoice", number="../a?b=1") == {"total": 12, "echo": "***"}
    assert (mock_upstream.requests[0].path, mock_upstream.requests[0].method) == ("/invoices/..%2Fa%3Fb=1", "GET")
    assert mock_upstream.requests[0].headers["Authorization"] == "Bearer erp-token-991"
    assert "error" in execute_tool(tool_server, "invoice", number="..")
    assert len(mock_upstream.requests) == 1


@pytest.mark.parametrize(
    ("answer", "attempts", "cause"),
    [
        pytest.param(respond_with({}, 503), 4, "HTTP 503", id="unavailable"),
        pytest.param(respond_with({"success": True}, 404), 1, "HTTP 404", id="not_found"),
        pytest.param(respond_with({}, 302, Location="/elsewhere"), 1, "HTTP 302", id="redirect"),
        pytest.param(respond_with({"success": False, "message": "closed"}), 4, "closed", id="failure_flag"),
        pytest.param(respond_with(b"<html>Log in</html>"), 1, "invalid JSON", id="html"),
        pytest.param(respond_with({"a": "x" * 2**20}), 1, "larger than 1 MB", id="oversized"),
        pytest.param(withhold_response, 1, "timeout", id="timeout"),
    ],
)
def test_failing_http_service_fails_the_run(tool_server, mock_upstream, answer, attempts, cause):
    mock_upstream.default_response = answer
    failed = submit_run(tool_server, "查发票a1")
    assert failed["status"] == "failed"
    assert cause in failed["answer"]
    assert len(mock_upstream.requests) == attempts


def test_timed_out_write_is_not_retried_and_has_unknown_outcome(tool_server, mock_upstream):
    mock_upstream.default_response = withhold_response
    failed = approve_run(tool_server, submit_run(tool_server, "发货x1"))
    assert failed["steps"][0]["outcome_unknown"]
    assert [request.body for request in mock_upstream.requests] == [{"to": "x1"}]


def test_bossagents_runner_posts_the_call_to_its_server(tool_server, mock_upstream):
    mock_upstream.default_response = respond_with({"success": True, "message": "审计通过"})
    assert submit_run(tool_server, "审计v1")["answer"] == "审计通过"
    body = {"staffId": "DS-AUDIT", "intent": "审计v1", "userId": "local", "parameters": {"vendor": "v1"}}
    assert [(request.path, request.body) for request in mock_upstream.requests] == [("/api/digital-staff/run", body)]


def test_bossagents_endpoint_returns_a_result_or_a_route_decision(tool_server, mock_upstream):
    def submit_intent(intent, **fields):
        return tool_server.post("/api/digital-staff/run", json={"intent": intent, **fields}).json()

    before = (
        tool_server.get("/api/digital-staff/mtclaw/stats")
        .json()["byAction"]
        .get("audit", {})
        .get("acceleratedCalls", 0)
    )
    done = submit_intent("查t1液位", parameters={"tank": "t9"})
    assert done.items() >= {"_mtclaw_route_decision": False, "accelerated": True, "staff_id": "DS-LEVEL"}.items()
    assert done["result"]["given"] == {"tank": "t9"}
    delegated = {"_mtclaw_route_decision": True, "execution_mode": "delegate", "arguments": {"vendor": "v1"}}
    assert submit_intent("审计v1").items() >= delegated.items()
    assert not mock_upstream.requests
    assert submit_intent("查t1液位", staffId="DS-OTHER")["_mtclaw_route_decision"]
    assert not submit_intent("写一首诗")["mtclaw_routed"]
    assert submit_intent("给t1补料", userId="u")["status"] == "needs_approval"
    assert not tool_site.read_calls(tool_server.directory, "refill")
    assert submit_intent("确认", userId="u")["status"] == "done"
    stats = tool_server.get("/api/digital-staff/mtclaw/stats").json()
    assert stats["byAction"]["audit"]["acceleratedCalls"] == before + 1
    assert "speedup" not in stats


@pytest.fixture(params=["stdio", "http"])
def mcp_entry(request):
    if request.param == "stdio":
        yield MCP_SERVER
        return
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([MCP_SERVER["command"], *MCP_SERVER["args"], str(port)], stderr=subprocess.DEVNULL) as server:
        wait_until(
            lambda: any(connection.status == "LISTEN" for connection in psutil.Process(server.pid).net_connections())
        )
        yield {"url": f"http://127.0.0.1:{port}/mcp"}
        server.kill()


def test_mcp_tools_are_discovered_and_run(serve, mcp_entry, tmp_path):
    (tmp_path / "catalog.yaml").write_text(yaml.safe_dump({"mcp_servers": {"boiler": mcp_entry}}))
    (tmp_path / "settings.yaml").write_text("{catalog: catalog.yaml, data_dir: data, tools: {timeout: 5}}")
    with serve("--config", tmp_path / "settings.yaml", CLOUD_TOKEN="secret") as server:

        def vent_steam(seconds):
            return approve_run(server, {"id": execute_tool(server, "vent_steam", seconds=seconds)["run_id"]})

        result = submit_run(server, "锅炉压力是多少")["steps"][0]["result"]
        assert (result["bar"], result["leaked"]) == (4.2, None)
        assert (vent_steam(0)["answer"], vent_steam(-1)["status"]) == ("vented", "failed")
        assert server.get("/v1/health").json()["tools"] == {"boiler_pressure": "ok", "vent_steam": "ok"}
        if "command" in mcp_entry:
            psutil.Process(result["pid"]).kill()
            result = execute_tool(server, "boiler_pressure")
            assert result["bar"] == 4.2
    if "command" in mcp_entry:
        wait_until(lambda: not psutil.pid_exists(result["pid"]))


def test_reload_applies_a_valid_catalog_and_rejects_an_invalid_one(serve, mock_upstream, tmp_path):
    config, stop = (
        tool_site.write_site(tmp_path, mock_upstream.url, alerts={"webhook": f"{mock_upstream.url}/alerts"}),
        Event(),
    )
    with serve("--config", config) as server, ThreadPoolExecutor(1) as pool:

        def submit_until_stopped():
            statuses = set()
            while not stop.wait(0.05):
                statuses.add(submit_run(server, "查t1液位")["status"])
            return statuses

        statuses_future = pool.submit(submit_until_stopped)
        try:
            (tmp_path / "catalog.yaml").write_text("tools:\n  - name: level\n    efect: read\n")
            assert "catalog.yaml:3" in wait_until(lambda: server.get("/ready").json()["catalog_error"])
            new_tool = tool_site.build_tool("lamp", "车间照明", "read", None, ["灯亮着吗"])
            tool_site.write_site(tmp_path, mock_upstream.url, [new_tool])
            wait_until(lambda: submit_run(server, "灯亮着吗")["status"] == "delegated", 120)
        finally:
            stop.set()
        assert statuses_future.result() == {"done"}
        assert server.get("/ready").json()["catalog_error"] is None
        wait_until(lambda: [alert.body["state"] for alert in mock_upstream.alerts] == ["failing", "recovered"])
