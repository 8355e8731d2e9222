"""Routing through the Python API: L1, L2, the whole mix, and the longest text that is accepted."""

import random

import mtrouter
import pytest
from mtrouter.bench.load_generator import compute_percentiles
from mtrouter.router.router import MAX_CHARACTERS

BUDGET_MS = 120


@pytest.fixture(scope="module")
def router():
    return mtrouter.load()


def benchmark_routing(benchmark, router, texts):
    """Return the decisions. Each round routes a different text."""
    remaining_texts, decisions = iter(texts), []
    benchmark.pedantic(
        lambda text: decisions.append(router.route(text)),
        setup=lambda: ((next(remaining_texts),), {}),
        rounds=len(texts),
    )
    assert compute_percentiles(1000 * seconds for seconds in benchmark.stats.stats.data)["p99_ms"] < BUDGET_MS
    return decisions


def test_route_latency_on_mixed_requests(benchmark, router, texts, report):
    decisions = benchmark_routing(benchmark, router, texts)
    report("Python", **compute_percentiles(decision.elapsed_ms for decision in decisions))


def test_route_latency_on_l1(benchmark, router):
    decisions = benchmark_routing(
        benchmark, router, [f"{name}还剩多少" for name in router.catalog.pools["material"][:500]]
    )
    assert sum(decision.tier == "l1" for decision in decisions) > 450


def test_route_latency_on_l2(benchmark, router):
    names = router.catalog.pools["material"][500:1000]
    decisions = benchmark_routing(benchmark, router, [f"劳驾瞧瞧{name}库房里头还存着几多" for name in names])
    assert all(decision.tier == "l2" for decision in decisions)


@pytest.mark.parametrize("length", [200, 600, MAX_CHARACTERS])
def test_route_latency_on_long_text(benchmark, router, texts, length):
    rng = random.Random(length)
    benchmark_routing(benchmark, router, ["，".join(rng.choices(texts, k=length // 8))[:length] for _ in range(50)])
