"""Measures the latency of a request without a router: one upstream completion that includes the tool definitions."""

import asyncio
import statistics
import time
from dataclasses import dataclass, field
from typing import Any

from ..edge.cloud.client import UpstreamClient
from ..edge.cloud.errors import UpstreamError
from ..edge.cloud.tool_selection import INSTRUCTIONS, request_completion
from ..edge.config.schema import AlertSettings, UpstreamSettings
from ..edge.core.http_client import HttpClientPool
from ..edge.observability.alerts import AlertManager
from ..edge.observability.feishu import FeishuNotifier

ASSUMED_LATENCY_MS = 4000.0
SAMPLING_BUDGET_SECONDS = 90.0
# Providers reject a request with more tool definitions.
MAX_TOOLS = 128


@dataclass
class CloudLatency:
    """The field names are keys of the JSON report."""

    mean_ms: float = ASSUMED_LATENCY_MS
    assumed_because: str | None = None  # None if `mean_ms` was measured
    model: str | None = None
    samples_ms: list[float] = field(default_factory=list)
    failures: int = 0


def measure_cloud_latency(
    upstream: UpstreamSettings | None, texts: list[str], tools: list[dict[str, Any]]
) -> CloudLatency:
    if upstream is None:
        return CloudLatency(assumed_because="no cloud model is configured")
    if not texts:
        return CloudLatency(assumed_because="--cloud-samples is 0")
    # Retries are disabled, because their backoff would inflate the speedup.
    return asyncio.run(_sample_latency(upstream.model_copy(update={"retries": 0}), texts, tools[:MAX_TOOLS]))


async def _sample_latency(upstream: UpstreamSettings, texts: list[str], tools: list[dict[str, Any]]) -> CloudLatency:
    http_pool = HttpClientPool()
    alerts = AlertManager(AlertSettings(), http_pool, FeishuNotifier(None, http_pool))
    client = UpstreamClient(upstream, http_pool, alerts, lambda _seconds: None)
    http_pool.get_session(upstream.base_url)  # excludes session creation from the first sample
    latency = CloudLatency(model=upstream.model)
    last_error = ""
    deadline = time.perf_counter() + SAMPLING_BUDGET_SECONDS
    try:
        for text in texts:
            if (start_time := time.perf_counter()) > deadline or client.breaker.is_open:
                break
            messages = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": text}]
            try:
                await request_completion(client, {"messages": messages, "tools": tools})
            except UpstreamError as error:
                latency.failures += 1
                last_error = str(error)
            else:
                latency.samples_ms.append((time.perf_counter() - start_time) * 1000)
    finally:
        await http_pool.close()
    if latency.samples_ms:
        latency.mean_ms = statistics.mean(latency.samples_ms)
    else:
        latency.assumed_because = f"{upstream.model} did not answer ({last_error})"
    return latency
