"""Prometheus metrics. No label value contains user input."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]
_LATENCY_BUCKETS = (0.001, 0.002, 0.005, 0.012, 0.03, 0.06, 0.12, 0.3, 1, 3, 10, 30, 120)

REQUESTS = Counter("mtrouter_requests", "HTTP requests.", ["path", "status"])
REQUEST_SECONDS = Histogram("mtrouter_request_seconds", "Time to answer.", ["path"], buckets=_LATENCY_BUCKETS)
DECISIONS = Counter("mtrouter_decisions", "Decisions of the router.", ["action", "tier"])
DECISION_SECONDS = Histogram("mtrouter_decision_seconds", "Time to decide.", ["tier"], buckets=_LATENCY_BUCKETS)
RUNS = Counter("mtrouter_runs", "Runs that have ended or begun to wait.", ["status"])
TOOL_CALLS = Counter("mtrouter_tool_calls", "Steps run on the box.", ["tool", "status"])
TOOL_SECONDS = Histogram("mtrouter_tool_seconds", "Time for a step, with its retries.", buckets=_LATENCY_BUCKETS)
CLOUD_CALLS = Counter("mtrouter_cloud_calls", "Calls to the cloud model.", ["outcome"])
CLOUD_SECONDS = Histogram("mtrouter_cloud_seconds", "Time for a whole answer from the cloud.", buckets=_LATENCY_BUCKETS)
BREAKER_OPEN = Gauge("mtrouter_cloud_breaker_open", "1 while the cloud is left alone.")
FAILING = Gauge("mtrouter_failing", "1 while an alert stands.", ["subject"])
_DEVICE = Gauge("mtrouter_device", "1 for the device that runs the encoder.", ["device"])
_SENSOR_GAUGES = {
    name: Gauge(f"mtrouter_gpu_{name}", "From the GPU vendor's library.", ["device"])
    for name in ("memory_used_bytes", "memory_total_bytes", "load_percent", "temperature_celsius")
}


def record_device_metrics(device: str, readings: dict[str, float]) -> None:
    for gauge in (_DEVICE, *_SENSOR_GAUGES.values()):
        gauge.clear()
    _DEVICE.labels(device).set(1)
    for name, value in readings.items():
        _SENSOR_GAUGES[name].labels(device).set(value)
