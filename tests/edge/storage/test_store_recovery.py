"""Damaged files and full disks: the server recovers, or names the file and the remedy."""

import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from support import tool_site
from support.polling import wait_until
from support.servers import COMMAND
from support.tool_site import approve_run, get_run, read_calls, submit_run

CORRECTION = {"text": "瞅一眼老罐子", "action": "call", "calls": [{"tool": "level", "arguments": {"tank": "t9"}}]}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit")


def overwrite_bytes(file, offset, length):
    with file.open("r+b") as stream:
        stream.seek(offset)
        stream.write(b"\xa5" * length)


def damage_header(file):
    overwrite_bytes(file, 0, 200)


def damage_table(file, table="learned"):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        page = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()[0]
    overwrite_bytes(file, (page - 1) * 4096, 4096)


def truncate_file(file):
    file.write_bytes(file.read_bytes()[:10_000])


@contextmanager
def forbid_file_writes(process):
    """Every write to a file fails, as on a full disk."""
    limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)


def assert_one_line_error(result, *expected_texts):
    assert result.returncode == 1, result.stderr
    assert "Traceback" not in result.stderr, result.stderr
    assert all(text in result.stderr.splitlines()[-1] for text in expected_texts), result.stderr


def run_serve_until_exit(config):
    command = [COMMAND, "serve", "--port", "0", "--config", config]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)


@pytest.fixture(scope="module")
def used_site(serve, cli, _mock_upstream, tmp_path_factory):
    """A stopped site with a backup. The backup has a correction, and a write ran after it was made."""
    directory = tmp_path_factory.mktemp("used")
    config = tool_site.write_site(directory, _mock_upstream.url)
    with serve("--config", config) as server:
        server.post("/v1/corrections", json=CORRECTION).raise_for_status()
        assert cli("backup", directory / "backup.db", "--config", config).returncode == 0
        assert submit_run(server, "记一笔巡检", {"Idempotency-Key": "after-backup"})["status"] == "done"
    return directory


@pytest.fixture
def config(used_site, tmp_path):
    shutil.copytree(used_site, tmp_path, dirs_exist_ok=True)
    return tmp_path / "settings.yaml"


@pytest.fixture
def database_file(config):
    return config.parent / "data" / "mtrouter.db"


@pytest.mark.parametrize("damage", [damage_header, damage_table, truncate_file])
def test_restore_replaces_a_damaged_database(cli, config, database_file, damage):
    damage(database_file)
    damaged_content = database_file.read_bytes()
    result = cli("restore", config.with_name("backup.db"), "--config", config)
    assert result.returncode == 0, result.stderr
    assert CORRECTION["text"] in cli("learned", "--config", config).stdout
    (damaged_copy,) = database_file.parent.glob("damaged-*.db")
    assert str(damaged_copy) in result.stdout
    assert damaged_copy.read_bytes() == damaged_content


def test_restore_keeps_readable_history_so_that_a_retry_repeats_no_write(cli, serve, config, database_file):
    damage_table(database_file)
    assert cli("restore", config.with_name("backup.db"), "--config", config).returncode == 0
    with serve("--config", config) as server:
        assert submit_run(server, "记一笔巡检", {"Idempotency-Key": "after-backup"})["status"] == "done"
    assert len(read_calls(config.parent, "note")) == 1


def test_damaged_backup_does_not_move_the_damaged_database(cli, config, database_file):
    damage_header(database_file)
    damage_table(backup := config.with_name("backup.db"))
    assert_one_line_error(cli("restore", backup, "--config", config), f"{backup} is damaged")
    assert not list(database_file.parent.glob("damaged-*"))


@pytest.mark.parametrize("damage", [damage_header, damage_table])
def test_server_refuses_a_damaged_database(config, database_file, damage):
    damage(database_file)
    assert_one_line_error(run_serve_until_exit(config), f"{database_file} is damaged", "mtrouter restore")


@pytest.mark.parametrize(
    "command", [pytest.param(["backup", "second.db"], id="backup"), pytest.param(["learned"], id="learned")]
)
def test_command_reports_a_damaged_database_in_one_line(cli, config, database_file, command, monkeypatch):
    damage_table(database_file)
    monkeypatch.chdir(config.parent)
    assert_one_line_error(cli(*command, "--config", config), "`mtrouter ")


@pytest.fixture
def server_with_damage(serve, config, database_file):
    with serve("--config", config) as server:
        with closing(sqlite3.connect(database_file)) as connection, connection:  # invalidates the server's page cache
            connection.execute("INSERT INTO boxes VALUES ('other', 1)")
        damage_table(database_file, "runs")
        yield server


def test_damage_found_while_serving_fails_readiness(server_with_damage):
    assert server_with_damage.get("/v1/runs").status_code == 503
    ready = server_with_damage.get("/ready")
    assert ready.status_code == 503
    assert "mtrouter restore" in ready.json()["detail"]


def test_damaged_database_is_not_replaced_under_a_running_server(cli, config, server_with_damage):
    assert_one_line_error(cli("restore", config.with_name("backup.db"), "--config", config), "Stop the server")


@pytest.mark.parametrize("name", ["journal-0.db", "journal-0.id"])
def test_damaged_journal_is_recreated(serve, config, database_file, name):
    database_file.with_name("journal-0.db-wal").unlink(missing_ok=True)  # it would hide the damaged page
    damage_header(database_file.with_name(name))
    with serve("--config", config) as server:
        assert approve_run(server, submit_run(server, "给t4补料"))["status"] == "done"


def test_write_interrupted_with_its_journal_lost_waits_for_a_person(serve, config, database_file):
    (hold_file := config.with_name("refill.hold")).touch()
    with serve("--config", config) as server:
        started = approve_run(server, submit_run(server, "给t5补料"), wait=False)
        wait_until(lambda: read_calls(config.parent, "refill"))
        server.process.kill()
    hold_file.unlink()
    database_file.with_name("journal-0.db-wal").unlink()
    damage_header(database_file.with_name("journal-0.db"))
    with serve("--config", config) as server:
        wait_until(lambda: get_run(server, started)["status"] == "needs_approval")
        assert get_run(server, started)["steps"][0]["outcome_unknown"]
        assert len(read_calls(config.parent, "refill")) == 1


def test_damaged_sample_database_is_recreated(cli, factory_router, tmp_path):
    (tmp_path / "sample.db").write_bytes(b"\xa5" * 5000)
    result = cli("run", "--data-dir", tmp_path, "硫酸还剩多少")
    assert result.returncode == 0, result.stderr
    assert "示例数据" in result.stdout, result.stderr


@linux_only
def test_health_follows_the_ability_to_write(serve, config):
    with serve("--config", config) as server:
        with forbid_file_writes(server.process):
            health, ready = server.get("/v1/health").json(), server.get("/ready")
            assert (health["status"], ready.status_code) == ("degraded", 503)
            assert "not writable" in health["store"]
            assert "the store" in health["alerts"]
            assert server.get("/health").status_code == 200
        wait_until(lambda: server.get("/ready").status_code == 200)
        assert server.get("/v1/health").json()["alerts"] == {}


@linux_only
def test_backup_onto_a_full_disk_fails_in_one_line_and_leaves_no_file(config):
    (output_directory := config.with_name("backups")).mkdir()
    result = subprocess.run(
        [COMMAND, "backup", output_directory / "new.db", "--config", config],
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert_one_line_error(result, "cannot write", "free space")
    assert list(output_directory.iterdir()) == []


def test_unwritable_data_directory_is_not_reported_as_damage(cli, config):
    result = cli("learned", "--config", config, "--data-dir", config / "below-a-file")
    assert_one_line_error(result, "writable by this user")
    assert "restore" not in result.stderr.lower()


def test_old_sqlite_is_named(cli, config, tmp_path):
    patch = "import sqlite3; sqlite3.sqlite_version, sqlite3.sqlite_version_info = '3.31.1', (3, 31, 1)"
    (tmp_path / "sitecustomize.py").write_text(patch)
    assert_one_line_error(cli("learned", "--config", config, PYTHONPATH=str(tmp_path)), "SQLite 3.31.1", "3.35")
