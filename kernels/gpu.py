"""The server's end of a GPU worker. Concurrent requests share a pass, and every pass is checked."""

import platform
import subprocess
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from multiprocessing import Pipe
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np

from .child_process import start_python_module
from .network import LOWER, TUNED, UPPER, Hidden, Shape

START_SECONDS = 120.0
PASS_SECONDS = 10.0
MAX_BATCH = 31  # and the canary
TOLERANCE = 0.03  # many times the rounding of fp16


class DeviceError(Exception):
    """The device cannot be used, or trusted, any longer."""


@dataclass(eq=False)
class _Job:
    stage: int
    hidden: Hidden
    output: Hidden | None = None


class GpuLayers:
    def __init__(self, device: str, folder: Path) -> None:
        self.device, self.worst_difference = device, 0.0
        self._stages = [*[TUNED] * bool(Shape.load(folder).tuned), LOWER, UPPER]
        self._turn, self._waiting = RLock(), deque[_Job]()
        self._canaries: dict[int, tuple[Hidden, Hidden]] = {}
        self._failure: str | None = None
        if platform.system() == "Windows":  # Popen has no pass_fds there
            raise DeviceError("the GPU worker does not support Windows")
        try:
            self._worker, worker_end = Pipe()
            with worker_end:
                self._process = start_python_module(
                    f"{__package__}.worker",
                    [device, str(folder.absolute()), str(worker_end.fileno())],
                    stdin=subprocess.DEVNULL,
                    stdout=2,
                    pass_fds=[worker_end.fileno()],
                )
        except OSError as error:
            raise DeviceError(f"its process could not start ({error})") from None

    def prove(self, samples: Sequence[Hidden]) -> None:
        """Compare real passes with the CPU's, in fp32. The first sample must be short: it becomes the canary."""
        self._ask("facts", seconds=START_SECONDS)
        for stage in self._stages:
            expected = self._ask("reference", stage, samples, seconds=START_SECONDS)
            self._canaries[stage] = samples[0], expected[0]
            for sample, wanted in zip(samples, expected, strict=True):
                self._check(self._ask("run", stage, [sample], seconds=START_SECONDS)[0], wanted)
            samples = samples if stage == TUNED else expected

    def __call__(self, stage: int, hidden: Hidden) -> Hidden:
        """From and to [tokens, width]. Whoever gets the turn runs all that has queued, so nobody waits for a timer."""
        self._waiting.append(job := _Job(stage, hidden))
        with self._turn:
            while job.output is None:
                self._run_waiting()
        return job.output

    def facts(self) -> dict[str, str]:
        return dict(self._ask("facts"))

    def sensors(self) -> dict[str, float]:
        return dict(self._ask("sensors"))

    def close(self, why: str = "it has been closed") -> DeviceError:
        self._failure = self._failure or why
        self._process.kill()
        self._worker.close()
        return DeviceError(self._failure)

    def _run_waiting(self) -> None:
        if self._failure:
            raise DeviceError(self._failure)
        queued = list(self._waiting)
        jobs = [job for job in queued if job.stage == queued[0].stage][:MAX_BATCH]
        # A known text rides in every pass, so a device that starts to compute wrongly is caught before it misroutes.
        canary, expected = self._canaries[jobs[0].stage]
        *outputs, sung = self._ask("run", jobs[0].stage, [*(job.hidden for job in jobs), canary])
        self._check(sung, expected)
        if not all(np.isfinite(output).all() for output in outputs):
            raise self.close("it computes wrongly: a result is not a number")
        for job, output in zip(jobs, outputs, strict=True):
            job.output = output
            self._waiting.remove(job)

    def _check(self, output: Hidden, expected: Hidden) -> None:
        difference = float(np.linalg.norm(output - expected) / np.linalg.norm(expected))
        if not difference <= TOLERANCE:
            raise self.close(f"it computes wrongly: a known result is off by {difference:.0%}")
        self.worst_difference = max(self.worst_difference, difference)

    def _ask(self, *message: object, seconds: float = PASS_SECONDS) -> Any:
        with self._turn:
            try:
                self._worker.send(message)
                if not self._worker.poll(seconds):
                    raise self.close(f"it gave no answer within {seconds:g} s")
                result, failure = self._worker.recv()
            except (EOFError, OSError):
                self._process.kill()
                raise self.close(f"its process ended with status {self._process.wait()}") from None
            if failure:
                raise self.close(failure)
            return result
