"""Collects the wheels of mtrouter and its dependencies for a target Linux platform."""

import platform
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from email import message_from_bytes
from importlib import import_module, metadata
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from wheel.wheelfile import WheelFile

from ...router.errors import RouterError

NEWEST_GLIBC = 31  # glibc 2.31, as in Ubuntu 20.04
MAX_DOWNLOAD_ROUNDS = 6


@dataclass(frozen=True)
class TargetPlatform:
    machine: str
    python: str

    @classmethod
    def from_options(cls, machine: str | None, python: str | None) -> "TargetPlatform":
        python = python or "{}.{}".format(*sys.version_info)
        if not re.fullmatch(r"3\.1[0-4]", python):
            raise RouterError(f"--python must be between 3.10 and 3.14, but is {python}.")
        return cls(machine or ("aarch64" if platform.machine() in ("aarch64", "arm64") else "x86_64"), python)

    def requires(self, requirement: Requirement, extras: Iterable[str]) -> bool:
        environment = {"python_version": self.python, "python_full_version": f"{self.python}.0", "os_name": "posix"}
        environment |= {"platform_machine": self.machine, "sys_platform": "linux", "platform_system": "Linux"}
        marker = requirement.marker
        return not marker or any(marker.evaluate(environment | {"extra": extra}) for extra in ("", *extras))


def collect_wheels(target: TargetPlatform, output_directory: Path) -> None:
    output_directory.mkdir()
    requirements = [str(_build_mtrouter_wheel(output_directory)), "pip"]
    # The vendor's torch is built against numpy 1.26, which has no wheel after Python 3.12.
    if target.python <= "3.12":
        requirements.append("numpy<2")
    # pip evaluates environment markers for the running interpreter, so it misses target-only dependencies.
    for _ in range(MAX_DOWNLOAD_ROUNDS):
        _download_wheels(target, requirements, output_directory)
        if not (missing := _find_missing_requirements(target, output_directory)):
            return
        requirements += missing
    raise RouterError(f"wheels are still missing after {MAX_DOWNLOAD_ROUNDS} download rounds: {', '.join(missing)}")


def _build_mtrouter_wheel(output_directory: Path) -> Path:
    """Builds the wheel from the installed files, because a source checkout may not exist."""
    distribution = metadata.distribution("mtrouter")
    name = f"mtrouter-{distribution.version}"
    file = output_directory / f"{name}-py3-none-any.whl"
    packages = [
        import_module(f"mtrouter{suffix}") for suffix in ("", ".bench", ".edge", ".kernels", ".models", ".router")
    ]
    sources = {
        Path(*package.__name__.split("."), path.relative_to(package.__path__[0])): path
        for package in packages
        for path in Path(package.__path__[0]).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with WheelFile(file, "w") as wheel:
        for member_name, path in sorted(sources.items()):
            wheel.write(path, member_name.as_posix())
        for metadata_name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
            content = distribution.read_text(metadata_name) or distribution.read_text("PKG-INFO") or ""
            wheel.writestr(f"{name}.dist-info/{metadata_name}", content)
        wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    return file


def _download_wheels(target: TargetPlatform, requirements: list[str], output_directory: Path) -> None:
    tags = [*(f"manylinux_2_{glibc}" for glibc in range(NEWEST_GLIBC, 16, -1)), "manylinux2014"]
    command = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--quiet",
        "--only-binary=:all:",
        "--dest",
        str(output_directory),
    ]
    command += [
        "--python-version",
        target.python,
        *(f"--platform={tag}_{target.machine}" for tag in tags),
        *requirements,
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        cause = " ".join([line for line in result.stderr.splitlines() if not line.startswith("WARNING")][-4:])
        raise RouterError(f"pip found no wheels for {target.machine} and Python {target.python}. {cause[-600:]}")


def _find_missing_requirements(target: TargetPlatform, output_directory: Path) -> list[str]:
    wheels = [(*parse_wheel_filename(file.name)[:2], file) for file in output_directory.glob("*.whl")]
    pending = [Requirement("mtrouter")]
    visited = set()
    missing = []
    while pending:
        requirement = pending.pop()
        requirement.marker = None
        if str(requirement) in visited:
            continue
        visited.add(str(requirement))
        matching_files = [
            file
            for name, version, file in wheels
            if name == canonicalize_name(requirement.name) and requirement.specifier.contains(version, prereleases=True)
        ]
        if matching_files:
            dependencies = _read_requirements(matching_files[0])
            pending += [dependency for dependency in dependencies if target.requires(dependency, requirement.extras)]
        else:
            missing.append(str(requirement))
    return missing


def _read_requirements(file: Path) -> list[Requirement]:
    with ZipFile(file) as wheel:
        name = next(name for name in wheel.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        return list(map(Requirement, message_from_bytes(wheel.read(name)).get_all("Requires-Dist", [])))
