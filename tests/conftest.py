"""Shared fixtures: a fitted router, the command line, server processes and the mock upstream."""

import functools
import os
import subprocess

import mtrouter
import pytest
from hypothesis import settings
from support import mtclaw_site, tool_site
from support.mock_upstream import MockUpstream
from support.servers import COMMAND, start_server

# The benchmarks are a separate suite, which `make bench` runs.
collect_ignore = ["performance"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=200, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(pytestconfig, tmp_path_factory):
    """Separate the cache and the data directory from the user's. The cache persists between test runs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MTROUTER_CACHE", str(pytestconfig.cache.mkdir("mtrouter")))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("NO_PROXY", "127.0.0.1,localhost")
        yield


@pytest.fixture(scope="session")
def factory_router():
    router = mtrouter.load(device="cpu")
    assert router.encoder, "the encoder could not be fetched"
    return router


@pytest.fixture(scope="session")
def cli():
    def run_command(*arguments, stdin="", **environment):
        command = [COMMAND, *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", env={**os.environ, **environment}
        )

    return run_command


@pytest.fixture(scope="session")
def site(cli, tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    assert cli("init", directory).returncode == 0
    return directory


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    return functools.partial(start_server, tmp_path_factory.mktemp("servers"))


@pytest.fixture(scope="session")
def _mock_upstream():
    with MockUpstream() as mock_upstream:
        yield mock_upstream


@pytest.fixture
def mock_upstream(_mock_upstream):
    """A mock of the cloud, of HTTP tools and of a webhook, with no recorded requests."""
    _mock_upstream.reset()
    return _mock_upstream


@pytest.fixture(scope="session")
def _mtclaw_server(serve, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("mtclaw")
    secrets = {"OPENAI_API_KEY": "sk-other", "INNOCENT": mtclaw_site.CLOUD_KEY, "DATABASE": "pg://me:hunter2@db"}
    with serve(
        "--config", mtclaw_site.write_site(directory, _mock_upstream.url), SITE_COLOUR="teal", **secrets
    ) as server:
        server.base_url, server.directory = f"http://127.0.0.1:{server.base_url.port}", directory
        yield server


@pytest.fixture
def mtclaw_server(_mtclaw_server, mock_upstream):
    """A server on an MTClaw site directory, whose tools have not been called yet."""
    for calls_file in _mtclaw_server.directory.glob("work/*.calls"):
        calls_file.unlink()
    return _mtclaw_server


@pytest.fixture(scope="session")
def _tool_server(serve, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("tool_site")
    config = tool_site.write_site(
        directory, _mock_upstream.url, alerts={"webhook": f"{_mock_upstream.url}/alerts", "after_failures": 2}
    )
    with serve("--config", config) as server:
        server.directory = directory
        yield server


@pytest.fixture
def tool_server(_tool_server, mock_upstream):
    """A server on `support.tool_site`, with no cloud, whose tools have not been called yet."""
    yield _tool_server
    for file in _tool_server.directory.iterdir():
        if file.suffix in (".calls", ".hold", ".fail"):
            file.unlink()
