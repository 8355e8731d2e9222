"""Authenticate a request by its API key or, if no key is configured, by its loopback origin."""

import hmac
import ipaddress
import socket
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException

from ...router.errors import RouterError
from ..config.schema import ResolvedSettings
from ..core.http_client import is_loopback
from ..dispatch.request import LOCAL_CALLER, format_caller

API_KEY_HINT = "To let others in, set MTROUTER_API_KEY (or `api_keys`), and have every client send that key."
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")


class Authenticator:
    def __init__(self, settings: ResolvedSettings) -> None:
        self._keys = {name: key.get_secret_value().encode() for name, key in settings.api_keys.items()}
        self._local_hostnames = ("localhost", socket.gethostname().lower())
        self._loopback_caller = settings.chat.loopback_caller
        if self._loopback_caller not in (None, *self._keys):
            raise RouterError(f"`chat.loopback_caller` is `{self._loopback_caller}`, which is no entry of `api_keys`.")

    def authenticate_request(self, client_address: str, headers: Mapping[str, str], path: str) -> str:
        """Return the caller. Raises HTTPException with status 401 or 403 if the request is not authenticated."""
        has_credential = "authorization" in headers or "x-api-key" in headers
        # OpenClaw's fr-tools plugin cannot send a key.
        if self._loopback_caller and path == "/v1/execute_tool" and not has_credential:
            with suppress(HTTPException):
                self._authenticate_loopback(client_address, headers)
                return format_caller(self._loopback_caller)
        return self._authenticate_key(headers) if self._keys else self._authenticate_loopback(client_address, headers)

    def _authenticate_key(self, headers: Mapping[str, str]) -> str:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        received_key = (token if scheme.lower() == "bearer" else headers.get("x-api-key", "")).strip().encode("latin-1")
        for name, key in self._keys.items():
            if hmac.compare_digest(received_key, key):
                return format_caller(name)
        raise HTTPException(401, "send a valid API key, as `Authorization: Bearer KEY`", {"WWW-Authenticate": "Bearer"})

    def _authenticate_loopback(self, client_address: str, headers: Mapping[str, str]) -> str:
        if not is_loopback(client_address) or any(name in headers for name in _PROXY_HEADERS):
            raise HTTPException(403, f"this server has no API key, so it serves only loopback clients. {API_KEY_HINT}")
        host = headers.get("host", "localhost")
        origin = headers.get("origin")
        # A local browser also sends requests for other sites: check for DNS rebinding, then for cross-site requests.
        if not self._is_local_host(host):
            raise HTTPException(403, "with no API key, the Host header must be localhost or 127.0.0.1")
        is_cross_site = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if is_cross_site or (origin is not None and origin.partition("://")[2] != host):
            raise HTTPException(403, "cross-site requests from a web page are not allowed")
        return LOCAL_CALLER

    def _is_local_host(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._local_hostnames or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
