"""File access for the built-in tools, with a deny list that covers mtrouter's settings, keys and database."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ...config.schema import ResolvedSettings
from ...core.paths import get_cache_directory
from ...core.redaction import mask_secrets

# /proc and /dev expose the environment and open files of processes. The other paths contain the user's credentials.
_DENIED_PATHS = ("/proc", "/dev", "~/.ssh", "~/.gnupg", "~/.aws", "~/.netrc", "~/.openclaw/openclaw.json")
_ALLOWED_PATHS = ("/proc/cpuinfo", "/proc/meminfo", "/proc/loadavg", "/proc/uptime", "/proc/version")
MAX_LINE_CHARACTERS = 2**20


class RestrictedFilesystem:
    def __init__(self, settings: ResolvedSettings, catalog_files: Iterable[Path], secrets: list[str]) -> None:
        application_paths = [settings.data_dir, settings.log_directory, get_cache_directory(), *catalog_files]
        if settings.file:
            application_paths.append(settings.file)
        # Files are compared by device and inode, so that a link, a mount or an equivalent path cannot bypass the list.
        denied_paths = [
            *application_paths,
            *settings.data_dir.glob("*"),
            *(Path(path).expanduser() for path in _DENIED_PATHS),
        ]
        self._denied_file_ids = {_get_file_id(path) for path in denied_paths} - {None}
        self._secrets = secrets
        self.is_cancelled = False  # set from another thread, to stop a long search

    def validate_path(self, requested_path: str) -> Path:
        path = Path(requested_path).expanduser()
        resolved = path.resolve()
        is_denied = any(_get_file_id(ancestor) in self._denied_file_ids for ancestor in (resolved, *resolved.parents))
        if is_denied and str(resolved) not in _ALLOWED_PATHS:
            raise PermissionError(0, "access denied: the path is private to mtrouter or to the system")
        path.stat()
        return path

    def walk_directory(self, root: Path, depth: int | None, *, include_hidden: bool = True) -> Iterator[Path]:
        """Yield the entries below `root`, or `root` if it is a file. Skip denied paths, and follow no symbolic link."""
        if not root.is_dir():
            yield root
            return
        if depth == 0 or self.is_cancelled:
            return
        remaining_depth = None if depth is None else depth - 1
        for entry in sorted(root.iterdir()):
            if (include_hidden or not entry.name.startswith(".")) and _get_file_id(entry) not in self._denied_file_ids:
                yield entry
                with suppress(OSError):
                    if not entry.is_symlink() and entry.is_dir():
                        yield from self.walk_directory(entry, remaining_depth, include_hidden=include_hidden)

    def read_lines(self, path: Path) -> Iterator[str]:
        """Secrets are masked before a pattern can match them, since a copy of the settings is not on the deny list."""
        if not path.is_file():
            raise ValueError("not a regular file")
        with path.open(encoding="utf-8", errors="replace") as file:
            while not self.is_cancelled and (line := file.readline(MAX_LINE_CHARACTERS)):
                if "\0" in line:
                    raise ValueError("not a text file")
                has_secret = any(secret in line for secret in self._secrets)
                yield (mask_secrets(line, self._secrets) if has_secret else line).rstrip("\n")


def _get_file_id(path: Path) -> tuple[int, int] | None:
    try:
        file_stat = path.stat()
    except OSError:
        return None
    return file_stat.st_dev, file_stat.st_ino
