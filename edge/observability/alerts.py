"""Send an alert when a component fails repeatedly and when it recovers. Alerts contain no requests or tool results."""

import asyncio
import logging
import socket
from collections import Counter

from ..config import schema
from ..core.http_client import HttpClientPool
from ..domain.run import get_utc_now
from . import metrics
from .feishu import FeishuNotifier

MAX_ATTEMPTS = 3
SEND_TIMEOUT_SECONDS = 10.0
log = logging.getLogger("mtrouter.alerts")


class AlertManager:
    def __init__(self, config: schema.AlertSettings, http_clients: HttpClientPool, feishu: FeishuNotifier) -> None:
        self._config = config
        self._http_clients = http_clients
        self._feishu = feishu
        self._failure_counts: Counter[str] = Counter()
        self._send_tasks: set[asyncio.Task[None]] = set()
        self._send_lock = asyncio.Lock()  # keeps the alerts in order
        self.active_alerts: dict[str, str] = {}

    def record_outcome(self, subject: str, problem: str | None, *, at_once: bool = False) -> None:
        """Record a failure of `subject`, or a success if `problem` is None.

        The alert fires after `after_failures` consecutive failures, or on the first if `at_once` is set.
        """
        if problem is None:
            self._failure_counts.pop(subject, 0)
            if self.active_alerts.pop(subject, None):
                self._publish_alert(subject, "recovered", f"{subject} works again")
            return
        self._failure_counts[subject] += 1
        if subject not in self.active_alerts and (
            at_once or self._failure_counts[subject] >= self._config.after_failures
        ):
            count_phrase = "" if at_once else f" {self._failure_counts[subject]} times in a row"
            self.active_alerts[subject] = f"{subject} has failed{count_phrase}: {problem}"
            self._publish_alert(subject, "failing", self.active_alerts[subject])

    def _publish_alert(self, subject: str, state: str, text: str) -> None:
        log.warning("%s", text, extra={"alert": subject, "state": state})
        metrics.FAILING.labels(subject).set(state == "failing")
        self._feishu.send_message(f"{socket.gethostname()}: {text}")
        if self._config.webhook:
            alert = {"box": socket.gethostname(), "time": get_utc_now().isoformat(), "subject": subject, "state": state}
            task = asyncio.create_task(self._send_to_webhook(self._config.webhook, alert | {"text": text}))
            self._send_tasks.add(task)
            task.add_done_callback(self._send_tasks.discard)

    async def _send_to_webhook(self, url: str, alert: dict[str, str]) -> None:
        from aiohttp import ClientError, ClientTimeout

        async with self._send_lock:
            for attempt in range(MAX_ATTEMPTS):
                try:
                    async with self._http_clients.get_session(url).post(
                        url, json=alert, timeout=ClientTimeout(SEND_TIMEOUT_SECONDS)
                    ) as response:
                        if response.ok:
                            return
                        cause = f"HTTP {response.status}"
                except (ClientError, asyncio.TimeoutError) as error:
                    cause = type(error).__name__
                await asyncio.sleep(2**attempt)
            log.error("could not send the alert about %s (%s)", alert["subject"], cause)
