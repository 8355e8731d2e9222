"""Decide without holding the event loop up for long, and keep count."""

import asyncio
import logging
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from ...kernels.cpu import CORES
from ...router.context import Context
from ...router.decision import Decision
from ...router.errors import RequestError
from ...router.router import Router
from ..core.errors import NotReadyError, RoutingError
from ..observability import metrics
from ..observability.alerts import AlertManager
from ..tools.registry import ToolRegistry

# Requests that wait for a GPU together share a pass.
MAX_THREADS = 8
# On the CPU, only the encoder runs outside the interpreter's lock, so a crowd gains nothing from more threads.
MAX_CROWD_THREADS = 2
RECENT = 1000
# For a short request, handing it to a thread costs about as much as deciding it.
INLINE_CHARACTERS = 120
log = logging.getLogger("mtrouter.routing")


class RoutingService:
    def __init__(self, alerts: AlertManager) -> None:
        self._alerts = alerts
        self.recent_ms = {tier: deque[float](maxlen=RECENT) for tier in ("l1", "l2")}
        self._threads = ThreadPoolExecutor(MAX_THREADS, "decide")
        self._cores, self._under_way = ThreadPoolExecutor(min(CORES, MAX_CROWD_THREADS), "crowd"), 0

    async def decide(self, toolbox: ToolRegistry, text: str, context: Context) -> tuple[Decision, Context]:
        """The context that it returns is safe to store: after a call with a secret argument, there is none."""
        if toolbox.router is None:
            raise NotReadyError("not ready: the router is being fitted. /ready says how far it has got.")
        try:
            decision, context = await self._decide(toolbox.router, text, context)
        except RequestError:
            raise
        except Exception as error:
            log.exception("routing failed")
            self._alerts.record_outcome("routing", type(error).__name__)
            raise RoutingError(f"routing failed ({type(error).__name__}). The log has the details.") from None
        self._alerts.record_outcome("routing", None)
        self.recent_ms[decision.tier].append(decision.elapsed_ms)
        metrics.DECISIONS.labels(decision.action, decision.tier).inc()
        metrics.DECISION_SECONDS.labels(decision.tier).observe(decision.elapsed_ms / 1000)
        is_secret = any(each["values"].keys() & toolbox.tools[each["tool"]].secret_names for each in context)
        return decision, [] if is_secret else context

    async def _decide(self, router: Router, text: str, context: Context) -> tuple[Decision, Context]:
        self._under_way += 1
        try:
            threads = self._threads
            if len(text) <= INLINE_CHARACTERS and not (router.encoder and router.encoder.devices.gpu):
                await asyncio.sleep(0)  # lets those that arrived together be counted
                if self._under_way == 1:
                    return router.decide(text, context)
                threads = self._cores
            return await asyncio.wrap_future(threads.submit(router.decide, text, context))
        finally:
            self._under_way -= 1
