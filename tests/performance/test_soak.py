"""A long run of mixed traffic on the factory pack, with corrections, reloads and a cloud that fails in turns."""

import itertools
import json
import random
import statistics
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import mtrouter
import psutil
import pytest
from mtrouter.bench.load_generator import CHAT_ENDPOINT, compute_percentiles
from mtrouter.edge.core.paths import get_cache_directory
from mtrouter.edge.inference.artifact_cache import KEPT_ROUTERS
from support import mock_upstream
from support.servers import start_server
from support.tool_site import submit_run

PER_SECOND = 10
MIX = {"route": 30, "run": 25, "chat": 15, "forward": 10, "console": 13, "approval": 5, "correction": 2}
RELOAD_SECONDS = 15
CLOUD_TURN_SECONDS = 12
CONSOLE = ["/", "/console/main.js", "/metrics", "/ready", "/v1/health", "/v1/overview", "/v1/catalog", "/v1/records"]
CONSOLE += ["/v1/runs", "/v1/runs?status=needs_approval", "/v1/tasks", "/v1/changes", "/v1/learned"]
# The second is decided differently, the third only runs differently, and the last cannot be read.
CATALOGS = [
    json.dumps({"include": "factory"}),
    json.dumps({"include": "factory", "examples": {"inventory_monitor": ["瞅一眼库房里的家底"]}}),
    json.dumps({"include": "factory", "amend": {"price_compare": {"confirm": False}}}),
    '{"include": "factory", "tools": [',
]
OUTAGES = [
    mock_upstream.respond_with({}, 503),
    mock_upstream.withhold_response,
    mock_upstream.respond_with(b"<html>"),
    mock_upstream.respond_with({}, 429),
    mock_upstream.respond_with_stream([b"data: {"]),
]

MEMORY_MB = 600
MEMORY_GROWTH = 1.15
OPEN_FILES = 100
OPEN_FILES_GROWTH = 10
# Runs expire. What is left to grow is the log, up to its own limit, what is learned, and a hash of each answer.
DISK_BYTES_A_REQUEST = 1500
# SQLite lets each of three write-ahead files reach 4 MB, and then reuses it.
WRITE_AHEAD_MB = 20


class Traffic:
    """Each kind of request asserts that it was served. Only what needs the cloud may fail, and only as the cloud's."""

    def __init__(self, server, cases, catalog):
        self.server, self.cases, self.counts = server, cases, Counter()
        self.materials = catalog.pools["material"]
        self.for_cloud = [case for case in cases if case["action"] == "pass"]
        self.calls = [case for case in cases if case["action"] == "call"]

    def send_request(self, method, path, body=None):
        answer = self.server.request(method, path, json=body)
        assert answer.status_code == 200, f"{path}: {answer.status_code} {answer.text[:200]}"
        return answer

    def send_route(self, rng):
        body = {"text": rng.choice(self.cases)["text"], "session": f"route-{rng.randrange(5000)}"}
        self.send_request("POST", "/v1/route", body)

    def send_run(self, rng):
        session = rng.choice([None, f"run-{rng.randrange(5000)}"])
        done = submit_run(self.server, rng.choice(self.cases)["text"], session=session)
        self.counts[f"runs_{done['status']}"] += 1
        self.counts["runs_by_cloud"] += done["by_cloud"]
        assert done["answer"], (done["text"], done["answer"])
        assert done["status"] != "failed" or done["by_cloud"], (done["text"], done["answer"])

    def send_chat(self, rng):
        body = CHAT_ENDPOINT.build_body(f"{rng.choice(self.materials)}还剩多少") | {"stream": rng.random() < 0.5}
        response_text = self.send_request("POST", CHAT_ENDPOINT.path, body).text
        assert "示例数据" in response_text, (body, response_text)

    def send_forward(self, rng):
        body = CHAT_ENDPOINT.build_body(rng.choice(self.for_cloud)["text"]) | {"stream": rng.random() < 0.5}
        answer = self.server.post(CHAT_ENDPOINT.path, json=body)
        self.counts["chats_answered_by_cloud"] += mock_upstream.CLOUD_ANSWER[:2] in answer.text
        assert answer.status_code in (200, 429, 503), answer.text

    def send_console(self, rng):
        self.send_request("GET", rng.choice(CONSOLE))

    def send_approval(self, rng):
        waiting = submit_run(self.server, f"采购{rng.randint(1, 99)}吨{rng.choice(['硫酸', '液氨', '尿素'])}")
        assert waiting["status"] == "needs_approval", waiting["answer"]
        verb, status = rng.choice([("approve", "done")] * 3 + [("cancel", "cancelled")])
        # Another purchase may change what this one would do, and then it is shown again.
        while waiting["status"] == "needs_approval":
            waiting = self.send_request(
                "POST", f"/v1/runs/{waiting['id']}/{verb}", {"approval": waiting["approval"]}
            ).json()
        assert waiting["status"] == status, waiting["answer"]

    def send_correction(self, rng):
        case = rng.choice(self.calls)
        self.send_request("POST", "/v1/corrections", {name: case[name] for name in ("text", "action", "calls")})
        decision = self.send_request("POST", "/v1/route", {"text": case["text"]}).json()
        assert [call["tool"] for call in decision["calls"]] == [call["tool"] for call in case["calls"]], case


def respond_with_labels(cases):
    """A cloud that chooses the labelled tool, if it is offered. This gives the server examples to refit on."""
    labelled = {
        case["text"]: case["calls"][0] for case in cases if case["action"] == "call" and len(case["calls"]) == 1
    }

    def respond(handler):
        body = handler.received.body
        call = labelled.get(body["messages"][-1]["content"]) if body.get("tools") else None
        if not call or call["tool"] not in [tool["function"]["name"] for tool in body["tools"]]:
            return mock_upstream.respond_as_model(handler)
        function = {"name": call["tool"], "arguments": json.dumps(call["arguments"])}
        return mock_upstream.respond_with(
            mock_upstream.build_completion(None, tool_calls=[{"id": "1", "function": function}])
        )(handler)

    return respond


def sample_resources(process, directory):
    """A fit's child process is left out: its memory goes back to the system."""
    usage = {"memory_mb": process.memory_info().rss / 1e6, "disk_mb": 0, "write_ahead_mb": 0}
    for file in directory.rglob("*"):
        with suppress(FileNotFoundError):
            usage["write_ahead_mb" if file.name.endswith("-wal") else "disk_mb"] += file.stat().st_size / 1e6
    return usage | {"open_files": process.num_fds(), "threads": process.num_threads()}


def run_soak(traffic, seconds, run_periodic_actions):
    """Requests go at a steady rate, however slow the answers. Returns their times by kind, and the failures."""
    times, failures, rng = defaultdict(list), [], random.Random(0)

    def send_timed_request(kind, seed):
        started = time.perf_counter()
        try:
            getattr(traffic, f"send_{kind}")(random.Random(seed))
        except Exception as error:
            failures.append(f"{kind}: {error!r}"[:500])
        times[kind].append((time.perf_counter() - started) * 1000)

    with ThreadPoolExecutor(32) as clients:
        started = time.monotonic()
        for number, kind in enumerate(rng.choices(list(MIX), MIX.values(), k=seconds * PER_SECOND)):
            time.sleep(max(0, started + number / PER_SECOND - time.monotonic()))
            clients.submit(send_timed_request, kind, number)
            if number % PER_SECOND == 0:
                run_periodic_actions(number // PER_SECOND)
    return times, failures


@pytest.mark.slow
def test_soak_has_no_failures_or_resource_leaks(pytestconfig, cases, report, tmp_path):
    seconds, catalog, samples = round(60 * pytestconfig.getoption("soak_minutes")), tmp_path / "catalog.json", []
    # Fitted beforehand, so that a short soak swaps routers too. What the cloud teaches is fitted under load.
    for version in (CATALOGS[1], CATALOGS[0]):
        catalog.write_text(version)
        tools = mtrouter.load(catalog, data_dir=tmp_path / "data", device="cpu").catalog
    catalogs = itertools.cycle(CATALOGS)
    turns = itertools.cycle(
        turn for outage in OUTAGES for turn in (respond_with_labels(cases), respond_with_labels(cases), outage)
    )

    def run_periodic_actions(second):
        samples.append(sample_resources(process, tmp_path / "data"))
        if second % RELOAD_SECONDS == 0:
            catalog.write_text(next(catalogs))
        if second % CLOUD_TURN_SECONDS == 0:
            cloud.default_response = next(turns)

    with mock_upstream.MockUpstream() as cloud:
        # Runs expire several times over, as they would in months at the default.
        settings = {"catalog": catalog.name, "data_dir": "data", "retention_days": seconds / 6 / 86400}
        settings["upstream"] = {"base_url": cloud.url, "model": "mock", "timeout": 2}
        (tmp_path / "settings.json").write_text(json.dumps(settings))
        with start_server(tmp_path, "--config", tmp_path / "settings.json") as server:
            process, traffic = psutil.Process(server.process.pid), Traffic(server, cases, tools)
            times, failures = run_soak(traffic, seconds, run_periodic_actions)
        log = server.log.read_text("utf-8")

    for kind, durations in times.items():
        report(f"soak, {kind}", requests=len(durations), **compute_percentiles(durations), slowest_ms=max(durations))
    events = {"reloads": "Loaded the catalogue", "refused": "Keeping the last good", "cloud_failures": "cloud failed"}
    event_counts = {name: log.count(words) for name, words in events.items()}
    report(
        "soak", minutes=seconds / 60, failed=len(failures), **event_counts, fits=log.count("Fitting"), **traffic.counts
    )
    # The first third fills the caches, so growth is from the middle third to the last.
    thirds = [samples[part * len(samples) // 3 :][: len(samples) // 3] for part in range(3)]
    medians = {name: [statistics.median(sample[name] for sample in third) for third in thirds] for name in samples[0]}
    peak = {name: max(sample[name] for sample in samples) for name in samples[0]}
    for name, (first, middle, last) in medians.items():
        report(f"soak, {name}", start=samples[0][name], first=first, middle=middle, last=last, peak=peak[name])
    growth = 1e6 * (medians["disk_mb"][2] - medians["disk_mb"][1]) / (len(thirds[0]) * PER_SECOND)
    # Connections come and go with the load. A leak raises the fewest.
    fewest_files = [min(sample["open_files"] for sample in third) for third in thirds]
    report("soak, growth", disk_bytes_a_request=growth, fewest_open_files=fewest_files[2] - fewest_files[1])

    assert not failures, failures[:10]
    assert "Traceback" not in log, log[log.index("Traceback") :][:3000]
    assert all(event_counts.values())
    assert traffic.counts["chats_answered_by_cloud"]
    assert peak["memory_mb"] <= MEMORY_MB
    assert medians["memory_mb"][2] <= MEMORY_GROWTH * medians["memory_mb"][1]
    assert peak["open_files"] <= OPEN_FILES
    assert fewest_files[2] <= fewest_files[1] + OPEN_FILES_GROWTH
    assert growth <= DISK_BYTES_A_REQUEST
    assert peak["write_ahead_mb"] <= WRITE_AHEAD_MB
    assert len(list(get_cache_directory().glob("learned-*.pickle"))) <= KEPT_ROUTERS
