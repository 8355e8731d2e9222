"""A model hub on loopback that serves one directory as every repository."""

import hashlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

COMMIT = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"


class _HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.paths.append(self.path)
        name = self.path.partition("/resolve/")[2].partition("/")[2]
        file = hub.directory / name
        status = hub.statuses.get(name) or (200 if file.is_file() else 404)
        content = file.read_bytes() if status == 200 else b""
        checksum = hashlib.sha256(content).hexdigest()
        headers = {"Content-Length": len(content), "X-Repo-Commit": COMMIT, "ETag": f'"{checksum}"'}
        if status == 404:
            headers["X-Error-Code"] = "EntryNotFound"
        if hub.advertises_xet and name == "model.safetensors":
            headers |= {"X-Xet-Hash": checksum, "X-Xet-Refresh-Route": f"{hub.url}/xet-token"}
        self.send_response(status)
        for header, value in headers.items():
            self.send_header(header, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serve_hub(directory):
    """`statuses` maps a file name to the error status that it gets, and `paths` lists the requested paths."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _HubHandler) as hub:
        hub.url, hub.directory = f"http://127.0.0.1:{hub.server_port}", directory
        hub.statuses, hub.paths, hub.advertises_xet = {}, [], False
        Thread(target=hub.serve_forever, daemon=True).start()
        yield hub
        hub.shutdown()
