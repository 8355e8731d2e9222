"""Programs that some tests need and pip cannot install."""

import os
import shutil
from pathlib import Path

import pytest

# For each program: the names of its executable, its Debian package, and its Homebrew package if there is one.
PROGRAMS = {
    "chromium": (("chromium", "chromium-browser", "google-chrome"), "chromium", "--cask chromium"),
    "git": (("git",), "git", "git"),
    "node": (("node",), "nodejs", "node"),
    "pg_ctl": (("pg_ctl",), "postgresql", "postgresql"),
    "unshare": (("unshare",), "util-linux", None),
}


def require_program(name):
    """Return the program's path. If it is missing, skip the test with the install command, or fail it in CI."""
    executables, debian_package, homebrew_package = PROGRAMS[name]
    # Debian keeps PostgreSQL's server programs off PATH.
    directories = [*os.get_exec_path(), *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    for executable in executables:
        if path := shutil.which(executable, path=os.pathsep.join(directories)):
            return path
    message = f"{name} is not installed. Run `sudo apt-get install {debian_package}`"
    if homebrew_package:
        message += f" or `brew install {homebrew_package}`"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)
