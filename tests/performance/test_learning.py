"""A server that has learned 50,000 examples: requests before and during a refit, and the memory of both processes."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice, product
from threading import Event, Thread

import httpx
import psutil
import pytest
from mtrouter.bench.load_generator import compute_percentiles, generate_load
from mtrouter.edge.app.container import Application
from mtrouter.edge.config.loader import load_settings
from mtrouter.edge.learning.items import Learned
from mtrouter.router.scoring import ExpectedCall

FROM_TEACHER = FROM_PEOPLE = 25_000
SLANG = "敲一遍铜锣"
BUDGET_MS, CORRECTION_SECONDS = 120, 5
SERVER_MB, CHILD_MB = 500, 2500
REFIT_SECONDS = 900
CORRECTIONS = 30  # enough for a percentile, and too few to call for a fit
OPENINGS = ("", "麻烦", "老板问，", "对了，", "急，", "hi, ", "quick one: ", "你好，")
CLOSINGS = ("", "，谢谢", "，等着用", "，开会要", " please", " asap", "，辛苦了", "哈")


def generate_examples(catalog):
    """Distinct fillings of the catalog's templates: a test of time and memory, not of accuracy."""
    rng, seen = random.Random(0), set()
    templates = [
        (tool, example.text, names)
        for tool in catalog.tools.values()
        for example in tool.examples
        if (names := [name for name in tool.parameters if f"{{{name}}}" in example.text])
        and example.text.count("{") == len(names)
        and all(tool.parameters[name].pool in catalog.pools for name in names)
    ]
    while True:
        tool, template, names = rng.choice(templates)
        arguments = {name: rng.choice(catalog.pools[tool.parameters[name].pool]) for name in names}
        if (text := rng.choice(OPENINGS) + template.format(**arguments) + rng.choice(CLOSINGS)) not in seen:
            seen.add(text)
            yield {"text": text, "action": "call", "calls": [ExpectedCall(tool=tool.name, arguments=arguments)]}


class PeakMemoryMonitor(Thread):
    """The most memory that the server, and that its children, have held."""

    def __init__(self, pid):
        super().__init__(daemon=True)
        self.process, self.stop, self.server_mb, self.child_mb = psutil.Process(pid), Event(), 0, 0

    def run(self):
        while not self.stop.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                self.server_mb = max(self.server_mb, self.process.memory_info().rss / 1e6)
                children = sum(child.memory_info().rss for child in self.process.children(recursive=True))
                self.child_mb = max(self.child_mb, children / 1e6)


@pytest.mark.slow
def test_latency_and_memory_with_50000_learned_examples(timed_server, texts, report, tmp_path):
    (config := tmp_path / "settings.yaml").write_text("{data_dir: ., learning: {refit_interval: 1}}")
    application = Application(load_settings(config, device="cpu"), serving=False)
    store, examples = application.learning.updater.repository, generate_examples(application.get_snapshot().catalog)
    requests = (opening + text + closing for opening, closing, text in product(OPENINGS, CLOSINGS, texts))

    def store_examples(items, source, state):
        store.commit_version(
            "seeded", [Learned(kind="example", source=source, state=state, **fields) for fields in items]
        )

    store_examples(islice(examples, FROM_TEACHER), "teacher", "live")
    store_examples(islice(examples, FROM_PEOPLE), "person", "live")
    application.reloader.fit_router()  # so that the server starts with all of them, and has nothing to fit
    with (
        timed_server("--config", config) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=60) as client,
        ThreadPoolExecutor(1) as pool,
    ):

        def load_until(is_over):
            """The seconds that it took, and the requests' times. The pauses leave a fit its share of the cores."""
            started, times = time.monotonic(), []
            while not times or not is_over():
                assert time.monotonic() - started < REFIT_SECONDS
                times += generate_load(server.port, list(islice(requests, 5))).latencies_ms
                time.sleep(0.1)
            return time.monotonic() - started, sorted(times)

        def is_slang_learned():
            calls = client.post("/v1/route", json={"text": SLANG}).json()["calls"]
            return [call["tool"] for call in calls] == ["stock_alert"]

        (peaks := PeakMemoryMonitor(server.process.pid)).start()
        started = time.monotonic()
        times = sorted(generate_load(server.port, list(islice(requests, len(texts)))).latencies_ms)
        phases = {"at rest": (time.monotonic() - started, times)}
        report("50,000 learned, start", seconds=server.startup_seconds, memory_mb=server.memory_mb)
        corrections = [
            pool.submit(client.post, "/v1/corrections", json={**example, "calls": [example["calls"][0].model_dump()]})
            for example in islice(examples, CORRECTIONS)
        ]
        phases[f"during {CORRECTIONS} corrections"] = load_until(corrections[-1].done)
        slowest = max(future.result().raise_for_status().elapsed.total_seconds() for future in corrections)
        report("50,000 learned, slowest correction", seconds=slowest)
        assert not is_slang_learned()
        # Drawn at random, so that this fit is never found in the cache.
        wordings = random.sample([f"{a}{SLANG}{b}" for a, b in product(OPENINGS[1:], CLOSINGS)], 40)
        store_examples(
            ({"text": text, "action": "call", "calls": [{"tool": "stock_alert"}]} for text in wordings),
            "teacher",
            "pending",
        )
        phases["during a refit"] = load_until(
            lambda: is_slang_learned() or store.count(source="teacher", state="waiting")
        )
        peaks.stop.set()
        for name, (seconds, times) in phases.items():
            report(f"50,000 learned, {name}", **compute_percentiles(times), max_ms=times[-1], seconds=seconds)
        report("50,000 learned, most memory", server_mb=peaks.server_mb, fitting_child_mb=peaks.child_mb)
    assert not store.count(source="teacher", state="waiting"), "the new examples were held back"
    assert all(compute_percentiles(times)["p99_ms"] < BUDGET_MS for _, times in phases.values())
    assert slowest < CORRECTION_SECONDS
    assert peaks.server_mb < SERVER_MB
    assert 0 < peaks.child_mb < CHILD_MB
