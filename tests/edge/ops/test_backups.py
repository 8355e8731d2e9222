from support import tool_site
from support.tool_site import approve_run, get_run, read_calls, submit_run


def test_backup_and_restore_work_while_servers_run(cli, tool_server, serve, mock_upstream, tmp_path):
    done, waiting, file = (
        submit_run(tool_server, "查t1液位"),
        submit_run(tool_server, "给t1补料"),
        tmp_path / "backup.db",
    )
    get_run(tool_server, waiting)
    assert cli("backup", file, "--config", tool_server.directory / "settings.yaml").returncode == 0
    assert "already there" in cli("backup", file, "--config", tool_server.directory / "settings.yaml").stderr
    approve_run(tool_server, waiting)
    assert cli("restore", file, "--config", tool_server.directory / "settings.yaml").returncode == 0
    assert approve_run(tool_server, waiting)["status"] == "done"
    assert len(read_calls(tool_server.directory, "refill")) == 1

    config = tool_site.write_site(tmp_path, mock_upstream.url)
    with serve("--config", config) as other:
        assert cli("restore", file, "--config", config).returncode == 0
        assert get_run(other, done) == done
        assert get_run(other, waiting)["status"] == "cancelled"
        file.write_bytes(file.read_bytes()[:9000])
        assert "damaged" in cli("restore", file, "--config", config).stderr
        assert get_run(other, done) == done
