"""Open the port immediately, and fit the router in the background."""

import asyncio
import gc
import json
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from threading import Event, Thread

import uvicorn

from ...router.errors import RouterError
from ..app.container import Application
from ..app.lifespan import DRAIN_SECONDS
from ..config.schema import ResolvedSettings
from ..core.http_client import is_loopback
from ..core.scratch import remove_abandoned_directories
from ..observability.log_config import configure_file_logging
from .app import create_app
from .authentication import API_KEY_HINT
from .connections import SEND_TIMEOUT_SECONDS, create_protocol_class, raise_descriptor_limit

log = logging.getLogger("mtrouter")


def run_server(settings: ResolvedSettings) -> None:
    is_exposed = not (settings.api_keys or is_loopback(settings.host))
    if is_exposed and not settings.mtclaw:
        raise RouterError(f"listening on {settings.host} needs an API key. {API_KEY_HINT}")
    with _create_listener(settings.host, settings.port) as listener:
        application = Application(settings, serving=True)
        configure_file_logging(settings)
        for parent in (None, settings.data_dir):
            remove_abandoned_directories(parent)
        url_host = f"[{settings.host}]" if ":" in settings.host else settings.host
        address = f"http://{url_host}:{listener.getsockname()[1]}"
        log.info("Listening on %s", address)
        if is_exposed:
            log.warning("There is no API key, so only this machine is served. %s", API_KEY_HINT)
        _Server(application, address).run(listener)


class _Server:
    def __init__(self, application: Application, address: str) -> None:
        self._application = application
        self._address = address
        self._stop_event = Event()
        self._failure: Exception | None = None
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                create_app(application, self._run_lifespan),
                log_level="warning",
                access_log=False,
                proxy_headers=False,
                http=create_protocol_class(raise_descriptor_limit()),
                ws="none",
                timeout_graceful_shutdown=int(DRAIN_SECONDS),
            )
        )

    def run(self, listener: socket.socket) -> None:
        self._uvicorn.run([listener])
        if self._failure:
            raise self._failure
        if not self._uvicorn.started:
            raise RouterError("the server could not start")

    @asynccontextmanager
    async def _run_lifespan(self, _app: object) -> AsyncIterator[None]:
        _write_openclaw_tools(self._application)
        async with self._application.open():
            Thread(target=self._fit_and_watch_catalog, args=[asyncio.get_running_loop()], daemon=True).start()
            yield
            self._stop_event.set()

    def _fit_and_watch_catalog(self, loop: asyncio.AbstractEventLoop) -> None:
        def report_device_failure(device: str, cause: str) -> None:
            loop.call_soon_threadsafe(
                partial(self._application.alerts.record_outcome, f"the {device} device", cause, at_once=True)
            )

        try:
            self._application.reloader.fit_router(report_device_failure, stand_in=True)
        except Exception as error:  # raised again once the server has stopped
            self._failure = error
            self._uvicorn.should_exit = True
            return
        # The model's objects are never freed, so the garbage collector need not traverse them during a request.
        gc.freeze()
        # Routing releases the GIL many times. During a refit, it waits up to this interval to reacquire it.
        sys.setswitchinterval(0.001)
        tool_count = len(self._application.get_snapshot().catalog.tools)
        device = self._application.model_manager.device
        log.info("Ready, with %d tools, on %s. Try it at %s/docs", tool_count, device, self._address)
        self._application.start_learning_threads(self._stop_event)
        self._application.reloader.watch_catalog(
            self._stop_event, lambda: loop.call_soon_threadsafe(self._handle_reload)
        )

    def _handle_reload(self) -> None:
        cause = self._application.reloader.load_error and "see /ready or the log"
        self._application.alerts.record_outcome("the catalogue", cause, at_once=True)
        _write_openclaw_tools(self._application)


def _write_openclaw_tools(application: Application) -> None:
    if application.settings.mtclaw and application.settings.file:
        file = application.settings.file.with_name("openclaw-tools.json")
        try:
            file.write_text(
                json.dumps(application.get_snapshot().list_definitions(), ensure_ascii=False, indent=2), "utf-8"
            )
        except OSError as error:
            log.warning("Could not write %s (%s). OpenClaw's fr-tools plugin reads it.", file, error.strerror)


def _create_listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise RouterError(
            f"cannot listen on {host}:{port} ({error.strerror}). Choose another --host or --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # accepted sockets inherit it
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SEND_TIMEOUT_SECONDS * 1000)
    return listener
