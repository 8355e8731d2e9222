"""A GPU's memory, load and temperature, from its vendor's library."""

import importlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any


def read_sensors(device: str) -> dict[str, float]:
    """Those that can be read: the library may be absent, and not every card has every sensor."""
    readings = {}
    with suppress(Exception):  # each vendor's errors have a base class of their own
        for name, value in {"musa": _moore_threads, "cuda": _nvidia}[device]():
            readings[name] = float(value)
    return readings


@cache
def _started(module: str, start: str, first_card: str) -> tuple[Any, Any]:
    library = importlib.import_module(module)
    getattr(library, start)()
    return library, getattr(library, first_card)(0)


def _moore_threads() -> Iterator[tuple[str, float]]:
    library, card = _started("pymtml", "mtmlLibraryInit", "mtmlLibraryInitDeviceByIndex")
    with library.mtmlMemoryContext(card) as memory:
        yield "memory_used_bytes", library.mtmlMemoryGetUsed(memory)
        yield "memory_total_bytes", library.mtmlMemoryGetTotal(memory)
    with library.mtmlGpuContext(card) as gpu:
        yield "load_percent", library.mtmlGpuGetUtilization(gpu)
        yield "temperature_celsius", library.mtmlGpuGetTemperature(gpu)


def _nvidia() -> Iterator[tuple[str, float]]:
    library, card = _started("pynvml", "nvmlInit", "nvmlDeviceGetHandleByIndex")
    memory = library.nvmlDeviceGetMemoryInfo(card)
    yield "memory_used_bytes", memory.used
    yield "memory_total_bytes", memory.total
    yield "load_percent", library.nvmlDeviceGetUtilizationRates(card).gpu
    yield "temperature_celsius", library.nvmlDeviceGetTemperature(card, library.NVML_TEMPERATURE_GPU)
