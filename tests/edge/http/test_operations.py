"""Access control, alerts and health checks, and fuzzing of the API against its OpenAPI schema."""

import subprocess
import sys
from pathlib import Path

import pytest
from support import tool_site
from support.polling import wait_until
from support.tool_site import submit_run


@pytest.mark.parametrize(
    "headers",
    [
        pytest.param({"Origin": "https://other.example"}, id="foreign_origin"),
        pytest.param({"Origin": "null"}, id="null_origin"),
        pytest.param({"Sec-Fetch-Site": "cross-site"}, id="cross_site_fetch"),
        pytest.param({"Host": "rebound.example"}, id="foreign_host"),
        pytest.param({"X-Forwarded-For": "192.0.2.7"}, id="forwarded_for"),
    ],
)
def test_server_without_a_key_rejects_cross_origin_and_proxied_requests(tool_server, headers):
    assert tool_server.post("/v1/run", json={"text": "记一笔巡检"}, headers=headers).status_code == 403
    assert not tool_site.read_calls(tool_server.directory, "note")


def test_non_loopback_host_requires_an_api_key(cli):
    failed = cli("serve", "--host", "0.0.0.0")
    assert failed.returncode == 1
    assert "MTROUTER_API_KEY" in failed.stderr


def test_callers_cannot_access_the_runs_and_sessions_of_other_callers(serve, mock_upstream, tmp_path):
    ann, bo = ({"Authorization": f"Bearer {key}"} for key in ("key-of-ann", "key-of-bo"))
    config = tool_site.write_site(tmp_path, mock_upstream.url, api_keys={"ann": "key-of-ann", "bo": "key-of-bo"})
    with serve("--config", config) as server:
        assert [server.get(path).status_code for path in ("/v1/tools", "/metrics", "/ready")] == [401, 401, 200]
        waiting = submit_run(server, "给t1补料", ann | {"Idempotency-Key": "k"}, session="s")
        assert submit_run(server, "确认", bo | {"Idempotency-Key": "k"}, session="s")["status"] == "unhandled"
        assert server.get(f"/v1/runs/{waiting['id']}", headers=bo).status_code == 404
        assert server.post(f"/v1/runs/{waiting['id']}/approve", headers=bo).status_code == 404
        assert "t1" not in server.get("/v1/tool_history?session_key=s", headers=bo).text
        assert submit_run(server, "确认", ann, session="s")["status"] == "done"


def test_repeated_tool_failures_raise_an_alert(tool_server, mock_upstream):
    submit_run(tool_server, "记一笔巡检")
    (tool_server.directory / "note.fail").touch()
    for _ in range(3):
        submit_run(tool_server, "记一笔巡检")
    assert "tool note" in tool_server.get("/v1/health").json()["alerts"]
    assert 'mtrouter_failing{subject="tool note"} 1.0' in tool_server.get("/metrics").text
    (tool_server.directory / "note.fail").unlink()
    submit_run(tool_server, "记一笔巡检")
    wait_until(lambda: [alert.body["state"] for alert in mock_upstream.alerts] == ["failing", "recovered"])


def test_health_checks_run_no_tool(tool_server, mock_upstream):
    script = (tool_server.directory / "note.sh").rename(tool_server.directory / "moved")
    tools = tool_server.get("/v1/health").json()["tools"]
    script.rename(tool_server.directory / "note.sh")
    assert [tools[name] for name in ("level", "weather", "invoice")] == ["ok", "delegated", "ok"]
    assert "not found" in tools["note"]
    assert not mock_upstream.requests
    assert not tool_site.read_calls(tool_server.directory, "level")


@pytest.fixture
def isolated_server(serve, mock_upstream, tmp_path):
    """Random corrections would change the routing in other tests."""
    with serve("--config", tool_site.write_site(tmp_path, mock_upstream.url)) as server:
        yield server


def test_schemathesis_finds_no_500(isolated_server, tmp_path):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{isolated_server.base_url}/openapi.json".replace("//o", "/o"),
    ]
    options = ["--checks", "not_a_server_error", "--max-examples", "25", "--seed", "1", "--phases", "coverage,fuzzing"]
    result = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout
