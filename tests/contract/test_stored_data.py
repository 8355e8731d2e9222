"""The database and the backup that the release wrote open with all their content."""

import json
import lzma
import re
import sqlite3
import time
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from contract.interfaces import RELEASE_DIRECTORY
from support.record_helpers import list_records
from support.tool_site import approve_run, get_run, submit_run

RECORDED = json.loads((RELEASE_DIRECTORY / "data.json").read_bytes())
WAITING_RUN = RECORDED["waiting_run"]
TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(?=Z)")


def unpack_database(name, target):
    """Move the timestamps to the present, because approvals expire and retention deletes old rows."""
    target.write_bytes(lzma.decompress((RELEASE_DIRECTORY / f"{name}.xz").read_bytes()))
    with closing(sqlite3.connect(target)) as connection, connection:
        offset = time.time() - connection.execute("SELECT max(updated) FROM runs").fetchone()[0]

        def shift_timestamp(match):
            return (datetime.fromisoformat(match[0]) + timedelta(seconds=offset)).isoformat()

        connection.create_function("shift", 1, lambda document: TIMESTAMP.sub(shift_timestamp, document))
        for table, column in (("runs", "updated"), ("turns", "created")):
            connection.execute(f"UPDATE {table} SET {column} = {column} + ?, document = shift(document)", [offset])
        for table in ("record_changes", "learned", "learning_versions", "stand_ins", "tasks"):
            connection.execute(f"UPDATE {table} SET created = created + ?", [offset])
    return target


def assert_contains(actual, expected, path="$"):
    """`actual` may have more keys than `expected`. Timestamps are not compared."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            if not key.endswith("_at") and key not in ("created", "time"):
                assert_contains(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        for index, (actual_item, expected_item) in enumerate(zip(actual, expected, strict=True)):
            assert_contains(actual_item, expected_item, f"{path}[{index}]")
    else:
        assert actual == expected, path


@pytest.fixture(scope="module")
def servers(serve, cli, factory_router, tmp_path_factory):
    """One server on the release's database, and one on a new database restored from the release's backup."""
    upgraded, restored = tmp_path_factory.mktemp("upgraded"), tmp_path_factory.mktemp("restored")
    unpack_database("mtrouter.db", upgraded / "mtrouter.db")
    result = cli("restore", unpack_database("backup.db", restored / "backup.db"), "--data-dir", restored)
    assert result.returncode == 0, result.stderr
    with serve("--data-dir", upgraded) as upgraded_server, serve("--data-dir", restored) as restored_server:
        yield {"database": upgraded_server, "backup": restored_server}


@pytest.fixture(params=["database", "backup"])
def server(servers, request):
    return servers[request.param]


@pytest.mark.parametrize("path", RECORDED["listings"])
def test_records_changes_and_corrections_are_listed(server, path):
    assert_contains(server.get(path).json(), RECORDED["listings"][path])


def test_finished_run_keeps_its_result(server):
    assert_contains(get_run(server, RECORDED["finished_run"]), RECORDED["finished_run"])


def test_correction_still_applies(server):
    correction = RECORDED["correction"]
    assert_contains(server.post("/v1/route", json={"text": correction["text"]}).json()["calls"], correction["calls"])


def test_write_in_database_still_waits(servers):
    assert_contains(get_run(servers["database"], WAITING_RUN), WAITING_RUN)
    assert list_records(servers["database"], "purchase_order") == []


def test_write_in_backup_can_never_run(servers):
    approve_run(servers["backup"], WAITING_RUN)
    assert get_run(servers["backup"], WAITING_RUN)["status"] == "cancelled"
    assert list_records(servers["backup"], "purchase_order") == []


def test_write_in_database_runs_once_when_its_session_approves(serve, factory_router, tmp_path):
    unpack_database("mtrouter.db", tmp_path / "mtrouter.db")
    with serve("--data-dir", tmp_path) as server:
        approved_run = submit_run(server, "确认", session="buyer")
        assert (approved_run["id"], approved_run["status"]) == (WAITING_RUN["id"], "done")
        assert [order["quantity"] for order in list_records(server, "purchase_order")] == [8]
