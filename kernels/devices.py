"""The choice of device, and the way back to the CPU."""

import logging
import shutil
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from threading import Lock

from .cpu import CpuLayers
from .gpu import DeviceError, GpuLayers
from .network import Hidden

GPUS = ("musa", "cuda")
log = logging.getLogger("mtrouter")


def absence(device: str) -> str | None:
    """Why this GPU is not worth a probe. Finding out imports nothing."""
    if device == "musa" and find_spec("torch_musa") is None:
        return "torch_musa is not installed"
    if device == "cuda" and not (Path("/proc/driver/nvidia").exists() or shutil.which("nvidia-smi")):
        return "there is no NVIDIA driver"
    return None if find_spec("torch") else "torch is not installed"


class Devices:
    """Runs the layers on the best device that works."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._leaving = folder.absolute(), Lock()
        self.cpu = CpuLayers(folder)
        self.gpu: GpuLayers | None = None
        self.reasons: dict[str, str] = {}  # why each better device is not in use
        self.on_failure: Callable[[str, str], object] = lambda device, cause: None

    @property
    def name(self) -> str:
        return gpu.device if (gpu := self.gpu) else "cpu"

    def choose(self, wanted: str, samples: Sequence[Hidden]) -> None:
        """Raises DeviceError if a GPU that is named outright does not work."""
        for device in GPUS if wanted == "auto" else [wanted] * (wanted in GPUS):
            cause = absence(device)
            try:
                if cause is None:
                    self.gpu = self.proven(device, samples)
                    return
                self.reasons[device] = cause
            except DeviceError as error:
                cause = str(error)
                if wanted == "auto":
                    self._give_up(device, cause)
            if wanted != "auto":
                raise DeviceError(cause)

    def proven(self, device: str, samples: Sequence[Hidden]) -> GpuLayers:
        gpu = GpuLayers(device, self._folder)
        gpu.prove(samples)
        return gpu

    def run(self, stage: int, hidden: Hidden, *, alone: bool) -> Hidden:
        """From and to [tokens, width]."""
        if gpu := self.gpu:
            try:
                return gpu(stage, hidden)
            except DeviceError as error:
                self._leave(error)
        output: Hidden = self.cpu(stage, hidden[None], alone=alone)[0]
        return output

    def sensors(self) -> dict[str, float]:
        try:
            return gpu.sensors() if (gpu := self.gpu) else {}
        except DeviceError as error:
            self._leave(error)
            return {}

    def _leave(self, error: DeviceError) -> None:
        with self._leaving:
            if gpu := self.gpu:
                self._give_up(gpu.device, str(error))
                self.gpu = None

    def _give_up(self, device: str, cause: str) -> None:
        self.reasons[device] = cause
        log.warning("Not using %s: %s. `mtrouter doctor` names the remedy.", device, cause)
        self.on_failure(device, cause)
