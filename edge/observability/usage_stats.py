"""Count the requests handled locally since startup, and compare their latency with the measured upstream latency."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any


@dataclass
class _LatencySum:
    count: int = 0
    seconds: float = 0.0

    def add(self, seconds: float) -> None:
        self.count += 1
        self.seconds += seconds

    @property
    def mean_ms(self) -> float:
        return 1000 * self.seconds / self.count if self.count else 0.0


@dataclass
class _Counters:
    request_count: int = 0
    routed: _LatencySum = field(default_factory=_LatencySum)

    def to_dict(self) -> dict[str, Any]:
        return {
            "totalCalls": self.request_count,
            "acceleratedCalls": self.routed.count,
            "degradedCalls": self.request_count - self.routed.count,
            "accelerationRate": f"{self.routed.count / max(self.request_count, 1):.1%}",
            "mtclawAvgElapsed": f"{self.routed.mean_ms:.1f}ms",
        }


class UsageStats:
    def __init__(self) -> None:
        self._counters_by_caller: defaultdict[str, _Counters] = defaultdict(_Counters)
        self._counters_by_caller_and_tool: defaultdict[str, defaultdict[str, _Counters]] = defaultdict(
            lambda: defaultdict(_Counters)
        )
        self.cloud_latency = _LatencySum()

    def record_request(self, caller: str, tool: str | None, seconds: float, *, routed: bool) -> None:
        affected_counters = [self._counters_by_caller[caller]]
        if tool:
            affected_counters.append(self._counters_by_caller_and_tool[caller][tool])
        for counters in affected_counters:
            counters.request_count += 1
            if routed:
                counters.routed.add(seconds)

    def get_bossagents_stats(self, caller: str) -> dict[str, Any]:
        """Return the statistics in the format that BossAgents reads."""
        overall = self._counters_by_caller[caller]
        stats = overall.to_dict()
        stats["byAction"] = {
            tool: counters.to_dict() for tool, counters in self._counters_by_caller_and_tool[caller].items()
        }
        if self.cloud_latency.count and overall.routed.count:
            stats["cloudCalls"] = self.cloud_latency.count
            stats["cloudAvgElapsed"] = f"{self.cloud_latency.mean_ms:.1f}ms"
            stats["speedup"] = f"约{self.cloud_latency.mean_ms / overall.routed.mean_ms:.1f}倍"
        return stats

    def get_overview(self, caller: str) -> dict[str, Any]:
        """`speedup` covers all requests. One that was not handled locally counts at the mean upstream latency."""
        request_count = self._counters_by_caller[caller].request_count
        routed = self._counters_by_caller[caller].routed
        total_ms = routed.seconds * 1000 + (request_count - routed.count) * self.cloud_latency.mean_ms
        return {
            "requests": request_count,
            "on_the_box": routed.count,
            "local_ms": routed.mean_ms if routed.count else None,
            "cloud_calls": self.cloud_latency.count,
            "cloud_ms": self.cloud_latency.mean_ms if self.cloud_latency.count else None,
            "speedup": request_count * self.cloud_latency.mean_ms / total_ms
            if self.cloud_latency.count and request_count
            else None,
        }
