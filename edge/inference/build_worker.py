"""The child process that prepares the encoder and fits routers. Its memory goes back to the system when it ends.

It reads one pickled job from standard input, and prints why it failed, if it does, to standard output.
"""

import os
import pickle
import shutil
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import psutil
from filelock import FileLock

from ...router.catalog.model import Catalog
from ..core.scratch import create_scratch_directory
from .hub import HUB_UNREACHABLE_EXIT_STATUS, describe_build_error, is_hub_unreachable
from .integrity import find_damaged_file, write_checksums


def prepare_encoder(target: Path, source: Path | str) -> None:
    from ...models.prepare import prepare
    from ...models.pretrained import fetch, read_pretrained

    prepare(read_pretrained(source if isinstance(source, Path) else fetch(source)), target)


def tune_encoder(target: Path, base: Path, tuning: Path) -> None:
    from ...models.prepare import prepare_tuned
    from ...models.tuning import Tuning

    prepare_tuned(base, Tuning.load(tuning), target)


def fit_router(target: Path, catalog: Catalog, encoder_folder: Path | None) -> None:
    from ...models.encoder import Encoder
    from ...router.fitting.fit import fit

    fitted = fit(catalog, Encoder(encoder_folder) if encoder_folder else None)
    with target.open("wb") as file:
        pickle.dump(fitted, file, pickle.HIGHEST_PROTOCOL)


_BUILDERS: dict[str, Callable[..., None]] = {"prepare": prepare_encoder, "tune": tune_encoder, "fit": fit_router}


def _build_entry(job: str, target: Path, arguments: list[object]) -> None:
    """Create the cache entry `target` atomically, or replace a damaged one."""
    with FileLock(target.with_suffix(".lock")):
        if target.exists() and not find_damaged_file(target):  # another process has built it
            return
        with create_scratch_directory(target.parent) as scratch:
            _BUILDERS[job](built := scratch / target.name, *arguments)
            if target.is_dir():
                shutil.rmtree(target)
            write_checksums(built, target)
            built.replace(target)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    # Requests come first.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))
    job, target, *arguments = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.umask(os.umask(0o077) | 0o022)  # only the owner may write cache entries
    try:
        _build_entry(job, target, arguments)
    except KeyboardInterrupt:
        sys.exit(1)
    except Exception as error:  # the parent reports it, with its remedy
        print(describe_build_error(error))
        sys.exit(HUB_UNREACHABLE_EXIT_STATUS if job == "prepare" and is_hub_unreachable(error) else 1)


if __name__ == "__main__":
    main()
