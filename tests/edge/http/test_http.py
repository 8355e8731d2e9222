import json
import re
import socket

import psutil
import pytest

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def server(serve, factory_router):
    with serve() as client:
        yield client


def test_route_returns_the_decision_fields_in_order(server):
    answer = server.post("/v1/route", json={"text": "甲醇库里还有几桶"}).json()
    assert list(answer)[:8] == [
        "action",
        "complexity",
        "tier",
        "confidence",
        "calls",
        "candidates",
        "reason",
        "elapsed_ms",
    ]
    assert answer["calls"] == [{"tool": "inventory_monitor", "arguments": {"material": "甲醇"}, "missing": []}]


def test_route_uses_the_session_as_context(server):
    server.post("/v1/route", json={"text": "帮我采购纯碱", "session": "s"})
    assert server.post("/v1/route", json={"text": "20吨", "session": "s"}).json()["action"] == "call"


def test_health_and_readiness_succeed_with_the_encoder_loaded(server):
    assert server.get("/health").status_code == 200
    ready = server.get("/ready")
    assert (ready.status_code, ready.json()["device"], ready.json()["model"]) == (200, "cpu", "encoder")


@pytest.mark.parametrize(
    ("body", "headers", "status", "cause"),
    [
        pytest.param(b"", JSON, 422, "body", id="empty_body"),
        pytest.param(b"{", JSON, 422, "not valid JSON", id="truncated_json"),
        pytest.param(b"[]", JSON, 422, "body", id="array"),
        pytest.param(b"{}", JSON, 422, "text", id="missing_text"),
        pytest.param(b'{"text": ""}', JSON, 422, "text", id="empty_text"),
        pytest.param(b'{"text": "  "}', JSON, 422, "empty", id="blank_text"),
        pytest.param(b'{"text": NaN}', JSON, 422, "text", id="nan_text"),
        pytest.param(b'{"text": "\\ud800"}', JSON, 422, "text", id="lone_surrogate"),
        pytest.param(b'{"text": "a", "session": 7}', JSON, 422, "session", id="numeric_session"),
        pytest.param('{"text": "库存"}'.encode("gbk"), JSON, 400, "UTF-8", id="gbk"),
        pytest.param(b"[" * 100_000, JSON, 400, "JSON", id="deep_nesting"),
        pytest.param(b'{"text": "a"}', {"Content-Type": "text/plain"}, 415, "Content-Type", id="wrong_content_type"),
        pytest.param(json.dumps({"text": "a" * 20_001}).encode(), JSON, 422, "20000", id="text_too_long"),
        pytest.param(b" " * 2_000_000, JSON, 413, "KB", id="body_too_large"),
    ],
)
def test_invalid_request_gets_a_4xx_with_its_cause(server, body, headers, status, cause):
    answer = server.post("/v1/route", content=body, headers=headers)
    assert answer.status_code == status
    assert cause in answer.json()["error"]["message"]


def test_chunked_body_over_the_size_limit_gets_413(server):
    assert server.post("/v1/route", content=iter([b" " * 65536] * 30), headers=JSON).status_code == 413


def test_docs_page_loads_only_local_assets(server):
    links = re.findall(r'(?:src|href)="([^"]+)"', server.get("/docs").text)
    assert len(links) >= 2
    assert all(link.startswith("/") and server.get(link).is_success for link in links)
    assert "/v1/route" in server.get("/openapi.json").json()["paths"]


@pytest.mark.skipif(not psutil.LINUX, reason="reads the process's memory maps")
def test_server_is_one_process_without_torch(server):
    process = psutil.Process(server.process.pid)
    libraries = " ".join(mapped.path for mapped in process.memory_maps())
    assert "onnxruntime" in libraries
    assert "torch" not in libraries
    assert not process.children()


def test_port_in_use_is_reported(server, cli):
    failed = cli("serve", "--port", server.base_url.port)
    assert failed.returncode == 1
    assert "--port" in failed.stderr


@pytest.fixture
def hub(tmp_path):
    """An empty cache, and a hub address that accepts nothing until the test listens on it."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        directories = {"MTROUTER_CACHE": str(tmp_path / "cache"), "HF_HUB_CACHE": str(tmp_path / "hub")}
        yield (
            bound,
            {**directories, "HF_ENDPOINT": f"http://127.0.0.1:{bound.getsockname()[1]}", "NO_PROXY": "127.0.0.1"},
        )


def test_server_falls_back_to_ngrams_when_the_hub_is_unreachable(serve, site, hub):
    with serve("--catalog", site / "catalog.yaml", **hub[1]) as server:
        ready = server.get("/ready")
        assert (ready.status_code, ready.json()["model"]) == (200, "ngrams")
        assert "could not fetch the encoder" in ready.json()["detail"]
        assert "could not fetch the encoder" in server.log.read_text()
        answer = server.post("/v1/route", json={"text": "昨天用了多少电"}).json()
        assert answer["calls"] == [{"tool": "energy_use", "arguments": {"period": "yesterday"}, "missing": []}]


def test_server_is_live_but_not_ready_during_the_download(serve, site, hub):
    hub[0].listen()
    with serve("--catalog", site / "catalog.yaml", wait=False, **hub[1]) as server:
        assert (server.get("/health").status_code, server.get("/ready").status_code) == (200, 503)
        refused = server.post("/v1/route", json={"text": "你好"})
        assert refused.status_code == 503
        assert "Retry-After" in refused.headers
