"""Describes the hardware and the software versions of the benchmark machine."""

import platform
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

from ..edge.config.schema import ResolvedSettings
from ..edge.inference.manager import ModelManager
from ..edge.ops.diagnostics import get_machine_info
from ..models.encoder import REPOSITORY, REVISION
from .baselines import BASELINES


def get_system_info(
    model_manager: ModelManager, settings: ResolvedSettings, baseline_names: Iterable[str]
) -> dict[str, str]:
    baseline_packages = [package for name in baseline_names for package in BASELINES[name].packages]
    return {
        "processor": _get_processor_name(),
        "memory": f"{psutil.virtual_memory().total / 2**30:.0f} GiB",
        "device": f"{model_manager.device} ({model_manager.device_reason})",
        "encoder": Path(settings.model).name if settings.model else f"{REPOSITORY} at {REVISION[:12]}",
        **get_machine_info("fastapi", "uvicorn", *baseline_packages),
    }


def _get_processor_name() -> str:
    with suppress(OSError):
        if match := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE):
            return match[1]
    return platform.processor() or platform.machine()
