"""The executor: its overhead, and its behaviour under tool failures and process kills."""

import functools
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from mtrouter.bench.load_generator import measure_call_ms
from support import energy_site
from support.crash_harness import assert_survives_kills
from support.mock_upstream import MockUpstream, respond_with
from support.postgres import start_postgresql
from support.servers import start_server
from support.tool_site import approve_run, submit_run


@pytest.fixture
def mock_upstream():
    with MockUpstream() as mock_upstream:
        yield mock_upstream


def measure_median_ms(function, rounds=60):
    return statistics.median(measure_call_ms(function) for _ in range(rounds))


def test_executor_overhead(mock_upstream, report, tmp_path):
    with (
        MockUpstream() as cloud,
        start_server(
            tmp_path,
            "--config",
            energy_site.write_site(tmp_path, mock_upstream.url, upstream={"base_url": cloud.url, "model": "m"}),
        ) as server,
    ):
        mock_upstream.default_response = energy_site.respond_as_tools()
        five_steps_ms, one_step_ms = (
            measure_median_ms(lambda: submit_run(server, energy_site.CHAIN_GOAL)),
            measure_median_ms(lambda: submit_run(server, "让锅炉省下3%的煤")),
        )
        cloud.default_response = energy_site.respond_with_plan(
            energy_site.READ_STEP, energy_site.TUNE_STEP, energy_site.build_step("s3", "audit")
        )
        waiting = [submit_run(server, energy_site.GOAL) for _ in range(60)]
        approval_ms = measure_median_ms(lambda: approve_run(server, waiting.pop()))
        mock_upstream.default_response = lambda handler: time.sleep(0.1) or respond_with({})(handler)
        cloud.default_response = energy_site.respond_with_plan(
            *(energy_site.build_step(f"s{n}", "meter", line=f"{n}线") for n in range(4))
        )
        parallel_ms = measure_median_ms(lambda: submit_run(server, "想办法把电费降下来"), 20)
    report(
        "executor",
        step_with_its_call_ms=(five_steps_ms - one_step_ms) / 4,
        four_in_parallel_ms=parallel_ms,
        approved_to_done_ms=approval_ms,
    )
    assert (five_steps_ms - one_step_ms) / 4 <= 5
    assert parallel_ms <= 150
    assert approval_ms <= 100


def test_plan_completion_rate_with_random_read_failures(mock_upstream, report, tmp_path):
    rng = random.Random(0)
    mock_upstream.default_response = lambda handler: respond_with({}, 503 if rng.random() < 0.3 else 200)(handler)
    with (
        start_server(tmp_path, "--config", energy_site.write_site(tmp_path, mock_upstream.url)) as server,
        ThreadPoolExecutor(16) as pool,
    ):
        finished = statistics.mean(
            pool.map(lambda _: submit_run(server, energy_site.CHAIN_GOAL)["status"] == "done", range(2000))
        )
    report("five-step plans, 30% of reads failing", finished_percent=100 * finished)
    assert finished >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize("node_count", [pytest.param(1, id="one_node"), pytest.param(2, id="two_nodes")])
def test_100_kills_lose_no_run_and_repeat_no_write(mock_upstream, report, tmp_path, node_count):
    with start_postgresql() as address:
        settings = {"database": address} if node_count > 1 else {}
        accepted, interrupted_count = assert_survives_kills(
            functools.partial(start_server, tmp_path), mock_upstream, tmp_path, 100, node_count, **settings
        )
    report(f"100 kills, {node_count} nodes, none lost or repeated", runs=accepted, writes_cut_off=interrupted_count)
