"""The router falls back to n-grams only if the hub is unreachable. Any other failure stops the start."""

import json
import socket

import pytest
from mtrouter.models.subword_tokenizer import build_wordpiece_definition
from support.mock_hub import serve_hub
from support.tiny_model import write_tiny_catalog, write_tiny_model

FALLBACK_MESSAGE = "Routing from n-grams"


@pytest.fixture
def hub(tmp_path):
    with serve_hub(write_tiny_model(tmp_path / "model")) as hub:
        yield hub


@pytest.fixture
def variables(hub, tmp_path, monkeypatch):
    for name in ("HF_HUB_DISABLE_XET", "HF_HUB_CACHE", "HF_HUB_ETAG_TIMEOUT", "HF_HUB_OFFLINE"):
        monkeypatch.delenv(name, raising=False)
    return {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "hub"), "MTROUTER_CACHE": str(tmp_path / "cache")}


@pytest.fixture
def route(cli, variables, tmp_path):
    def run_route(*options, **overrides):
        return cli("route", "--catalog", write_tiny_catalog(tmp_path), *options, "check valve", **variables | overrides)

    return run_route


@pytest.fixture
def refusing_url():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


def assert_falls_back(result):
    assert "valve_state" in result.stdout, result.stderr
    assert FALLBACK_MESSAGE in result.stderr, result.stderr


def assert_stops(result, cause):
    assert result.returncode == 1, result.stderr
    assert cause in result.stderr.splitlines()[-1], result.stderr
    assert FALLBACK_MESSAGE not in result.stderr
    assert "Traceback" not in result.stderr


def test_refused_connection_falls_back(route, refusing_url):
    assert_falls_back(route(HF_ENDPOINT=refusing_url))


def test_offline_mode_falls_back(route):
    assert_falls_back(route(HF_HUB_OFFLINE="1"))


def test_gateway_error_falls_back(route, hub):
    hub.statuses["config.json"] = 502
    assert_falls_back(route())


def test_named_model_never_falls_back(route, refusing_url):
    assert_stops(route("--model", "plant/encoder", HF_ENDPOINT=refusing_url), "cannot be reached")


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_refusal_by_the_hub_stops_the_start(route, hub, name):
    hub.statuses[name] = 403
    assert_stops(route(), "403")


def test_damaged_download_stops_the_start(route, hub):
    (hub.directory / "model.safetensors").write_bytes(b"<html>Sign in to the network</html>")
    assert_stops(route(), "model.safetensors is damaged")


def test_broken_library_stops_the_server(cli, variables, tmp_path):
    (tmp_path / "safetensors.py").write_text("raise ImportError('incompatible build')")
    options = ["--port", 0, "--catalog", write_tiny_catalog(tmp_path), "--data-dir", tmp_path / "data"]
    assert_stops(cli("serve", *options, PYTHONPATH=str(tmp_path), **variables), "ImportError: incompatible build")


def test_failed_download_of_pooling_file_is_not_taken_for_absence(route, hub):
    hub.statuses["1_Pooling/config.json"] = 403
    assert_stops(route("--model", "plant/encoder"), "403")


def test_downloaded_model_without_optional_files_is_prepared_offline(route, hub, tmp_path):
    definition = build_wordpiece_definition(hub.directory / "vocab.txt")
    (hub.directory / "tokenizer.json").write_text(json.dumps(definition))
    assert route("--model", "plant/encoder").returncode == 0
    result = route("--model", "plant/encoder", HF_HUB_OFFLINE="1", MTROUTER_CACHE=str(tmp_path / "new"))
    assert result.returncode == 0, result.stderr


def test_mirror_serves_the_weights_without_xet(route, hub):
    hub.advertises_xet = True
    result = route("--model", "plant/encoder")
    assert result.returncode == 0, result.stderr
    assert "/xet-token" not in hub.paths, result.stderr
