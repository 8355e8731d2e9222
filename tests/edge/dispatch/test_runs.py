"""Runs over HTTP and from the command line: approval, retries, cancelling, secrets and crashes."""

import json
from concurrent.futures import ThreadPoolExecutor

import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from mtrouter.edge.storage.tables import metadata
from support import tool_site
from support.polling import wait_until
from support.tool_site import approve_run, get_run, read_calls, submit_run, wait_until_settled


def test_read_runs_without_approval(tool_server):
    done = submit_run(tool_server, "查t1液位")
    assert (done["status"], done["answer"]) == ("done", "level result 4711")
    assert done["steps"][0]["result"]["given"] == {"tank": "t1"}
    assert get_run(tool_server, done) == done


def test_write_shows_its_call_and_waits_for_approval(tool_server):
    waiting = submit_run(tool_server, "给t1补料")
    assert waiting["status"] == "needs_approval"
    assert 'refill {"tank": "t1"}' in waiting["answer"]
    assert approve_run(tool_server, waiting, approval="something else")["status"] == "needs_approval"
    assert not read_calls(tool_server.directory, "refill")
    with ThreadPoolExecutor(8) as pool:
        assert {run["status"] for run in pool.map(lambda _: approve_run(tool_server, waiting), range(8))} == {"done"}
    assert read_calls(tool_server.directory, "refill") == [{"tank": "t1"}]


def test_only_a_plain_confirmation_in_the_same_session_approves(tool_server):
    submit_run(tool_server, "给t1补料", session="a")
    assert (
        submit_run(tool_server, "确认", session="b")["status"]
        == submit_run(tool_server, "确认")["status"]
        == "unhandled"
    )
    assert submit_run(tool_server, "确认？", session="a")["status"] == "unhandled"
    assert submit_run(tool_server, "确认", session="a")["status"] == "unhandled"
    submit_run(tool_server, "给t2补料", session="a")
    assert submit_run(tool_server, "算了", session="a")["status"] == "cancelled"
    submit_run(tool_server, "给t3补料", session="a")
    assert submit_run(tool_server, "好的", session="a")["status"] == "done"
    assert read_calls(tool_server.directory, "refill") == [{"tank": "t3"}]


def test_cancelled_run_cannot_be_approved(tool_server):
    waiting = submit_run(tool_server, "给t1补料")
    assert tool_server.post(f"/v1/runs/{waiting['id']}/cancel").json()["status"] == "cancelled"
    assert tool_server.post(f"/v1/runs/{waiting['id']}/approve").status_code == 409
    assert tool_server.get("/v1/runs/absent").status_code == 404


def test_delegated_write_waits_for_approval(tool_server):
    assert submit_run(tool_server, "查询天气")["status"] == "delegated"
    waiting = submit_run(tool_server, "鸣笛")
    assert (waiting["status"], approve_run(tool_server, waiting)["status"]) == ("needs_approval", "delegated")


def test_failed_step_is_reported_and_later_writes_are_skipped(tool_server):
    (tool_server.directory / "level.fail").touch()
    failed = submit_run(tool_server, "查t1液位，然后记一笔巡检")
    assert [step["status"] for step in failed["steps"]] == ["failed", "skipped"]
    assert failed["status"] == "failed"
    assert "out of order" in failed["answer"]
    assert (len(read_calls(tool_server.directory, "level")), read_calls(tool_server.directory, "note")) == (4, [])
    (tool_server.directory / "note.fail").touch()
    assert submit_run(tool_server, "记一笔巡检")["status"] == "failed"
    assert len(read_calls(tool_server.directory, "note")) == 1


def test_concurrent_retries_with_one_idempotency_key_run_once(tool_server):
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(lambda _: submit_run(tool_server, "记一笔巡检", {"Idempotency-Key": "k1"}), range(8)))
    assert len({run["id"] for run in runs}) == len(read_calls(tool_server.directory, "note")) == 1
    assert tool_server.post("/v1/run", json={"text": "鸣笛"}, headers={"Idempotency-Key": "k1"}).status_code == 409
    submit_run(tool_server, "记一笔巡检")
    assert len(read_calls(tool_server.directory, "note")) == 2


def test_events_endpoint_streams_the_run_status(tool_server):
    (tool_server.directory / "level.hold").touch()
    started = submit_run(tool_server, "查t1液位", wait=False)
    assert started["status"] == "running"
    events = []
    with tool_server.stream("GET", f"/v1/runs/{started['id']}/events") as stream:
        for line in stream.iter_lines():
            if line.startswith("data: "):
                events.append(json.loads(line[6:])["status"])
                (tool_server.directory / "level.hold").unlink(missing_ok=True)
    assert events == ["running", "done", "done"]


def test_cancelling_stops_a_running_read(tool_server):
    (tool_server.directory / "level.hold").touch()
    started = submit_run(tool_server, "查t1液位，然后记一笔巡检", wait=False)
    wait_until(lambda: read_calls(tool_server.directory, "level"))
    cancelled = tool_server.post(f"/v1/runs/{started['id']}/cancel").json()
    assert [step["status"] for step in cancelled["steps"]] == ["cancelled", "cancelled"]
    assert not read_calls(tool_server.directory, "note")


def test_secret_reaches_its_tool_and_is_not_stored_or_logged(tool_server):
    waiting = submit_run(tool_server, "登录门禁密码hunter22", session="secret")
    done = submit_run(tool_server, "yes", session="secret")
    assert read_calls(tool_server.directory, "login") == [{"password": "hunter22"}]
    history = tool_server.get("/v1/tool_history", params={"session_key": "secret"}).json()
    assert history["entries"]
    assert "hunter22" not in json.dumps([waiting, done, history])
    with sa.create_engine(f"sqlite:///{tool_server.directory}/data/mtrouter.db").connect() as connection:
        assert "hunter22" not in str([connection.execute(table.select()).all() for table in metadata.sorted_tables])
        assert not compare_metadata(MigrationContext.configure(connection), metadata)
    assert "hunter22" not in (tool_server.directory / "data/logs/router.log").read_text("utf-8")


def test_restart_after_a_kill_resumes_reads_and_holds_interrupted_writes_for_approval(serve, mock_upstream, tmp_path):
    config = tool_site.write_site(tmp_path, mock_upstream.url)
    hold_files = [tmp_path / "level.hold", tmp_path / "refill.hold"]
    with serve("--config", config) as server:
        for hold_file in hold_files:
            hold_file.touch()
        read, waiting = submit_run(server, "查t1液位", wait=False), submit_run(server, "给t0补料", session="s")
        writes = [approve_run(server, submit_run(server, f"给t{n}补料"), wait=False) for n in (1, 2)]
        wait_until(lambda: len(read_calls(tmp_path, "refill")) == 2)
        server.process.kill()
    for hold_file in hold_files:
        hold_file.unlink()
    with serve("--config", config) as server:
        assert wait_until_settled(server, read)["status"] == "done"
        for write in writes:
            interrupted = wait_until_settled(server, write)
            assert (interrupted["status"], interrupted["steps"][0]["outcome_unknown"]) == ("needs_approval", True)
        assert approve_run(server, writes[0], outcome="done")["status"] == "done"
        assert approve_run(server, writes[1], approval=interrupted["approval"])["status"] == "done"
        assert submit_run(server, "确认", session="s")["id"] == waiting["id"]
    assert sorted(call["tank"] for call in read_calls(tmp_path, "refill")) == ["t0", "t1", "t2", "t2"]
    assert "Traceback" not in server.log.read_text("utf-8")


def test_runs_are_deleted_after_the_retention_period(serve, mock_upstream, tmp_path):
    with serve("--config", tool_site.write_site(tmp_path, mock_upstream.url, retention_days=0.5 / 86400)) as server:
        done = submit_run(server, "查t1液位")
        assert wait_until(lambda: server.get(f"/v1/runs/{done['id']}").status_code == 404)


def test_run_command_prints_the_answer_and_sets_the_exit_status(cli, tool_server, mock_upstream, tmp_path):
    config = tool_site.write_site(tmp_path, mock_upstream.url)
    assert cli("run", "--config", config, "查t1液位").stdout == "level result 4711\n"
    waiting = cli("run", "--config", config, "给t1补料")
    assert waiting.returncode == 3
    assert "--yes" in waiting.stderr
    assert not read_calls(tmp_path, "refill")
    assert json.loads(cli("run", "--config", config, "--yes", "--json", "给t2补料").stdout)["status"] == "done"
    assert read_calls(tmp_path, "refill") == [{"tank": "t2"}]
    (tmp_path / "level.fail").touch()
    assert cli("run", "--config", config, "查t1液位").returncode == 1
