"""Kill servers at random moments while clients run and approve plans. No run may be lost, and no write repeated."""

import itertools
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event

import httpx
from support import tool_site
from support.mock_upstream import respond_with
from support.polling import wait_until


def assert_survives_kills(serve, mock_upstream, directory, kill_count, node_count=1, **settings):
    """Return the number of accepted runs and the number of interrupted writes."""
    rng = random.Random(kill_count)
    stop = Event()
    counter = itertools.count()
    accepted = {}
    mock_upstream.default_response = lambda handler: time.sleep(0.02) or respond_with({})(handler)
    configs = []
    for node_index in range(node_count):
        (directory / str(node_index)).mkdir()
        configs.append(tool_site.write_site(directory / str(node_index), mock_upstream.url, **settings))
        catalog = directory / str(node_index) / "catalog.yaml"
        catalog.write_text(catalog.read_text().replace("timeout: 1", "timeout: 30"))

    def post_with_retry(path, body):
        """Retry on a random server, with the same idempotency key, until one responds."""
        while True:
            with suppress(httpx.TransportError):
                response = rng.choice(servers).post(
                    path, json=body, headers={"Idempotency-Key": ascii(body)}, timeout=20
                )
                if response.is_success:
                    return response.json()
                assert response.status_code == 503, response.text
            time.sleep(0.05)

    def run_client():
        while not stop.is_set():
            number = next(counter)
            run = post_with_retry(
                "/v1/run", {"text": f"查发票a{number}，然后发货x{number}，然后查发票b{number}", "wait": number % 2 == 0}
            )
            accepted[run["id"]] = f"x{number}"
            if run["status"] == "needs_approval" and not run["steps"][1]["outcome_unknown"]:
                post_with_retry(f"/v1/runs/{run['id']}/approve", {"approval": run["approval"], "wait": number % 4 == 0})

    with ExitStack() as stack, ThreadPoolExecutor(3) as pool:
        servers = [stack.enter_context(serve("--config", config)) for config in configs]
        clients = [pool.submit(run_client) for _ in range(3)]
        try:
            for _ in range(kill_count):
                time.sleep(rng.uniform(0.05, 2))
                servers[node_index := rng.randrange(node_count)].process.kill()
                servers[node_index].process.wait()
                servers[node_index] = stack.enter_context(serve("--config", configs[node_index]))
        finally:
            stop.set()
        for future in clients:
            future.result()
        interrupted_count = sum(_finish_run(servers[0], run_id) for run_id in accepted)
    writes = Counter(request.body["to"] for request in mock_upstream.requests if request.path == "/ship")
    assert set(writes.values()) == {1}
    assert len(set(accepted.values())) == len(accepted)
    assert len(accepted) - interrupted_count <= len(writes) <= len(accepted)
    return len(accepted), interrupted_count


def _finish_run(server, run_id):
    """Approve the run so that it finishes. Return whether its write had been interrupted."""
    started = {"id": run_id}
    wait_until(lambda: tool_site.get_run(server, started)["status"] != "running")
    run = tool_site.get_run(server, started)
    was_interrupted = run["steps"][1]["outcome_unknown"]
    run = tool_site.approve_run(server, started, outcome="done" if was_interrupted else "run")
    assert run["status"] == "done", run["answer"]
    return was_interrupted
