"""Terminate the processes of a script: on a timeout, and when the server that started them exits or crashes."""

import asyncio
import logging
import os
import signal
import subprocess
import sys
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

# The environment variable that holds the job id in a script and in all its descendants.
JOB_ID_VARIABLE = "MTROUTER_STEP"
# Each input line lists the process groups that are running. EOF arrives when the server exits, even by a crash.
_WATCHDOG_SCRIPT = 'while read -r line; do pgids=$line; done; for pgid in $pgids; do kill -s KILL -- "-$pgid"; done'
_kill_executor = ThreadPoolExecutor(4, "kill")
log = logging.getLogger("mtrouter.tools")


class ProcessWatchdog:
    """A shell process that outlives the server and kills the scripts that were still running. POSIX only."""

    def __init__(self) -> None:
        self._process_groups: set[int] = set()
        self._shell: subprocess.Popen[bytes] | None = None

    @contextmanager
    def track_group(self, process_group: int) -> Iterator[None]:
        self._process_groups.add(process_group)
        self._send_process_groups()
        try:
            yield
        finally:
            self._process_groups.discard(process_group)
            self._send_process_groups()

    def _send_process_groups(self) -> None:
        if sys.platform == "win32":
            return
        try:
            if self._shell is None or self._shell.poll() is not None:
                self._shell = subprocess.Popen(
                    ["/bin/sh", "-c", _WATCHDOG_SCRIPT],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    cwd="/",
                    env={},
                    start_new_session=True,
                )
            assert self._shell.stdin
            self._shell.stdin.write(f"{' '.join(map(str, self._process_groups))}\n".encode())
        except OSError as error:
            log.warning("the script watchdog is not running (%s): a script may outlive a crash", error.strerror)


async def kill_job_processes(job_ids: Collection[str], root_pid: int | None = None) -> None:
    """Kill every process of the jobs, and the descendants and process group of `root_pid`."""
    await asyncio.shield(asyncio.wrap_future(_kill_executor.submit(_kill_processes, job_ids, root_pid)))


def _kill_processes(job_ids: Collection[str], root_pid: int | None) -> None:
    import psutil

    process_tree = []
    if root_pid is not None:
        with suppress(psutil.Error):
            root = psutil.Process(root_pid)
            process_tree = [root, *root.children(recursive=True)]
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(root_pid, signal.SIGKILL)
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            # A daemon leaves both the tree and the group, but keeps its environment.
            if process in process_tree or process.environ().get(JOB_ID_VARIABLE) in job_ids:
                process.kill()
