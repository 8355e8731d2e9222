"""An HTTP server on loopback that mocks the cloud, HTTP tools and webhooks. Each test sets its responses."""

import json
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

CLOUD_ANSWER = "来自云端"


def build_completion(content=CLOUD_ANSWER, **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **message}, "finish_reason": "stop"}
    return {"id": "c1", "object": "chat.completion", "created": 1, "model": "mock", "choices": [choice]}


def encode_content_chunk(content, finish_reason=None):
    choice = {"index": 0, "delta": {"content": content}, "finish_reason": finish_reason}
    payload = {"id": "c1", "object": "chat.completion.chunk", "created": 1, "model": "mock", "choices": [choice]}
    return f"data: {json.dumps(payload, ensure_ascii=False)}\n\n".encode()


CLOUD_STREAM = (
    encode_content_chunk(CLOUD_ANSWER[:2]) + encode_content_chunk(CLOUD_ANSWER[2:], "stop") + b"data: [DONE]\n\n"
)


def respond_with(body, status=200, **headers):
    def respond(handler):
        content = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
        handler.start_response(status, {"Content-Type": "application/json", "Content-Length": len(content), **headers})
        handler.wfile.write(content)

    return respond


def respond_with_stream(parts, pause_seconds=0.0, content_type="text/event-stream"):
    """The response sends `parts` one at a time, and then closes the connection."""

    def respond(handler):
        handler.start_response(200, {"Content-Type": content_type, "Connection": "close"})
        for part in parts:
            handler.wfile.write(part)
            time.sleep(pause_seconds)

    return respond


def withhold_response(handler):
    handler.rfile.read(1)
    handler.close_connection = True


def respond_as_model(handler):
    # Seven bytes at a time, which splits Chinese characters.
    stream_response = respond_with_stream([CLOUD_STREAM[start : start + 7] for start in range(0, len(CLOUD_STREAM), 7)])
    (stream_response if handler.received.body.get("stream") else respond_with(build_completion()))(handler)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def start_response(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        self.received = SimpleNamespace(method=self.command, path=self.path, headers=self.headers, body=body)
        server = self.server
        if self.path == "/alerts":
            server.alerts.append(self.received)
            respond = respond_with({})
        else:
            server.requests.append(self.received)
            respond = server.queued_responses.pop(0) if server.queued_responses else server.default_response
        with suppress(ConnectionError):
            respond(self)

    do_GET = do_PUT = do_POST

    def log_message(self, *_):
        pass


class MockUpstream(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reset()
        Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        """Forget the recorded requests. `queued_responses` are sent first, and then `default_response`."""
        self.requests = []
        self.alerts = []
        self.queued_responses = []
        self.default_response = respond_as_model

    def handle_error(self, *_):
        pass

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
