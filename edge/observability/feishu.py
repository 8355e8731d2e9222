"""Send messages to a Feishu group through the webhook of a custom bot."""

import asyncio
import base64
import hmac
import logging
import time

from ..config import schema
from ..core.http_client import HttpClientPool

MAX_TEXT_BYTES = 6000  # after JSON escaping, the body is still within the bot's limit of 20 KB
MAX_PENDING_MESSAGES = 100
PAUSE_SECONDS = 0.7  # minimum interval between messages; the bot's rate limit is 100 per minute
# Feishu throttles bots for minutes around whole and half hours.
RETRY_WINDOW_SECONDS = 600.0
MAX_BACKOFF_SECONDS = 60.0
REQUEST_TIMEOUT_SECONDS = 10
THROTTLED_ERROR_CODE = 11232
log = logging.getLogger("mtrouter.alerts")


class FeishuNotifier:
    def __init__(self, config: schema.FeishuSettings | None, http_clients: HttpClientPool) -> None:
        self._config = config
        self._http_clients = http_clients
        self._send_lock = asyncio.Lock()  # keeps the messages in order
        self._next_send_time = 0.0
        self.send_tasks: set[asyncio.Task[None]] = set()

    def send_message(self, text: str) -> None:
        if self._config and text and len(self.send_tasks) < MAX_PENDING_MESSAGES:
            # Feishu interprets <at>, <b> and [text](link) even in plain text.
            text = text.replace("<", "＜").replace("](", "]（")
            if len(encoded := text.encode(errors="replace")) > MAX_TEXT_BYTES:
                text = encoded[:MAX_TEXT_BYTES].decode(errors="ignore") + "…"
            task = asyncio.create_task(self._send_with_retries(self._config, text))
            self.send_tasks.add(task)
            task.add_done_callback(self.send_tasks.discard)

    async def _send_with_retries(self, config: schema.FeishuSettings, text: str) -> None:
        deadline = time.monotonic() + RETRY_WINDOW_SECONDS
        backoff = PAUSE_SECONDS
        async with self._send_lock:
            while True:
                await asyncio.sleep(self._next_send_time - time.monotonic())
                error_message, is_retryable = await self._post_message(config, f"{config.keyword} {text}".strip())
                should_retry = is_retryable and time.monotonic() + backoff < deadline
                self._next_send_time = time.monotonic() + (backoff if should_retry else PAUSE_SECONDS)
                if not should_retry:
                    break
                backoff = min(2 * backoff, MAX_BACKOFF_SECONDS)
        if error_message:
            log.error("could not send a message to Feishu (%s)", error_message)

    async def _post_message(self, config: schema.FeishuSettings, text: str) -> tuple[str | None, bool]:
        """Return the error message, or None on success, and whether the error is retryable."""
        from aiohttp import ClientError, ClientTimeout

        body: dict[str, object] = {"msg_type": "text", "content": {"text": text}}
        if secret := config.secret.get_secret_value():
            body["timestamp"] = timestamp = str(int(time.time()))
            body["sign"] = compute_signature(timestamp, secret)
        try:
            async with self._http_clients.get_session(config.webhook).post(
                config.webhook, json=body, timeout=ClientTimeout(REQUEST_TIMEOUT_SECONDS)
            ) as response:
                if response.status == 429 or response.status >= 500:
                    return f"HTTP {response.status}", True
                response_body = dict(await response.json(content_type=None))  # a failure may come with status 200
        except (ClientError, asyncio.TimeoutError) as error:
            return type(error).__name__, True
        except (ValueError, TypeError):
            return f"HTTP {response.status} without a JSON object", False
        code = response_body.get("code", response_body.get("StatusCode"))
        if code == 0:
            return None, False
        return f"code {code}: {response_body.get('msg')}", code == THROTTLED_ERROR_CODE


def compute_signature(timestamp: str, secret: str) -> str:
    return base64.b64encode(hmac.digest(f"{timestamp}\n{secret}".encode(), b"", "sha256")).decode()
