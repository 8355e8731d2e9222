"""State transitions of the circuit breaker, with a fake clock."""

from dataclasses import dataclass

import pytest
from mtrouter.edge.cloud import circuit_breaker
from mtrouter.edge.cloud.circuit_breaker import CircuitBreaker
from prometheus_client import REGISTRY


@dataclass
class FakeClock:
    seconds: float = 1000.0

    def monotonic(self):
        return self.seconds


@pytest.fixture
def clock(monkeypatch):
    clock = FakeClock()
    monkeypatch.setattr(circuit_breaker, "time", clock)
    return clock


@pytest.fixture
def breaker(clock):
    breaker = CircuitBreaker()
    yield breaker
    breaker.record_outcome(is_success=True)  # resets the process-wide gauge


def record_failures(breaker, failure_count):
    for _ in range(failure_count):
        breaker.record_outcome(is_success=False)


def measure_cooldown(breaker, clock):
    """Advance the clock until a request is admitted, and return the elapsed seconds."""
    start_time = clock.seconds
    while not breaker.admit_request():
        clock.seconds += 0.25
        assert clock.seconds - start_time < 3600, "no request was admitted within an hour"
    return clock.seconds - start_time


@pytest.mark.parametrize("failure_count", [0, 1, 2])
def test_closed_breaker_admits_every_request(breaker, failure_count):
    record_failures(breaker, failure_count)
    assert not breaker.is_open
    assert all(breaker.admit_request() for _ in range(5))


def test_third_consecutive_failure_opens_the_breaker(breaker):
    record_failures(breaker, 3)
    assert breaker.is_open
    assert not breaker.admit_request()


def test_success_resets_the_failure_count(breaker):
    record_failures(breaker, 2)
    breaker.record_outcome(is_success=True)
    record_failures(breaker, 2)
    assert not breaker.is_open


def test_only_one_trial_is_admitted_after_the_cooldown(breaker, clock):
    record_failures(breaker, 3)
    clock.seconds += 2
    assert [breaker.admit_request() for _ in range(3)] == [True, False, False]
    assert breaker.is_open


def test_cooldown_doubles_after_each_failed_trial_up_to_30_seconds(breaker, clock):
    record_failures(breaker, 3)
    cooldowns = []
    for _ in range(6):
        cooldowns.append(measure_cooldown(breaker, clock))
        record_failures(breaker, 1)
    assert cooldowns == [2, 4, 8, 16, 30, 30]


def test_trial_without_an_outcome_blocks_requests_for_30_seconds(breaker, clock):
    record_failures(breaker, 3)
    measure_cooldown(breaker, clock)
    assert measure_cooldown(breaker, clock) == 30


def test_successful_trial_closes_the_breaker_and_resets_the_cooldown(breaker, clock):
    record_failures(breaker, 3)
    measure_cooldown(breaker, clock)
    breaker.record_outcome(is_success=True)
    assert not breaker.is_open
    assert breaker.admit_request()
    record_failures(breaker, 3)
    assert measure_cooldown(breaker, clock) == 2


def test_gauge_reports_whether_the_breaker_is_open(breaker):
    record_failures(breaker, 3)
    assert REGISTRY.get_sample_value("mtrouter_cloud_breaker_open") == 1
    breaker.record_outcome(is_success=True)
    assert REGISTRY.get_sample_value("mtrouter_cloud_breaker_open") == 0
