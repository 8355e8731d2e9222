"""The prepared encoder and fitted routers, cached per user by content. Deleting the cache loses nothing."""

import hashlib
import json
import logging
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from ... import kernels, models, router
from ...kernels.child_process import start_python_module
from ...kernels.network import Network
from ...models.encoder import FORMAT, MANIFEST, REPOSITORY, REVISION
from ...models.tuning import Tuning
from ...router.catalog.model import Catalog, TuningFile
from ...router.errors import ModelError
from ...router.fitted import Fitted
from ..config.schema import HUB_NAME_PATTERN
from ..core.hashing import compute_digest
from ..core.paths import get_cache_directory
from ..core.permissions import describe_foreign_access
from .hub import HUB_UNREACHABLE_EXIT_STATUS, HubUnreachableError, build_hub_variables
from .integrity import CHECKSUMS_SUFFIX, find_damaged_file, find_unloadable_file

KEPT_ROUTERS = 12
log = logging.getLogger("mtrouter")


def prepared_encoder(model: str | None) -> Path:
    """The encoder's folder. `model` is a folder, prepared or not, or a name on the hub. None is the base encoder."""
    source: Path | str = model or REPOSITORY
    identity: object = source, REVISION
    if model and Path(model).is_dir():
        source = Path(model).resolve()
        if (source / MANIFEST).is_file() or (source / "words.npy").is_file():
            _validate_prepared_encoder(source)
            return source
        files = sorted([*source.iterdir(), *source.glob("1_Pooling/*")])
        identity = [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    elif model and not HUB_NAME_PATTERN.fullmatch(model):
        raise ModelError(f"{model} is no folder, and no name on the hub. Write one as owner/name.")
    target = get_cache_directory() / f"encoder-{compute_digest(FORMAT, identity)}"
    if not _is_usable(target):
        log.info("Preparing the encoder %s. This happens once.", source)
        try:
            _build(f"prepare the encoder {source}", "prepare", target, source)
        except HubUnreachableError as error:
            raise HubUnreachableError(f"could not fetch the encoder {source}: {error}") from None
    return target


def _validate_prepared_encoder(directory: Path) -> None:
    with suppress(OSError, ValueError, TypeError, KeyError):  # a damaged manifest is reported below
        if json.loads((directory / MANIFEST).read_bytes())["format"] != FORMAT:
            raise ModelError(f"{directory} was prepared by another version of mtrouter. Name the original model.")
    if damaged_file := find_unloadable_file(directory):
        raise ModelError(f"{damaged_file} is missing or damaged. Copy the encoder again, or reinstall the bundle.")


def tuned_encoder(base: Path, tuning: TuningFile | None) -> Path:
    """The folder of the encoder that a catalogue is fitted on. A tuning of some other encoder is no use to it."""
    if tuning is None:
        return base
    target = get_cache_directory() / f"encoder-{compute_digest((base / MANIFEST).read_bytes(), tuning)}"
    if not _is_usable(target):
        try:
            fingerprint = Tuning.load(tuning.path).base
        except ValueError as error:
            raise ModelError(f"cannot use {tuning.path} ({error}). Delete it, or run `mtrouter train`.") from None
        if fingerprint != Network.load(base).fingerprint:
            log.info("%s is for another encoder, and is not used. `mtrouter train` tunes this one.", tuning.path)
            return base
        _build("apply the tuning", "tune", target, base, tuning.path)
    return target


def fitted_file(catalog: Catalog, encoder_folder: Path | None, shelf: str) -> Path:
    catalog = catalog.for_deciding()
    key = compute_digest(
        catalog, encoder_folder and (encoder_folder / MANIFEST).read_bytes(), _code_digest(), np.__version__
    )
    return get_cache_directory() / f"{shelf}-{key}.pickle"


def fitted_router(catalog: Catalog, encoder_folder: Path | None, shelf: str) -> Fitted:
    """Each shelf keeps its own latest routers, so that clients' tools cannot push the site's out."""
    catalog, target = catalog.for_deciding(), fitted_file(catalog, encoder_folder, shelf)
    if _is_usable(target):
        try:
            return _load(target)
        except Exception as error:  # unpickling can raise any type, for example after a library upgrade
            log.warning("Cannot load the cached %s (%s). Rebuilding it.", target, error)
            target.unlink(missing_ok=True)
    log.info("Fitting the router to %d tools. This happens once for each catalogue.", len(catalog.tools))
    _build("fit the router", "fit", target, catalog, encoder_folder)
    with suppress(OSError):  # another process may be pruning too
        for old in sorted(target.parent.glob(f"{shelf}-*.pickle"), key=lambda file: -file.stat().st_mtime)[
            KEPT_ROUTERS:
        ]:
            old.unlink()
            for suffix in (".lock", CHECKSUMS_SUFFIX):
                old.with_suffix(suffix).unlink(missing_ok=True)
    return _load(target)


def _is_usable(entry: Path) -> bool:
    if not entry.exists():
        return False
    if damaged_file := find_damaged_file(entry):
        log.warning("The cached %s is missing or damaged. Rebuilding it.", damaged_file)
    return damaged_file is None


def _load(target: Path) -> Fitted:
    with target.open("rb") as file:
        # Checked on the open descriptor: the path can be redirected through a writable ancestor directory.
        if access := describe_foreign_access(os.fstat(file.fileno())):
            raise ModelError(f"cannot trust {target}: {access}")
        fitted: Fitted = pickle.load(file)
    with suppress(OSError):  # a read-only cache still serves
        target.touch()
    return fitted


def _build(purpose: str, *job: object) -> None:
    # Fitting spreads its own work over the cores, so BLAS keeps to one thread.
    variables = {"OPENBLAS_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8", **build_hub_variables()}
    if not (sys.stderr and sys.stderr.isatty()):  # show the hub's progress bar in logs too
        variables |= {"TQDM_POSITION": "-1", "TQDM_MININTERVAL": "5"}
    with start_python_module(
        f"{__package__}.build_worker", variables=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdin and child.stdout
        pickle.dump(job, child.stdin)
        child.stdin.flush()
        cause = " ".join(child.stdout.read().decode().split())
        if exit_status := child.wait():
            cause = cause or f"its process ended with status {exit_status}"
            if exit_status == HUB_UNREACHABLE_EXIT_STATUS:
                raise HubUnreachableError(f"the hub cannot be reached ({cause})")
            raise ModelError(f"could not {purpose} ({cause})")


@cache
def _code_digest() -> str:
    folders = [Path(package.__path__[0]) for package in (kernels, models, router)]
    files = sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".yaml"))
    return compute_digest([hashlib.sha256(file.read_bytes()).digest() for file in files])
