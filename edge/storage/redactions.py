"""What the server must recognize in a history that a client sends back, in order to keep it from the cloud.

Every entry is a row of `stand_ins`. Its `id` and `line` are:

- the hash of a local answer, or of the request that it answered, and the placeholder for that answer;
- the hash of a cloud answer, and an empty string;
- a prefix for the caller followed by a hash, and a secret locator as JSON.
"""

import json
import time
from collections.abc import Collection, Iterable
from dataclasses import asdict

import sqlalchemy as sa

from ..core.hashing import compute_digest
from ..core.secret_locators import SecretLocator
from .database import Database, build_upsert
from .tables import stand_ins

# Clients keep a conversation for much longer than the server keeps its runs.
RETENTION_SECONDS = 400 * 86400
LOOKUP_BATCH_SIZE = 5000
MAX_LOCATORS = 2000  # the latest of one caller
_HALF_ID_LENGTH = 16
_UPSERT = build_upsert(stand_ins, "created", "line")
_SELECT = sa.select(stand_ins.c.id, stand_ins.c.line).where(stand_ins.c.id.in_(sa.bindparam("ids", expanding=True)))
_SELECT_RANGE = (
    sa.select(stand_ins.c.line)
    .where(stand_ins.c.id.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(stand_ins.c.created.desc())
    .limit(MAX_LOCATORS)
)


def hash_message(message: str) -> str:
    """The hash ignores whitespace, which clients change."""
    return compute_digest("".join(message.split()))


def get_request_key(caller: str, masked_text: str) -> str:
    return compute_digest("request", caller, hash_message(masked_text))


def get_cloud_answer_key(answer: str) -> str:
    """Clients remove a model's `<think>` block from the history."""
    return compute_digest("cloud", hash_message(answer.rpartition("</think>")[2]))


class Redactions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save_local_answer(self, caller: str, masked_text: str, answer: str, placeholder: str) -> None:
        lines = {hash_message(answer): placeholder}
        if masked_text:
            lines[get_request_key(caller, masked_text)] = placeholder
        self._save_lines(lines)

    def save_cloud_answer(self, answer: str) -> None:
        self._save_lines({get_cloud_answer_key(answer): ""})

    def save_locators(self, caller: str, locators: Iterable[SecretLocator]) -> None:
        lines = [json.dumps(asdict(locator)) for locator in locators]
        self._save_lines({_get_caller_prefix(caller) + compute_digest(line)[:_HALF_ID_LENGTH]: line for line in lines})

    async def load_locators(self, caller: str) -> list[SecretLocator]:
        prefix = _get_caller_prefix(caller)
        bounds = {"first": prefix + "0" * _HALF_ID_LENGTH, "last": prefix + "f" * _HALF_ID_LENGTH}
        lines = await self._database.run_transaction(lambda connection: connection.scalars(_SELECT_RANGE, bounds).all())
        return [SecretLocator(**json.loads(line)) for line in lines]

    async def load_lines(self, keys: Collection[str]) -> dict[str, str]:
        """Return the `line` of each key that is stored."""
        ids = list(set(keys))

        def select_lines(connection: sa.Connection) -> dict[str, str]:
            batches = (ids[start : start + LOOKUP_BATCH_SIZE] for start in range(0, len(ids), LOOKUP_BATCH_SIZE))
            return {row.id: row.line for batch in batches for row in connection.execute(_SELECT, {"ids": batch})}

        return await self._database.run_transaction(select_lines) if ids else {}

    async def delete_expired(self, retention_seconds: float) -> None:
        await self._database.delete_expired_rows(stand_ins.c.created, max(retention_seconds, RETENTION_SECONDS))

    def _save_lines(self, lines: dict[str, str]) -> None:
        if rows := [{"id": key, "created": time.time(), "line": line} for key, line in lines.items()]:
            self._database.enqueue_write(lambda connection: connection.execute(_UPSERT, rows))


def _get_caller_prefix(caller: str) -> str:
    return compute_digest("secret locators", caller)[:_HALF_ID_LENGTH]
