"""Outgoing HTTP. aiohttp is imported on first use, to save memory on a server that makes no requests."""

import ipaddress
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

if TYPE_CHECKING:
    from aiohttp import ClientResponse, ClientSession

CONNECT_TIMEOUT_SECONDS = 3.0


class HttpClientPool:
    def __init__(self) -> None:
        self._sessions: dict[str | None, ClientSession] = {}

    def get_session(self, external_url: str | None = None) -> "ClientSession":
        """With `external_url`, the session uses the proxy that the environment configures for that URL, if any.

        The session has only a connect timeout. It stores no cookies, because all callers share it.
        """
        proxy = _find_proxy(external_url) if external_url else None
        if proxy not in self._sessions:
            import aiohttp

            self._sessions[proxy] = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=4),
                timeout=aiohttp.ClientTimeout(connect=CONNECT_TIMEOUT_SECONDS),
                cookie_jar=aiohttp.DummyCookieJar(),
                proxy=proxy,
            )
        return self._sessions[proxy]

    async def close(self) -> None:
        for session in self._sessions.values():
            await session.close()


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@cache
def _find_proxy(url: str) -> str | None:
    parts = urlsplit(url)
    return None if is_loopback(str(parts.hostname)) or proxy_bypass(parts.netloc) else getproxies().get(parts.scheme)


async def read_limited_body(max_bytes: int, response: "ClientResponse") -> bytes | None:
    """Returns the response body, or None if it exceeds `max_bytes`."""
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > max_bytes:
            return None
    return bytes(body)
