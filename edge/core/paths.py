"""Per-user directories."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from ...router.errors import ModelError
from .permissions import describe_foreign_access


def get_cache_directory() -> Path:
    directory = Path(os.environ.get("MTROUTER_CACHE") or user_cache_path("mtrouter")).resolve()
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ModelError(
            f"cannot use {directory} ({error.strerror}). Set MTROUTER_CACHE to a folder of your own."
        ) from None
    # Fitted routers are pickles, so any user who can write here can run code in this process.
    if access := describe_foreign_access(directory.stat()):
        raise ModelError(
            f"cannot use the cache {directory}: {access}. Set MTROUTER_CACHE to a directory that only this user can "
            "write to, or delete this one."
        )
    return directory
