"""Start a Python child process that cannot import code from a data directory."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

# The working directory is on sys.path before Python 3.11, and in any version if PYTHONPATH has an empty entry. This
# directory is part of the installation, and none of its modules has the name of a library.
WORKING_DIRECTORY = Path(__file__).parent
# A relative path in one of these refers to the parent's working directory.
_PATH_VARIABLES = ("HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "TMPDIR")


def start_python_module(
    module: str, arguments: Sequence[str] = (), variables: Mapping[str, str] | None = None, **options: Any
) -> "subprocess.Popen[bytes]":
    """`variables` are added to the environment, and `options` go to Popen. Paths in `arguments` must be absolute."""
    environment = {**os.environ, **(variables or {})}
    for name in _PATH_VARIABLES:
        if value := environment.get(name):
            environment[name] = str(Path(value).expanduser().absolute())
    flags = ["-P"] if sys.version_info >= (3, 11) else []
    command = [sys.executable, *flags, "-m", module, *arguments]
    return subprocess.Popen(command, cwd=WORKING_DIRECTORY, env=environment, **options)
