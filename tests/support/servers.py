"""Start `mtrouter serve` as a child process."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

COMMAND = Path(sys.executable).with_name("mtrouter")
START_TIMEOUT_SECONDS = 400


@contextmanager
def start_server(log_directory, /, *arguments, wait=True, **environment):
    """Yield an HTTP client that has the server's `process` and `log` file. With `wait`, the server is ready."""
    log = Path(tempfile.mkdtemp(dir=log_directory), "log")
    command = [COMMAND, "serve", "--port", "0", *map(str, arguments)]
    marker = "Ready" if wait else "Listening"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stderr=output, env={**os.environ, **environment}) as process,
    ):
        try:
            deadline = time.monotonic() + START_TIMEOUT_SECONDS
            while marker not in (log_text := log.read_text("utf-8", "replace")):
                assert process.poll() is None, f"the server exited before it logged {marker!r}:\n{log_text}"
                assert time.monotonic() < deadline, f"timed out waiting for {marker!r} in the log:\n{log_text}"
                time.sleep(0.05)
            base_url = re.search(r"Listening on (\S+)", log_text)[1]
            with httpx.Client(base_url=base_url, trust_env=False, timeout=60) as client:
                client.process = process
                client.log = log
                yield client
        finally:
            process.terminate()
