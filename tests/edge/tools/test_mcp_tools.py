"""Tools of an MCP server: approval, lost connections, result shapes, transports and changing tool lists."""

import socket
import subprocess
import sys

import psutil
import pytest
import yaml
from support.mtclaw_site import execute_tool
from support.paths import SUPPORT_DIRECTORY
from support.polling import wait_until
from support.tool_site import approve_run

COMMAND = [sys.executable, str(SUPPORT_DIRECTORY / "mcp_ledger_server.py")]


def write_config(directory, server_entry):
    (directory / "catalog.yaml").write_text(yaml.safe_dump({"mcp_servers": {"ledger": server_entry}}))
    (directory / "config.yaml").write_text("{catalog: catalog.yaml, data_dir: data}")
    return directory / "config.yaml"


def list_tool_names(server):
    return {tool["function"]["name"] for tool in server.get("/v1/tools").json()["tools"]}


@pytest.fixture(scope="module")
def server(serve, tmp_path_factory):
    directory = tmp_path_factory.mktemp("mcp_tools")
    with serve("--config", write_config(directory, {"command": COMMAND[0], "args": COMMAND[1:]})) as server:
        server.directory = directory
        yield server


@pytest.mark.parametrize("tool", ["get_balance", "get_number"])
def test_tool_without_read_only_hint_waits_for_approval(server, tool):
    assert execute_tool(server, tool).get("status") == "needs_approval"


def test_write_whose_server_dies_has_unknown_outcome(server):
    run = approve_run(server, {"id": execute_tool(server, "post_entry")["run_id"]})
    assert (server.directory / "posted").exists()
    assert run["steps"][0]["outcome_unknown"]
    assert "可能已经生效" in run["answer"]


def test_write_whose_result_violates_the_output_schema_is_done(server):
    run = approve_run(server, {"id": execute_tool(server, "stamp_entry")["run_id"]})
    assert (run["status"], run["answer"]) == ("done", "stamped")


@pytest.mark.parametrize("count", [0, 1, 2])
def test_list_has_one_shape_at_every_length(server, count):
    assert execute_tool(server, "list_entries", count=count)["result"] == [{"entry": index} for index in range(count)]


def test_resources_reach_the_answer(server):
    assert execute_tool(server, "read_policy")["tool_output"] == "Close monthly.\nappendix: ledger://appendix"


def test_unusable_schemas_skip_only_their_tools(server):
    assert "get_balance" in list_tool_names(server)
    assert not list_tool_names(server) & {"remote_schema", "invalid_schema"}
    assert "`remote_schema`" in server.log.read_text("utf-8")


def test_list_changed_notification_reloads_the_tools(server):
    execute_tool(server, "enable_audit")
    wait_until(lambda: "audit_ledger" in list_tool_names(server), 120)


def test_sse_transport(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with subprocess.Popen([*COMMAND, str(port)], stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: any(item.status == "LISTEN" for item in psutil.Process(process.pid).net_connections()))
            with serve(
                "--config", write_config(tmp_path, {"url": f"http://127.0.0.1:{port}/sse"}), wait=False
            ) as server:
                assert execute_tool(server, "list_entries", count=1)["result"] == [{"entry": 0}]
        finally:
            process.kill()


@pytest.fixture(scope="module")
def raw_server(serve, tmp_path_factory):
    entry = {"command": sys.executable, "args": [str(SUPPORT_DIRECTORY / "mcp_raw_server.py")]}
    with serve("--config", write_config(tmp_path_factory.mktemp("mcp_raw"), entry)) as server:
        yield server


def test_tool_that_violates_the_protocol_does_not_refuse_the_list(raw_server):
    assert list_tool_names(raw_server) - {"added"} == {"untyped", "schemaless", "array_output"}


def test_list_changed_notification_of_an_older_server_reloads_the_tools(raw_server):
    execute_tool(raw_server, "untyped")
    wait_until(lambda: "added" in list_tool_names(raw_server), 120)
