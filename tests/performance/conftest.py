"""Servers and requests for the benchmarks. No request is timed twice against one router."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import json

import pytest
from mtrouter.bench import processes
from mtrouter.bench.workload import BUILTIN_REQUESTS_FILE

FIGURES = []


def pytest_addoption(parser):
    parser.addoption("--soak-minutes", type=float, default=30, help="the duration of the soak test")


def pytest_collection_modifyitems(config, items):
    soak_timeout_seconds = 60 * config.getoption("soak_minutes") + float(config.getini("timeout"))
    for item in items:
        if item.path.name == "test_soak.py":
            item.add_marker(pytest.mark.timeout(soak_timeout_seconds))


@pytest.fixture(scope="session")
def cases():
    """Model-labelled requests that no router here is fitted on."""
    return [json.loads(line) for line in BUILTIN_REQUESTS_FILE.read_text("utf-8").splitlines()]


@pytest.fixture(scope="session")
def texts(cases):
    return [case["text"] for case in cases]


@pytest.fixture(scope="session")
def report():
    return lambda name, **figures: FIGURES.append(f"{name}: " + ", ".join(f"{k} {v:.2f}" for k, v in figures.items()))


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures")
    for line in FIGURES:
        terminalreporter.line(line)


@pytest.fixture(scope="session")
def timed_server(tmp_path_factory):
    def start_timed_server(*arguments, **environment):
        environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path_factory.mktemp("data")), **environment}
        return processes.run_server(processes.build_mtrouter_command("serve", *arguments), environment)

    return start_timed_server
