"""Fits a baseline in a subprocess, and starts servers for it."""

import json
import os
import sys
from contextlib import AbstractContextManager
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

from ...router.catalog.model import Catalog
from ...router.errors import RouterError
from ..processes import ServerProcess, run_server, time_command
from ..training_examples import Examples
from . import BASELINES, BaselineConfig

BASE_FIT_TIMEOUT_SECONDS = 1800.0
TIMEOUT_SECONDS_PER_STEP = 10.0


def build_baseline_config(
    catalog: Catalog, examples: Examples, cache_directory: Path, device: str, fine_tuning_steps: int
) -> BaselineConfig:
    texts, labels = map(list, zip(*examples, strict=True))
    keywords = {name: tool.keywords for name, tool in catalog.tools.items()}
    # No baseline supports MUSA.
    baseline_device = "cuda" if device == "cuda" else "cpu"
    return BaselineConfig(texts, labels, keywords, baseline_device, fine_tuning_steps, str(cache_directory))


class BaselineProcess:
    """The constructor fits the baseline, and raises RouterError if that fails."""

    def __init__(self, name: str, config: BaselineConfig, parent_directory: Path) -> None:
        for package in BASELINES[name].packages:
            if find_spec(package.replace("-", "_")) is None:
                raise RouterError(f"{package} is not installed. It comes with: pip install 'mtrouter[peers]'")
        directory = parent_directory / name
        directory.mkdir()
        (directory / "config.json").write_text(json.dumps(asdict(config)))
        self._command = [sys.executable, "-m", str(__package__), name, str(directory)]
        # Baselines use their default BLAS thread count, not mtrouter's limit.
        self._environment = {key: value for key, value in os.environ.items() if key != "OPENBLAS_NUM_THREADS"}
        # In a checkout, the `kernels` directory would shadow the `kernels` package that transformers imports.
        self._environment["PYTHONSAFEPATH"] = "1"
        timeout_seconds = BASE_FIT_TIMEOUT_SECONDS + TIMEOUT_SECONDS_PER_STEP * config.fine_tuning_steps
        self.fit_seconds = time_command(self._command, timeout_seconds, self._environment)
        self.setup_description = (directory / "setup.txt").read_text("utf-8")

    def serve(self) -> AbstractContextManager[ServerProcess]:
        return run_server(self._command, self._environment)
