"""Clients that stall lose their connections, and cannot exhaust the server's file descriptors."""

import resource
import socket
import subprocess
import time
from contextlib import ExitStack
from functools import partial

import pytest
from support import tool_site

REQUEST_HEAD = b"POST /v1/route HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
STALLED_REQUESTS = {
    "nothing": b"",
    "partial header": REQUEST_HEAD,
    "partial body": REQUEST_HEAD + b"Content-Length: 90\r\n\r\n{",
    "partial upload": b"POST /v1/imports?name=a.csv HTTP/1.1\r\nHost: localhost\r\nContent-Length: 90\r\n\r\na,b",
    "partial second request": b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n",
}


def open_connection(server, first_bytes=b""):
    connection = socket.create_connection(("127.0.0.1", server.base_url.port), timeout=5)
    connection.sendall(first_bytes)
    return connection


def is_closed(connection):
    connection.settimeout(0.2)
    try:
        while connection.recv(65536):
            pass
    except TimeoutError:
        return False
    except ConnectionError:
        pass
    return True


@pytest.fixture(scope="module")
def aged_connections(serve, _mock_upstream, tmp_path_factory):
    """The server and a connection of each kind, all older than the body timeout. The tests share one wait."""
    directory = tmp_path_factory.mktemp("connections")
    config = tool_site.write_site(directory, _mock_upstream.url, tools={"timeout": 120})
    with serve("--config", config) as server, ExitStack() as stack:
        connections = {name: open_connection(server, request) for name, request in STALLED_REQUESTS.items()}
        connections["partial second request"].recv(65536)
        connections["partial second request"].sendall(b"GET /hea")
        (directory / "level.hold").touch()
        body = '{"text": "查t1液位"}'.encode()
        head = REQUEST_HEAD.replace(b"route", b"run") + b"Content-Length: %d\r\n\r\n" % len(body)
        connections["slow tool"] = open_connection(server, head + body)
        connections["slow upload"] = open_connection(server, REQUEST_HEAD + b"Content-Length: 33013\r\n\r\n")
        for connection in connections.values():
            stack.enter_context(connection)
        # The sleep sets the upload rate: 1,000 bytes a second, for longer than the body timeout.
        for _ in range(33):
            connections["slow upload"].sendall(b" " * 1000)
            time.sleep(1)
        (directory / "level.hold").unlink()
        yield server, connections


@pytest.mark.parametrize("name", STALLED_REQUESTS)
def test_stalled_connection_is_closed(aged_connections, name):
    assert is_closed(aged_connections[1][name])


def test_closing_a_stalled_upload_logs_no_traceback(aged_connections):
    assert "Traceback" not in aged_connections[0].log.read_text()


def test_request_that_waits_for_a_slow_tool_is_answered(aged_connections):
    assert aged_connections[1]["slow tool"].recv(65536).startswith(b"HTTP/1.1 200")


def test_slow_but_steady_upload_is_answered(aged_connections):
    connection = aged_connections[1]["slow upload"]
    connection.sendall(b'{"text": "a"}')
    assert connection.recv(65536).startswith(b"HTTP/1.1 200")


def test_idle_connections_beyond_the_descriptor_limit_do_not_block_requests(
    serve, mock_upstream, tmp_path, monkeypatch
):
    limit_descriptors = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (200, 200))
    monkeypatch.setattr(subprocess, "Popen", partial(subprocess.Popen, preexec_fn=limit_descriptors))
    with serve("--config", tool_site.write_site(tmp_path, mock_upstream.url)) as server, ExitStack() as stack:
        for _ in range(300):
            stack.enter_context(open_connection(server))
        assert server.post("/v1/run", json={"text": "查t1液位"}, timeout=5).json()["status"] == "done"
