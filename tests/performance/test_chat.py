"""Chat completions on an MTClaw site: with a trivial script, and forwarded to a mock that answers at once."""

import itertools

import pytest
from mtrouter.bench.load_generator import CHAT_ENDPOINT, compute_percentiles, generate_load
from support import mtclaw_site
from support.mock_upstream import MockUpstream

WORDINGS = ["{}音量设置为{}", "{}把音量调到{}", "{}声音设成百分之{}", "{}set the volume to {}"]
LOCAL = [
    template.format(*rest) for template, *rest in itertools.product(WORDINGS, ["", "请", "帮我", "麻烦"], range(2, 100))
]


@pytest.fixture
def site(timed_server, tmp_path):
    with MockUpstream() as cloud:
        config = mtclaw_site.write_site(tmp_path, cloud.url, listen_host="127.0.0.1")
        (tmp_path / "scripts" / "volume_control.sh").write_text("""echo '{"result": "ok", "tool_output": "done"}'""")
        with timed_server("--config", config) as server:
            generate_load(server.port, ["静音", "你好"] * 5, 1, CHAT_ENDPOINT)
            cloud.reset()
            yield server, cloud


def test_chat_latency_and_throughput_with_a_trivial_tool(site, report):
    server, cloud = site
    texts = LOCAL[: 3 * len(LOCAL) // 4]
    single_client = compute_percentiles(generate_load(server.port, texts[::3], 1, CHAT_ENDPOINT).latencies_ms)
    concurrent_load = generate_load(server.port, texts[1::3] + texts[2::3], 50, CHAT_ENDPOINT)
    concurrent_latency = compute_percentiles(concurrent_load.latencies_ms)
    per_second = concurrent_load.requests_per_second
    report("chat, one client", **single_client, forwarded=len(cloud.requests))
    report("chat, 50 clients", **concurrent_latency, per_second=per_second, memory_mb=server.memory_mb)
    assert single_client["p50_ms"] <= 12
    assert per_second >= 150
    assert len(cloud.requests) < len(texts) / 20


def test_chat_forwarding_overhead(site, texts, report):
    server, cloud = site
    proxied = compute_percentiles(generate_load(server.port, texts, 1, CHAT_ENDPOINT).latencies_ms)
    forwarded = len(cloud.requests)
    direct = compute_percentiles(generate_load(cloud.server_port, texts, 1, CHAT_ENDPOINT).latencies_ms)
    report("forwarding adds", **{name: proxied[name] - direct[name] for name in proxied}, forwarded=forwarded)
    assert proxied["p50_ms"] - direct["p50_ms"] <= 10
    assert forwarded > 0.9 * len(texts)
