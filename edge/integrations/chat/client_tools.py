"""Routers for the tools that clients bring. Each set is fitted when it is first seen, one at a time."""

import asyncio
import logging
from collections import OrderedDict
from concurrent.futures import Future
from threading import Thread
from typing import Any

from ....router.catalog.load import catalog_of
from ...core.hashing import compute_digest
from ...inference.manager import ModelManager
from ...tools.registry import ToolRegistry, build_client_registry

KEPT = 4
MAX_TOOLS = 128
MAX_CHARACTERS = 500_000
log = logging.getLogger("mtrouter.chat")


class ClientRouterCache:
    def __init__(self, engine: ModelManager) -> None:
        self._engine = engine
        self._fits: OrderedDict[str, Future[ToolRegistry | None]] = OrderedDict()

    async def get_registry(self, functions: list[dict[str, Any]], patience: float) -> ToolRegistry | None:
        """None if they cannot be routed, or not yet."""
        # Only these three keys: a client must not be able to say what runs a tool.
        tools = [{key: each.get(key) for key in ("name", "description", "parameters")} for each in functions]
        written = ascii(tools)
        if len(tools) > MAX_TOOLS or len(written) > MAX_CHARACTERS:
            return None
        key, deadline = compute_digest(written), asyncio.get_running_loop().time() + patience
        while key not in self._fits:
            if not (busy := [fit for fit in self._fits.values() if not fit.done()]):
                self._fits[key] = Future()
                Thread(target=self._fit, args=[tools, self._fits[key]], daemon=True).start()
            elif not await _ends(busy[0], deadline):
                return None
        self._fits.move_to_end(key)
        fit = self._fits[key]
        if len(self._fits) > KEPT:
            self._fits.popitem(last=False)
        return fit.result() if await _ends(fit, deadline) else None

    def _fit(self, tools: list[dict[str, Any]], fit: "Future[ToolRegistry | None]") -> None:
        try:
            catalog = catalog_of(tools, skip_invalid=True)
            fit.set_result(build_client_registry(catalog, self._engine.router(catalog, "client")))
        except Exception as error:  # the cloud may still make sense of them
            log.warning("a client's tools cannot be routed: %s", error)
            fit.set_result(None)


async def _ends(fit: "Future[ToolRegistry | None]", deadline: float) -> bool:
    if not fit.done():
        await asyncio.wait([asyncio.wrap_future(fit)], timeout=max(0, deadline - asyncio.get_running_loop().time()))
    return fit.done()
