"""Crashes, on one node and on two that share a PostgreSQL. tests/performance repeats these with 100 kills."""

import pytest
from support import tool_site
from support.crash_harness import assert_survives_kills
from support.mock_upstream import respond_with, withhold_response
from support.polling import wait_until
from support.postgres import start_postgresql
from support.tool_site import approve_run, get_run, submit_run, wait_until_settled


@pytest.fixture(scope="module")
def database():
    with start_postgresql() as address:
        yield address


def test_one_node_survives_kills(serve, mock_upstream, tmp_path):
    assert assert_survives_kills(serve, mock_upstream, tmp_path, kill_count=3)[0] > 3


def test_two_nodes_survive_kills(serve, mock_upstream, tmp_path, database):
    assert assert_survives_kills(serve, mock_upstream, tmp_path, kill_count=2, node_count=2, database=database)[0] > 2


def test_surviving_node_takes_over_the_runs_of_a_killed_node(serve, cli, mock_upstream, tmp_path, database):
    config = tool_site.write_site(tmp_path, mock_upstream.url, database=database)
    with (
        serve("--config", config) as first_node,
        serve("--config", config, "--data-dir", tmp_path / "other") as second_node,
    ):
        waiting = submit_run(first_node, "给t1补料", session="s")
        assert (
            submit_run(second_node, "确认", session="s")["status"] == get_run(first_node, waiting)["status"] == "done"
        )
        mock_upstream.default_response, waiting = withhold_response, submit_run(first_node, "发货x1")
        read, write = submit_run(first_node, "查发票a1", wait=False), approve_run(first_node, waiting, wait=False)
        wait_until(lambda: len(mock_upstream.requests) == 2)
        first_node.process.kill()
        mock_upstream.default_response = respond_with({})
        assert wait_until_settled(second_node, read)["status"] == "done"
        assert wait_until_settled(second_node, write)["steps"][0]["outcome_unknown"]
        assert [request.path for request in mock_upstream.requests].count("/ship") == 1
        assert cli("backup", tmp_path / "all.db", "--config", config).returncode == 0
        assert cli("restore", tmp_path / "all.db", "--config", config).returncode == 0


def test_unreachable_database_is_named_without_its_password(cli, tmp_path):
    (tmp_path / "settings.yaml").write_text("database: postgresql://box:hunter22@127.0.0.1:1/plant")
    failed = cli("serve", "--port", 0, "--config", tmp_path / "settings.yaml")
    assert failed.returncode == 1
    assert "plant at 127.0.0.1" in failed.stderr
    assert "hunter22" not in failed.stderr
