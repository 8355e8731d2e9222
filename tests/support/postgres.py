"""A PostgreSQL server in a temporary directory."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager

from support.programs import require_program


@contextmanager
def start_postgresql():
    """Yield the database URL."""
    pg_ctl = require_program("pg_ctl")
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory() as directory, socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
        probe.close()
        if user:
            shutil.chown(directory, user)

        def run_pg_ctl(*arguments):
            subprocess.run([pg_ctl, "-s", "-D", f"{directory}/db", *arguments], user=user, cwd=directory, check=True)

        run_pg_ctl("init", "-o", "-U mtrouter -A trust -E UTF8 --no-sync --no-locale")
        run_pg_ctl("start", "-l", f"{directory}/log", "-o", f"-p {port} -k {directory} -h 127.0.0.1")
        try:
            yield f"postgresql://mtrouter@127.0.0.1:{port}/postgres"
        finally:
            run_pg_ctl("stop", "-m", "immediate")
