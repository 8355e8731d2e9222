"""An HTTP load generator. It uses raw sockets and pre-encoded requests, to take little CPU time from the server."""

import asyncio
import json
import math
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..router.errors import RouterError

BASE_TIMEOUT_SECONDS = 600.0
ROUND_COUNT = 4
# The worker threads of torch and onnxruntime busy-wait after their last job, which would slow down the next server.
COOLDOWN_SECONDS = 0.3


@dataclass(frozen=True)
class Endpoint:
    path: str
    build_body: Callable[[str], object]

    def encode_request(self, text: str) -> bytes:
        body = json.dumps(self.build_body(text)).encode()
        headers = f"POST {self.path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        return f"{headers}Content-Length: {len(body)}\r\n\r\n".encode() + body


ROUTE_ENDPOINT = Endpoint("/v1/route", lambda text: {"text": text})
RUN_ENDPOINT = Endpoint("/v1/run", ROUTE_ENDPOINT.build_body)
CHAT_ENDPOINT = Endpoint(
    "/v1/chat/completions", lambda text: {"model": "any", "messages": [{"role": "user", "content": text}]}
)


@dataclass
class LoadResult:
    """`latencies_ms` and `bodies` are in request order."""

    latencies_ms: list[float] = field(default_factory=list)
    bodies: list[bytes] = field(default_factory=list)
    elapsed_seconds: float = 0.0

    @property
    def parsed_bodies(self) -> list[Any]:
        return [json.loads(body) for body in self.bodies]

    @property
    def requests_per_second(self) -> float:
        return len(self.latencies_ms) / self.elapsed_seconds

    def __add__(self, other: "LoadResult") -> "LoadResult":
        return LoadResult(
            self.latencies_ms + other.latencies_ms,
            self.bodies + other.bodies,
            self.elapsed_seconds + other.elapsed_seconds,
        )


def measure_call_ms(function: Callable[..., object], *arguments: object) -> float:
    start_time = time.perf_counter()
    function(*arguments)
    return (time.perf_counter() - start_time) * 1000


def compute_percentiles(latencies_ms: Iterable[float]) -> dict[str, float]:
    ordered = sorted(latencies_ms)
    return {"p50_ms": statistics.median(ordered), "p99_ms": ordered[len(ordered) * 99 // 100]}


def generate_load(
    port: int, texts: Sequence[str], client_count: int = 1, endpoint: Endpoint = ROUTE_ENDPOINT
) -> LoadResult:
    """Each client has one persistent connection, and sends its next request as soon as it receives a response."""
    pending_requests = enumerate([endpoint.encode_request(text) for text in texts])
    result = LoadResult([0.0] * len(texts), [b""] * len(texts))

    async def run_client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            for index, request in pending_requests:
                start_time = time.perf_counter()
                writer.write(request)
                headers = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(headers.lower().split(b"content-length:")[1].split()[0]))
                result.latencies_ms[index] = (time.perf_counter() - start_time) * 1000
                result.bodies[index] = body
                # Error responses are fast, so counting them would understate the latency.
                if (status := int(headers.split()[1])) != 200:
                    excerpt = body[:200].decode(errors="replace")
                    raise RouterError(f"{endpoint.path} returned HTTP {status} for {texts[index][:60]!r}: {excerpt}")
        finally:
            writer.close()

    async def run_all_clients() -> None:
        start_time = time.perf_counter()
        clients = asyncio.gather(*(run_client() for _ in range(client_count)))
        await asyncio.wait_for(clients, BASE_TIMEOUT_SECONDS + len(texts))
        result.elapsed_seconds = time.perf_counter() - start_time

    try:
        asyncio.run(run_all_clients())
    except (EOFError, ConnectionError, asyncio.TimeoutError) as error:
        raise RouterError(f"no response from {endpoint.path} on port {port} ({type(error).__name__})") from None
    return result


def generate_interleaved_load(ports: Sequence[int], texts: Sequence[str]) -> list[LoadResult]:
    """Sends `texts` to each server from one client, in round-robin batches, so that system noise affects all alike."""
    results = [LoadResult() for _ in ports]
    batch_size = math.ceil(len(texts) / ROUND_COUNT)
    for offset in range(0, len(texts), batch_size):
        for index, port in enumerate(ports):
            if len(ports) > 1:
                time.sleep(COOLDOWN_SECONDS)
            results[index] += generate_load(port, texts[offset : offset + batch_size])
    return results
