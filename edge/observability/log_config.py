"""Configure the log files. Each line is a JSON object that includes the id of the current request."""

import json
import logging
from contextvars import ContextVar
from datetime import datetime, timezone
from logging.handlers import RotatingFileHandler

from ..config.schema import ResolvedSettings
from ..core.redaction import MIN_SECRET_LENGTH, mask_secrets

MAX_FILE_BYTES = 10 * 2**20
BACKUP_COUNT = 4
REQUEST_ID: ContextVar[str | None] = ContextVar("request_id", default=None)
_STANDARD_RECORD_ATTRIBUTES = logging.makeLogRecord({}).__dict__.keys() | {"message"}


class _JsonLinesFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__()
        self._secrets = [secret for secret in secrets if len(secret) >= MIN_SECRET_LENGTH]

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, timezone.utc).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "request_id": REQUEST_ID.get(),
            "message": record.getMessage(),
            **{name: value for name, value in record.__dict__.items() if name not in _STANDARD_RECORD_ATTRIBUTES},
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        line = json.dumps(entry, ensure_ascii=False, default=str)
        return mask_secrets(line, self._secrets) if any(secret in line for secret in self._secrets) else line


class _SizeRotatingFileHandler(RotatingFileHandler):
    def shouldRollover(self, record: logging.LogRecord) -> bool:
        # The base class calls stat() on the file and formats the record a second time, for every line.
        return self.stream is not None and self.stream.tell() >= MAX_FILE_BYTES


def configure_file_logging(settings: ResolvedSettings) -> None:
    settings.log_directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    log = logging.getLogger("mtrouter")
    log.setLevel(logging.DEBUG if settings.debug else logging.INFO)
    levels_by_file_name = {"router.log": logging.INFO}
    if settings.debug:
        levels_by_file_name["router.debug.log"] = logging.DEBUG
    for name, level in levels_by_file_name.items():
        handler = _SizeRotatingFileHandler(
            settings.log_directory / name, "a", MAX_FILE_BYTES, BACKUP_COUNT, "utf-8", errors="replace"
        )
        handler.setLevel(level)
        handler.setFormatter(_JsonLinesFormatter(settings.secrets))
        log.addHandler(handler)
