"""Times servers over HTTP. Each measurement starts a new process, so that no timed request is served from a cache."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass

from .load_generator import ROUTE_ENDPOINT, Endpoint, LoadResult, generate_interleaved_load, generate_load
from .processes import ServerProcess
from .results import Latency, Throughput
from .workload import Workload

ServerFactory = Callable[[], AbstractContextManager[ServerProcess]]
# Concurrent requests make torch's threads contend for cores, so a baseline's throughput may peak at a low count.
CONCURRENT_CLIENT_COUNTS = (4, 32)


@dataclass
class TimingResult:
    single_client: LoadResult
    throughput: list[Throughput]
    startup_seconds: float
    memory_mb: float


def time_servers(factories: Sequence[ServerFactory], workload: Workload) -> list[TimingResult]:
    with ExitStack() as stack:
        servers = [stack.enter_context(_run_warmed_server(factory, workload)) for factory in factories]
        loads = generate_interleaved_load([server.port for server in servers], workload.texts)
        timings = [
            TimingResult(load, [_compute_throughput(1, load)], server.startup_seconds, server.memory_mb)
            for server, load in zip(servers, loads, strict=True)
        ]
    requests_per_level = len(workload.texts) // len(CONCURRENT_CLIENT_COUNTS)
    client_counts = [count for count in CONCURRENT_CLIENT_COUNTS if count <= requests_per_level]
    if not client_counts:
        return timings
    for factory, timing in zip(factories, timings, strict=True):
        with _run_warmed_server(factory, workload) as server:
            for index, client_count in enumerate(client_counts):
                load = generate_load(server.port, workload.texts[index :: len(client_counts)], client_count)
                timing.throughput.append(_compute_throughput(client_count, load))
            # The second startup is reported, because the first also populated the operating system's page cache.
            timing.startup_seconds = server.startup_seconds
            timing.memory_mb = max(timing.memory_mb, server.memory_mb)
    return timings


def time_endpoint(factory: ServerFactory, workload: Workload, endpoint: Endpoint) -> LoadResult:
    with _run_warmed_server(factory, workload, endpoint) as server:
        return generate_load(server.port, workload.texts, endpoint=endpoint)


@contextmanager
def _run_warmed_server(
    factory: ServerFactory, workload: Workload, endpoint: Endpoint = ROUTE_ENDPOINT
) -> Iterator[ServerProcess]:
    with factory() as server:
        generate_load(server.port, workload.warm_up_texts, endpoint=endpoint)
        yield server


def _compute_throughput(client_count: int, load: LoadResult) -> Throughput:
    return Throughput(client_count, load.requests_per_second, Latency.from_samples(load.latencies_ms))
