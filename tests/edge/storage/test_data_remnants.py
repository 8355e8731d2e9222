"""Erased secrets leave no copy in the data directory, and a killed process leaves no file for long."""

import sys

import httpx
import pytest
from support import tool_site
from support.polling import wait_until
from support.tiny_model import write_tiny_catalog, write_tiny_model
from support.tool_site import submit_run

# Kills the process when it first opens a file with the given name, which is then inside its temporary directory.
KILL_ON_OPEN = """
import os, sys
sys.addaudithook(
    lambda event, arguments: event in ("open", "sqlite3.connect")
    and str(arguments[0]).startswith({directory!r}) and str(arguments[0]).endswith({name!r})
    and os.path.exists(arguments[0]) and os.kill(os.getpid(), 9)
)
"""


def find_files_with(text, directory):
    return [file.name for file in directory.rglob("*") if file.is_file() and text.encode() in file.read_bytes()]


def install_kill_hook(hook_directory, directory, name):
    hook_directory.mkdir()
    (hook_directory / "sitecustomize.py").write_text(KILL_ON_OPEN.format(directory=str(directory), name=name))
    return str(hook_directory)


@pytest.mark.parametrize("action", ["approve", "cancel"])
def test_password_leaves_every_file_when_its_run_ends(tool_server, action):
    password, data_directory = f"tr0ub4dor{action}", tool_server.directory / "data"
    waiting = submit_run(tool_server, f"登录门禁,密码{password}")
    wait_until(lambda: find_files_with(password, data_directory))
    tool_server.post(f"/v1/runs/{waiting['id']}/{action}", json={"approval": waiting["approval"]}).raise_for_status()
    wait_until(lambda: not find_files_with(password, data_directory), 5)


def test_deleted_correction_leaves_every_file(serve, mock_upstream, tmp_path):
    with serve("--config", tool_site.write_site(tmp_path, mock_upstream.url)) as server:
        correction = server.post("/v1/corrections", json={"text": "王会计的私事", "action": "pass"}).json()
        assert find_files_with("王会计", tmp_path / "data")
        server.delete(f"/v1/learned/{correction['id']}").raise_for_status()
        wait_until(lambda: not find_files_with("王会计", tmp_path / "data"), 5)


@pytest.mark.skipif(sys.platform == "win32", reason="uses SIGKILL")
def test_upload_of_a_killed_server_is_removed_at_the_next_start(serve, tmp_path):
    (temporary_directory := tmp_path / "tmp").mkdir()
    options = ["--catalog", write_tiny_catalog(tmp_path), "--data-dir", tmp_path / "data"]
    variables = {"TMPDIR": str(temporary_directory)}
    hook = install_kill_hook(tmp_path / "hook", temporary_directory, "payroll.csv")
    with serve(*options, PYTHONPATH=hook, **variables) as server, pytest.raises(httpx.TransportError):
        server.post("/v1/imports?name=payroll.csv", content=b"name,salary\n")
    assert find_files_with("salary", temporary_directory)
    with serve(*options, wait=False, **variables):
        assert list(temporary_directory.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="uses SIGKILL")
def test_partial_backup_is_removed_by_the_next_backup(cli, tool_server, tmp_path):
    (output_directory := tmp_path / "backups").mkdir()
    arguments = ["backup", output_directory / "nightly.db", "--config", tool_server.directory / "settings.yaml"]
    hook = install_kill_hook(tmp_path / "hook", output_directory, "mtrouter.db")
    assert cli(*arguments, PYTHONPATH=hook).returncode == -9
    assert list(output_directory.iterdir())
    assert cli(*arguments).returncode == 0
    assert [file.name for file in output_directory.iterdir()] == ["nightly.db"]


def test_onnx_runtime_stores_no_telemetry(cli, tmp_path, monkeypatch):
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI"):
        monkeypatch.delenv(name, raising=False)
    (home := tmp_path / "home").mkdir()
    options = ["--catalog", write_tiny_catalog(tmp_path), "--model", write_tiny_model(tmp_path / "model")]
    result = cli("route", *options, "x", HOME=str(home), TMPDIR=str(home), MTROUTER_CACHE=str(tmp_path / "cache"))
    assert result.returncode == 0
    assert list(home.iterdir()) == []
