"""Runs servers and commands as subprocesses."""

import shutil
import socket
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from typing import IO

import psutil

from ..router.errors import RouterError

STARTUP_TIMEOUT_SECONDS = 600.0
SHUTDOWN_TIMEOUT_SECONDS = 20.0


@dataclass
class ServerProcess:
    process: psutil.Process
    port: int
    startup_seconds: float

    @property
    def memory_mb(self) -> float:
        """Resident memory, including child processes such as the GPU worker."""
        total_bytes = self.process.memory_info().rss
        for child in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total_bytes += child.memory_info().rss
        return float(total_bytes) / 1e6


def build_mtrouter_command(*arguments: object) -> list[str]:
    if not (executable := shutil.which("mtrouter", path=sysconfig.get_path("scripts")) or shutil.which("mtrouter")):
        raise RouterError("the `mtrouter` executable was not found. Install the package with pip.")
    return [executable, *map(str, arguments)]


@contextmanager
def run_server(command: Sequence[str], environment: Mapping[str, str] | None = None) -> Iterator[ServerProcess]:
    """Starts `command` with a free `--port`, and waits until /ready returns 200."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    start_time = time.perf_counter()
    with _run_process([*command, "--port", str(port)], environment) as (process, output):
        while not _is_ready(port):
            if process.poll() is not None:
                raise RouterError(f"the server exited during startup: {_read_last_line(output)}")
            if time.perf_counter() - start_time > STARTUP_TIMEOUT_SECONDS:
                raise RouterError(f"the server was not ready within {STARTUP_TIMEOUT_SECONDS:g} s")
            time.sleep(0.03)
        yield ServerProcess(psutil.Process(process.pid), port, time.perf_counter() - start_time)


def time_command(command: Sequence[str], timeout_seconds: float, environment: Mapping[str, str] | None = None) -> float:
    """Returns the duration in seconds. If `command` fails, raises RouterError with the last line of its output."""
    start_time = time.perf_counter()
    with _run_process(command, environment) as (process, output):
        # Popen.wait polls at intervals of up to 50 ms when it has a timeout, which is too coarse for timing.
        while process.poll() is None:
            if time.perf_counter() - start_time > timeout_seconds:
                raise RouterError(f"it did not end within {timeout_seconds:g} s")
            time.sleep(0.005)
        if process.returncode:
            raise RouterError(_read_last_line(output) or f"it ended with status {process.returncode}")
        return time.perf_counter() - start_time


@contextmanager
def _run_process(
    command: Sequence[str], environment: Mapping[str, str] | None
) -> Iterator[tuple["subprocess.Popen[bytes]", IO[bytes]]]:
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment) as process,
    ):
        try:
            yield process, output
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(SHUTDOWN_TIMEOUT_SECONDS)
            process.kill()


def _read_last_line(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read().decode(errors="replace").strip().rpartition("\n")[2][:300]


def _is_ready(port: int) -> bool:
    with closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection, suppress(OSError, HTTPException):
        connection.request("GET", "/ready")
        return connection.getresponse().status == 200
    return False
