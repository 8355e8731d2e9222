"""Install this bundle: python3 install.py [FOLDER]. It needs no network, and nothing but Python.

Installing over an earlier one keeps its data, and every file of the site that has been edited on the box.
"""

import argparse
import hashlib
import json
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path
from typing import Any

MANIFEST = "manifest.json"


def compute_checksum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def verify_bundle(bundle: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((bundle / MANIFEST).read_bytes())
        for name, expected in manifest["files"].items():
            if compute_checksum(bundle / name) != expected:
                raise ValueError(f"{name} does not match its checksum")
        target_platform = manifest["machine"], manifest["python"]
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"error: the bundle is damaged ({error}). Copy it again. Nothing was changed.")
    local_platform = platform.machine(), "{}.{}".format(*sys.version_info)
    if local_platform != target_platform:
        message = "error: the bundle is for {} and Python {}, and this is {} with Python {}."
        sys.exit(message.format(*target_platform, *local_platform))
    return manifest


def build_release(bundle: Path, manifest: dict[str, Any], release: Path) -> None:
    # The vendor's torch is installed system-wide. The venv imports it from there, and pip never replaces it.
    venv.create(release / "venv", system_site_packages=find_spec("torch") is not None, symlinks=True)
    wheels = [bundle / name for name in manifest["files"] if name.startswith("wheels/")]
    pip_wheel = next(file for file in wheels if file.name.startswith("pip-"))
    mtrouter_wheel = next(file for file in wheels if file.name.startswith("mtrouter-"))
    # Some systems have no pip, so it runs directly from its wheel.
    command: list[str | Path] = [release / "venv/bin/python", pip_wheel / "pip", "--isolated", "install", "--quiet"]
    options = ["--no-index", "--ignore-installed", "--no-warn-conflicts", "--no-cache-dir", "--no-compile"]
    environment = {**os.environ, "PIP_CONFIG_FILE": os.devnull}
    command += [*options, "--find-links", bundle / "wheels", mtrouter_wheel, pip_wheel]
    subprocess.run(command, check=True, env=environment)
    shutil.copytree(bundle / "model", release / "model")
    shutil.copy(bundle / MANIFEST, release)


def build_environment(
    manifest: dict[str, Any], release: Path, site_parent: Path, install_directory: Path
) -> dict[str, str]:
    paths = {
        "MTROUTER_MODEL": release / "model",
        "MTROUTER_CACHE": install_directory / "cache",
        "MTROUTER_DATA_DIR": install_directory / "data",
    }
    paths |= {name: site_parent / relative_path for name, relative_path in manifest["variables"].items()}
    return {name: str(path) for name, path in paths.items()}


def update_site(
    bundle: Path, manifest: dict[str, Any], previous_manifest: dict[str, Any], install_directory: Path
) -> None:
    for name, new_checksum in manifest["files"].items():
        if not name.startswith("site/"):
            continue
        file = install_directory / name
        previous_checksum = previous_manifest.get("files", {}).get(name)
        if file.exists() and new_checksum in (previous_checksum, compute_checksum(file)):
            continue
        if file.exists() and compute_checksum(file) != previous_checksum:
            print(f"Keeping {file}, which was modified locally. The bundle's version is saved as {file.name}.new.")
            file = file.with_name(f"{file.name}.new")
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(bundle / name, file)


def install_bundle(bundle: Path, install_directory: Path) -> None:
    manifest = verify_bundle(bundle)
    current = install_directory / "current"
    command = install_directory / "bin" / "mtrouter"
    previous_manifest = json.loads((current / MANIFEST).read_bytes()) if current.exists() else {}
    install_directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    for subdirectory in ("releases", "bin"):
        (install_directory / subdirectory).mkdir(exist_ok=True)
    release = Path(tempfile.mkdtemp(prefix="", dir=install_directory / "releases"))
    try:
        print("Installing the wheels.", flush=True)
        build_release(bundle, manifest, release)
        test_environment = {**os.environ, **build_environment(manifest, release, bundle, install_directory)}
        subprocess.run(
            [release / "venv/bin/mtrouter", "route", "hello"],
            env=test_environment,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        shutil.rmtree(release)
        sys.exit(f"error: the new release failed to install or run ({error}). The previous installation is unchanged.")
    update_site(bundle, manifest, previous_manifest, install_directory)
    # If the bundle has no site files, the installed settings and catalog stay in use.
    manifest["variables"] = manifest["variables"] or previous_manifest.get("variables", {})
    (release / MANIFEST).write_text(json.dumps(manifest))
    environment = build_environment(manifest, release, install_directory, install_directory)
    exports = [f"export {name}={shlex.quote(path)}" for name, path in environment.items()]
    exec_line = f'exec {shlex.quote(str(release / "venv/bin/mtrouter"))} "$@"\n'
    (release / "mtrouter").write_text("\n".join(["#!/bin/sh", *exports, exec_line]), "utf-8")
    (release / "mtrouter").chmod(0o755)
    retained_releases = {release, current.resolve()}  # a server may still be running from the previous release
    (release / "link").symlink_to(release)
    (release / "link").replace(current)
    if not command.is_symlink():
        command.symlink_to(current / "mtrouter")
    for old_release in set((install_directory / "releases").iterdir()) - retained_releases:
        shutil.rmtree(old_release)
    unit = (bundle / "mtrouter.service").read_text().replace("/opt/mtrouter", str(install_directory))
    (install_directory / "mtrouter.service").write_text(unit, "utf-8")
    print(f"Installed. Start or restart the server with: {command} serve")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "directory",
        metavar="folder",
        nargs="?",
        type=Path,
        default=Path.home() / "mtrouter",
        help="default: ~/mtrouter",
    )
    try:
        install_bundle(Path(__file__).resolve().parent, parser.parse_args().directory.resolve())
    except OSError as error:
        sys.exit(f"error: {error}")
