"""Check the mtrouter that is installed for this Python: with an empty cache, its encoder must answer requests."""

import http.client
import importlib
import json
import os
import pkgutil
import re
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any

COMMAND = Path(sys.executable).with_name("mtrouter")
START_TIMEOUT_SECONDS = 400


def import_all_modules() -> None:
    """Most are imported lazily, so a started server does not show that they all load."""
    package = importlib.import_module("mtrouter")
    for module in pkgutil.walk_packages(package.__path__, "mtrouter."):
        if not re.search(r"\.(bench|migrations|starter)\b", module.name):
            try:
                importlib.import_module(module.name)
            except ModuleNotFoundError as error:
                if error.name not in ("torch", "transformers"):  # the torch extra
                    raise


def wait_for_port(server: "subprocess.Popen[bytes]", log_file: Path) -> int:
    deadline = time.monotonic() + START_TIMEOUT_SECONDS
    while not (match := re.search(r"Ready.* http://127\.0\.0\.1:(\d+)", log := log_file.read_text("utf-8", "replace"))):
        assert server.poll() is None, f"the server did not start:\n{log}"
        assert time.monotonic() < deadline, f"the server did not start:\n{log}"
        time.sleep(0.1)
    return int(match[1])


def request_json(port: int, path: str, body: object = None) -> Any:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    content = None if body is None else json.dumps(body)
    connection.request("POST" if content else "GET", path, content, {"Content-Type": "application/json"})
    return json.load(connection.getresponse())


def check_server(port: int) -> None:
    ready = request_json(port, "/ready")
    assert ready["ready"], ready
    assert ready["model"] == "encoder", ready
    decision = request_json(port, "/v1/route", {"text": "上个月耗了多少电"})
    expected_call = {"tool": "energy_use", "arguments": {"period": "last_month"}, "missing": []}
    assert decision["tier"] == "l2", decision
    assert decision["calls"] == [expected_call], decision
    run = request_json(port, "/v1/run", {"text": "给磨床报修"})
    assert run["status"] == "needs_approval", run
    run = request_json(port, f"/v1/runs/{run['id']}/approve", {"approval": run["approval"]})
    assert run["status"] == "done", run


def main() -> None:
    import_all_modules()
    with tempfile.TemporaryDirectory() as directory:
        subprocess.run([COMMAND, "init", directory], check=True, stdout=subprocess.DEVNULL)
        command = [str(COMMAND), "serve", "--port", "0", "--config", "mtrouter.yaml"]
        # The hub client's own cache is shared, so the model is downloaded once.
        environment = {**os.environ, "MTROUTER_CACHE": str(Path(directory, "cache"))}
        log_file = Path(directory, "server.log")
        with (
            log_file.open("wb") as log,
            subprocess.Popen(command, cwd=directory, env=environment, stderr=log) as server,
        ):
            try:
                check_server(wait_for_port(server, log_file))
            finally:
                server.terminate()
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "onnxruntime", "tokenizers"))
    print(f"The encoder answers on Python {sys.version.split()[0]} with {versions}.")


if __name__ == "__main__":
    main()
