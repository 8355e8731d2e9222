"""Implements `mtrouter doctor`. The report contains no secrets, request texts or records."""

import os
import platform
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel

from ...kernels.cpu import CORES
from ...kernels.devices import GPUS, absence
from ...kernels.gpu import DeviceError
from ...models.encoder import Encoder
from ...router.catalog.samples import Filler, bare_template
from ...router.errors import RouterError
from ...router.router import Router
from ..config.schema import ResolvedSettings
from ..core.redaction import mask_secrets
from ..inference.manager import ModelManager
from ..storage.database import Database
from ..tools.catalog_loader import load_site_catalog

PACKAGES = ("mtrouter", "numpy", "onnxruntime", "torch", "torch_musa", "mthreads-ml-py", "nvidia-ml-py")
DRIVER_TOOLS = {"musa": "mthreads-gmi", "cuda": "nvidia-smi"}
SAMPLE_REQUEST_COUNT = 200
MIN_AGREEMENT = 0.97
LATENCY_BUDGET_MS = 120
MIN_FREE_BYTES = 500 * 2**20


class DiagnosticCheck(BaseModel):
    name: str
    state: Literal["ok", "problem", "absent"]
    detail: str
    remedy: str = ""


class DiagnosticReport(BaseModel):
    machine: dict[str, str]
    drivers: dict[str, str]
    checks: list[DiagnosticCheck]

    def __str__(self) -> str:
        lines = [", ".join(f"{name} {value}" for name, value in self.machine.items())]
        for check in self.checks:
            lines.append(f"{check.state:8}{check.name}: {check.detail}")
            if check.remedy:
                lines.append(f"{'':8}remedy: {check.remedy}")
        return "\n".join(lines)


def get_machine_info(*extra_packages: str) -> dict[str, str]:
    machine = {"system": platform.platform(), "cores": str(CORES), "python": platform.python_version()}
    return machine | {name: version for name in (*PACKAGES, *extra_packages) if (version := _get_package_version(name))}


def run_diagnostics(settings: ResolvedSettings) -> DiagnosticReport:
    drivers = {device: output for device, tool in DRIVER_TOOLS.items() if (output := _run_driver_tool(tool))}
    checks = [
        check.model_copy(update={"detail": mask_secrets(check.detail, settings.secrets)})
        for check in _run_checks(settings)
    ]
    return DiagnosticReport(machine=get_machine_info(), drivers=drivers, checks=checks)


def _run_checks(settings: ResolvedSettings) -> Iterator[DiagnosticCheck]:
    yield _check_storage(settings)
    try:
        catalog = load_site_catalog(settings)
        model_manager = ModelManager(settings).start()
        router = model_manager.router(catalog)
    except RouterError as error:
        yield DiagnosticCheck(
            name="router",
            state="problem",
            detail=str(error),
            remedy="Fix this error, then run `mtrouter doctor` again.",
        )
        return
    yield DiagnosticCheck(name="catalogue", state="ok", detail=f"{len(catalog.tools)} tools")
    if model_manager.encoder is None:
        yield DiagnosticCheck(
            name="encoder", state="problem", detail=model_manager.detail, remedy="Or install from a bundle."
        )
        return
    # Catalog examples with new slot values and a suffix, so that the L1 rules do not match all of them.
    sampler = Filler(catalog, [], seed=1)
    texts = [example.text for tool in catalog.tools.values() for example in tool.examples]
    texts = sampler.random.choices(
        texts or [tool.description or name for name, tool in catalog.tools.items()], k=SAMPLE_REQUEST_COUNT
    )
    texts = [f"{sampler.fill(bare_template(text, '')).text.typed} ok" for text in texts]
    cpu_decisions = _route_texts(router, texts)
    yield _check_speed("cpu", router, model_manager.encoder, texts)
    for device in GPUS:
        yield from _check_gpu(
            device, settings, model_manager.encoder, lambda: _route_texts(router, texts), cpu_decisions
        )
        if gpu := model_manager.encoder.devices.gpu:
            yield _check_speed(device, router, model_manager.encoder, texts)
            model_manager.encoder.devices.gpu = None
            gpu.close()


def _check_storage(settings: ResolvedSettings) -> DiagnosticCheck:
    try:
        Database(settings, verify=True).close()
    except RouterError as error:
        cause, _, remedy = str(error).partition(". ")
        return DiagnosticCheck(name="store", state="problem", detail=cause, remedy=remedy)
    free_bytes = shutil.disk_usage(settings.data_dir).free
    detail = f"{free_bytes / 2**30:.1f} GB free"
    if free_bytes < MIN_FREE_BYTES:
        return DiagnosticCheck(
            name="store", state="problem", detail=detail, remedy="Free disk space, or lower retention_days."
        )
    return DiagnosticCheck(name="store", state="ok", detail=detail)


def _check_gpu(
    device: str,
    settings: ResolvedSettings,
    encoder: Encoder,
    route_samples: Callable[[], list[object]],
    cpu_decisions: list[object],
) -> Iterator[DiagnosticCheck]:
    has_card = shutil.which(DRIVER_TOOLS[device]) or (device == "musa" and any(Path("/dev").glob("mtgpu*")))
    if cause := absence(device):
        if settings.device == device or has_card:
            yield _build_failed_check(device, cause)
        else:
            yield DiagnosticCheck(name=device, state="absent", detail=cause)
        return
    if device == "musa":
        yield from _check_musa_versions()
    try:
        gpu = encoder.devices.gpu = encoder.devices.proven(device, encoder.proof)
        agreement = statistics.mean(
            gpu_decision == cpu_decision
            for gpu_decision, cpu_decision in zip(route_samples(), cpu_decisions, strict=True)
        )
        properties = gpu.facts() | {name: f"{value:g}" for name, value in gpu.sensors().items()}
    except DeviceError as error:
        encoder.devices.gpu = None
        yield _build_failed_check(device, str(error))
        return
    yield DiagnosticCheck(
        name=device, state="ok", detail=", ".join(f"{name} {value}" for name, value in properties.items())
    )
    detail = f"vectors within {gpu.worst_difference:.2%} of fp32; {agreement:.1%} of decisions are the CPU's"
    if agreement < MIN_AGREEMENT:
        yield _build_failed_check(f"{device} parity", detail)
    else:
        yield DiagnosticCheck(name=f"{device} parity", state="ok", detail=detail)


def _check_musa_versions() -> Iterator[DiagnosticCheck]:
    torch, musa, numpy = (_get_package_version(name).split(".")[:2] for name in ("torch", "torch_musa", "numpy"))
    # Before 2.5, the version numbers of torch_musa were independent of torch's.
    if musa != [""] and tuple(map(int, musa)) >= (2, 5) and musa != torch:
        yield _build_failed_check(
            "musa versions", f"torch {'.'.join(torch)} with torch_musa {'.'.join(musa)} gives an ImportError"
        )
    if musa != [""] and numpy[0] != "1":
        yield _build_failed_check("musa versions", f"numpy is {'.'.join(numpy)}")


def _check_speed(device: str, router: Router, encoder: Encoder, texts: list[str]) -> DiagnosticCheck:
    def time_encoding_ms(text: str) -> float:
        start_time = time.perf_counter()
        _ = encoder.encode(text).final
        return (time.perf_counter() - start_time) * 1000

    encoding_ms = statistics.median(map(time_encoding_ms, texts[:50]))
    latencies_ms = sorted(router.route(text).elapsed_ms for text in texts)
    with ThreadPoolExecutor(32) as executor:
        start_time = time.perf_counter()
        texts_per_second = len(list(executor.map(time_encoding_ms, texts))) / (time.perf_counter() - start_time)
    p50 = latencies_ms[len(latencies_ms) // 2]
    p99 = latencies_ms[len(latencies_ms) * 99 // 100]
    detail = (
        f"a decision p50 {p50:.1f} ms, p99 {p99:.1f} ms; "
        f"all layers {encoding_ms:.1f} ms, or {texts_per_second:.0f} a second"
    )
    if p99 > LATENCY_BUDGET_MS:
        remedy = f"p99 exceeds the {LATENCY_BUDGET_MS} ms budget. Stop other heavy processes, or try another --device."
        return DiagnosticCheck(name=f"{device} speed", state="problem", detail=detail, remedy=remedy)
    return DiagnosticCheck(name=f"{device} speed", state="ok", detail=detail)


def _route_texts(router: Router, texts: list[str]) -> list[object]:
    return [(decision.action, decision.calls) for decision in map(router.route, texts)]


def _build_failed_check(name: str, cause: str) -> DiagnosticCheck:
    remedies = yaml.safe_load(Path(__file__).with_name("remedies.yaml").read_bytes())
    remedy = next(remedy for pattern, remedy in remedies.items() if re.search(pattern, cause))
    return DiagnosticCheck(name=name, state="problem", detail=cause, remedy=remedy)


def _get_package_version(package: str) -> str:
    return next((distribution.version for distribution in metadata.distributions(name=package)), "")


def _run_driver_tool(tool: str) -> str:
    if not shutil.which(tool):
        return ""
    try:
        return os.fsdecode(subprocess.run([tool], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=20).stdout)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
