"""The server as users run it: beside semantic-router, under load, at start-up, and with 1,000 tools."""

import json
import random
import subprocess
import time

import mtrouter
from mtrouter.bench.load_generator import compute_percentiles, generate_load
from mtrouter.bench.processes import build_mtrouter_command
from mtrouter.bench.runner import BenchmarkOptions, run_benchmark
from mtrouter.edge.config.loader import load_settings

BUDGET_MS = 120
MEMORY_MB = 300
WARM_UP = ["库存怎么样", "hello there", "帮我写一份通知", "buy some more of it"] * 5


def test_route_latency_against_semantic_router(report):
    options = BenchmarkOptions(baseline_names=["semantic-router"], use_cached_fit=True)
    results = run_benchmark(load_settings(), options)
    assert "semantic-router" in results.ratios, results.absent
    for name, system in results.contenders.items():
        report(f"HTTP, {name}", **vars(system.latency), per_second=system.peak_throughput, memory_mb=system.memory_mb)
    report("times better", **vars(ratios := results.ratios["semantic-router"]))
    assert ratios.p50 >= 5
    assert ratios.p99 >= 2


def test_route_latency_with_32_clients(timed_server, texts, report):
    with timed_server() as server:
        generate_load(server.port, WARM_UP)
        concurrent_load = generate_load(server.port, texts, client_count=32)
        figures = compute_percentiles(concurrent_load.latencies_ms)
        report(
            "HTTP, 32 clients", **figures, per_second=concurrent_load.requests_per_second, memory_mb=server.memory_mb
        )
    assert figures["p99_ms"] < BUDGET_MS


def test_server_startup_time_and_memory(timed_server, texts, report, tmp_path):
    """The first start prepares the encoder and fits; the second has only to fit; the third is warm."""
    seconds = {}
    for start in ("first", "fit", "warm"):
        with timed_server(MTROUTER_CACHE=str(tmp_path)) as server:
            generate_load(server.port, texts)
            seconds[start] = server.startup_seconds
            report(f"{start} start", seconds=seconds[start], memory_mb=server.memory_mb)
            assert server.memory_mb <= MEMORY_MB
        for fitted in tmp_path.glob("router-*") if start == "first" else ():
            fitted.unlink()
    assert seconds["fit"] <= 30
    assert seconds["warm"] <= 3


def test_route_command_latency(texts, report):
    command = build_mtrouter_command("route", "--json")
    seconds = {}
    for name, request, lines in (("warm_up", texts[0], ""), ("one", texts[1], ""), ("all", "-", "\n".join(texts))):
        started = time.perf_counter()
        subprocess.run([*command, request], input=lines.encode(), check=True, capture_output=True)
        seconds[name] = time.perf_counter() - started
    report("mtrouter route, seconds", one=seconds["one"], all=seconds["all"])
    assert seconds["one"] <= 3


def test_route_latency_with_1000_tools(timed_server, report, tmp_path):
    """Generated tools, ten examples each: a test of time and memory, not of accuracy."""
    pools, rng = mtrouter.load().catalog.pools, random.Random(0)
    templates = ["查{vendor}的@", "{vendor}那边的@怎么样了", "帮我看看@", "@的情况", "给我{vendor}的@记录", "@有问题吗"]
    templates += ["show @ for {vendor}", "how is @ doing", "调出{vendor}的@", "我想了解@"]
    subjects = rng.sample(sorted(set(pools["product"])), 1000)
    tools = [
        {
            "name": f"tool_{index}",
            "description": subject,
            "effect": "read",
            "parameters": {"type": "object", "properties": {"vendor": {"type": "string", "description": subject}}},
            "examples": [template.replace("@", subject) for template in templates],
        }
        for index, subject in enumerate(subjects)
    ]
    catalog = tmp_path / "catalog.json"
    catalog.write_text(json.dumps({"tools": tools, "pools": {"vendor": pools["vendor"]}}))
    requests = [f"麻烦看一下{rng.choice(pools['vendor'])}的{subject}" for subject in subjects[:500]]
    for start in ("first", "warm"):
        with timed_server("--catalog", catalog) as server:
            figures = compute_percentiles(generate_load(server.port, requests).latencies_ms)
            report(f"1,000 tools, {start} start", seconds=server.startup_seconds, **figures, memory_mb=server.memory_mb)
        assert figures["p99_ms"] < BUDGET_MS
