"""Checks and maintenance of SQLite files."""

import errno
import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from ...router.errors import RouterError

MINIMUM_VERSION = (3, 35)  # for RETURNING
RESTORE_REMEDY = (
    "Stop the server and run `mtrouter restore BACKUP`. Without a backup, move the file and its -wal and -shm files "
    "elsewhere to start with an empty database"
)
_COMPANION_SUFFIXES = ("-wal", "-shm", "-journal")
_CHECK_TIMEOUT_SECONDS = 30
log = logging.getLogger("mtrouter.store")


class UnsupportedSqliteError(RouterError):
    """The SQLite library that Python uses is too old."""


def check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < MINIMUM_VERSION:
        raise UnsupportedSqliteError(
            f"this Python uses SQLite {sqlite3.sqlite_version}, and mtrouter needs {MINIMUM_VERSION[0]}."
            f"{MINIMUM_VERSION[1]} or later. Use a Python with a newer SQLite, add a newer libsqlite3 to "
            "LD_LIBRARY_PATH, or set `database` to a PostgreSQL."
        )


def is_corruption_error(error: BaseException) -> bool:
    """The driver raises DatabaseError itself, not a subclass, only for SQLITE_CORRUPT and SQLITE_NOTADB."""
    error = getattr(error, "orig", error)
    if isinstance(error, sqlite3.OperationalError):
        return str(error).startswith(("unsupported file format", "Could not decode to UTF-8"))
    return type(error) is sqlite3.DatabaseError or isinstance(error, UnicodeDecodeError)


def describe_error(error: BaseException) -> str:
    """Return a one-line description of `error`, without the SQL statement."""
    return str(getattr(error, "strerror", None) or getattr(error, "orig", error)).partition("\n")[0]


def suggest_remedy(error: BaseException, directory: Path, alternative: str = "--data-dir") -> str:
    """Return the remedy for a failure to open or write a SQLite file in `directory`."""
    if is_corruption_error(error):
        return RESTORE_REMEDY
    code = getattr(error, "errno", None)
    message = describe_error(error)
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or message in ("database or disk is full", "disk I/O error"):
        return f"Check that the disk of {directory} works and has free space"
    if message == "database is locked":
        return "Stop the other program that holds a lock on it"
    return f"Make {directory} and its files writable by this user, or choose another {alternative}"


def find_corruption(file: Path) -> str | None:
    """Check every page and index. Return the first error, or None if `file` is intact or cannot be opened."""
    if not file.is_file():
        return None
    try:
        with closing(sqlite3.connect(file, timeout=_CHECK_TIMEOUT_SECONDS)) as connection:
            result = str(connection.execute("PRAGMA integrity_check(1)").fetchone()[0])
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return str(error) if is_corruption_error(error) else None
    return None if result == "ok" else result.splitlines()[-1]


def discard_if_corrupt(file: Path) -> None:
    """Delete `file` if it is corrupt. Use this only for a database whose content can be recreated."""
    if corruption := find_corruption(file):
        log.warning("%s is damaged (%s). Recreating it.", file, corruption)
        for suffix in (*_COMPANION_SUFFIXES, ""):
            Path(f"{file}{suffix}").unlink(missing_ok=True)


def move_database(source: Path, target: Path) -> None:
    """The write-ahead log moves first: SQLite would apply a stale one to the next file named `source`."""
    for suffix in (*_COMPANION_SUFFIXES, ""):
        if (file := Path(f"{source}{suffix}")).exists():
            file.rename(f"{target}{suffix}")
    if os.name == "posix":  # make the rename durable
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:  # some network file systems cannot sync a directory
            log.debug("cannot sync %s: %s", target.parent, error)
        finally:
            os.close(descriptor)


def truncate_wal(file: Path) -> bool:
    """Remove old page images from the write-ahead log. False if another connection uses it: this never waits."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error:
        return False
