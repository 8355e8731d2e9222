"""Temporary directories that a later process removes if their owner was killed."""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from .permissions import is_owned_by_current_user

_PREFIX = ".mtrouter-scratch-"


@contextmanager
def create_scratch_directory(parent: Path | None = None) -> Iterator[Path]:
    """`parent` defaults to the system's temporary directory. A lock file beside the directory marks it as in use."""
    parent = (parent or Path(tempfile.gettempdir())).absolute()
    parent.stat()  # FileLock would create a missing parent
    remove_abandoned_directories(parent)
    directory = parent / f"{_PREFIX}{uuid.uuid4().hex}"
    with _lock_then_remove(directory):
        directory.mkdir(0o700)
        yield directory


def remove_abandoned_directories(parent: Path | None = None) -> None:
    for directory in (parent or Path(tempfile.gettempdir())).glob(f"{_PREFIX}{'?' * 32}"):
        with suppress(OSError):  # includes the Timeout for a directory that is in use
            if is_owned_by_current_user(directory.lstat()):
                with _lock_then_remove(directory):
                    pass


@contextmanager
def _lock_then_remove(directory: Path) -> Iterator[None]:
    lock_file = directory.with_name(f"{directory.name}.lock")
    lock = FileLock(lock_file, timeout=0, thread_local=False)
    lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(directory, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            lock_file.unlink()
