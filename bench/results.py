"""The benchmark's result models. They are serialized as the JSON report, so their field names are public."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .accuracy import OperatingPoint, Proportion, Scores
from .cloud_baseline import CloudLatency
from .load_generator import compute_percentiles
from .speedup import Speedup

MTROUTER_NAME = "mtrouter"


@dataclass
class Latency:
    requests: int
    p50_ms: float
    p99_ms: float

    @classmethod
    def from_samples(cls, latencies_ms: Sequence[float]) -> "Latency":
        return cls(len(latencies_ms), **compute_percentiles(latencies_ms))


@dataclass
class Throughput:
    clients: int
    per_second: float
    latency: Latency


@dataclass
class SystemResult:
    """Measurements of mtrouter or a baseline over HTTP. Accuracy covers tool selection only."""

    setup: str
    fit_seconds: float | None  # None if the fitted router was loaded from the cache
    start_seconds: float
    memory_mb: float
    latency: Latency
    throughput: list[Throughput]
    scores: Scores
    by_tag: dict[str, Proportion]
    curve: list[OperatingPoint]

    @property
    def peak_throughput(self) -> float:
        return max(measurement.per_second for measurement in self.throughput)


@dataclass
class Ratios:
    """A ratio above 1 means that mtrouter is better than the baseline."""

    p50: float
    p99: float
    throughput: float
    memory: float


@dataclass
class MetricDeficit:
    """A metric on which a baseline is better than mtrouter."""

    peer: str
    figure: str
    ours: float
    theirs: float
    of: int | None = None  # the sample size, if the metric is a proportion


@dataclass
class Results:
    date: str
    machine: dict[str, str]
    catalog: str
    tools: int
    tools_run: int
    examples: int
    peer_examples: int
    requests: int
    requests_file: str | None  # None for the built-in requests
    left_out: dict[str, int]  # the number of excluded requests, by reason
    tolerated_error: float
    scores: Scores
    by_tag: dict[str, Proportion]
    curve: list[OperatingPoint]
    latency: dict[str, dict[str, Latency]]  # by interface, then by tier or "all"
    cloud: CloudLatency
    speedup: Speedup
    by_staff: dict[str, Speedup]
    contenders: dict[str, SystemResult]
    absent: dict[str, str]  # the reason for skipping each baseline
    ratios: dict[str, Ratios] = field(default_factory=dict)
    losses: list[MetricDeficit] = field(default_factory=list)
