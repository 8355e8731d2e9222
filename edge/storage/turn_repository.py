"""Turn storage. A turn is one request of a conversation, its answer, and the run that it started."""

import time
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from ...router.context import Context
from ..domain.run import StepView, generate_id, get_utc_now
from .database import Database, TransactionFunction, build_upsert
from .redactions import Redactions
from .tables import turns

_UPSERT = build_upsert(turns, "thread", "document")
_SELECT_BY_ID = sa.select(turns.c.document).where(
    turns.c.id == sa.bindparam("id"), turns.c.owner == sa.bindparam("owner")
)
_SELECT_LATEST = {
    name: sa.select(turns.c.document, turns.c.created)
    .where(turns.c[name] == sa.bindparam("key"), turns.c.created > sa.bindparam("since"))
    .order_by(turns.c.created.desc())
    .limit(sa.bindparam("limit"))
    for name in ("owner", "thread", "body", "retry_key")
}


class Turn(BaseModel):
    id: str = Field(default_factory=generate_id)
    created: datetime = Field(default_factory=get_utc_now)
    # The `created` column, by which turns are ordered. It is ahead of the field `created` after a clock steps back.
    sort_time: float = Field(default_factory=time.time, exclude=True)
    owner: str  # identifies the caller and the session
    session: str | None = None
    thread: str | None = None  # without a session: identifies the conversation history that the client holds
    body: str | None = None  # hash of the request body
    retry_key: str | None = None
    text: str = ""
    answer: str = ""
    stand_in: str = ""  # the placeholder that is sent upstream instead of the answer
    route: Literal["local", "delegated", "cloud", "offline"] = "local"
    run_id: str | None = None
    approval: str | None = None  # identifies what the answer asked the user to approve
    wanted: str | None = None  # the name of the argument that a tool requested again
    options: list[str] = []  # the values that the tool offered for that argument
    unknown_name: tuple[str, str] | None = None  # (record type, name) of a name lookup that failed
    wants_secret: bool = False
    context: Context = []
    calls: list[StepView] = []  # the steps that finished in this turn
    llm_calls: list[dict[str, Any]] = []
    is_local_only: bool = False  # if true, the turn is never part of a history that is sent to the cloud
    # For a stored response of the Responses API: the messages that it added, and the response that it continues.
    messages: list[dict[str, Any]] = []
    messages_thread: str | None = None  # identifies the conversation up to the last of `messages`
    previous_id: str | None = None


class DuplicateKeyError(Exception):
    """Another turn has this retry key."""


class TurnRepository:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.redactions = Redactions(database)

    def enqueue_save(self, turn: Turn) -> None:
        self._database.enqueue_write(_build_save_transaction(turn))

    async def flush(self) -> None:
        await self._database.flush()

    async def claim(self, turn: Turn) -> None:
        """Save `turn` now. Raise DuplicateKeyError if another turn has the same `retry_key`."""
        try:
            await self._database.run_transaction(_build_save_transaction(turn))
        except sa.exc.IntegrityError:
            raise DuplicateKeyError from None

    async def list_latest(self, column: str, key: str, since: float = 0, limit: int = 1) -> list[Turn]:
        """Return the turns created after `since` whose `column` equals `key`, newest first."""
        parameters = {"key": key, "since": since, "limit": limit}
        rows = await self._database.run_transaction(
            lambda connection: connection.execute(_SELECT_LATEST[column], parameters).all()
        )
        return [Turn.model_validate_json(row.document).model_copy(update={"sort_time": row.created}) for row in rows]

    async def load_chain(self, owner: str, last_id: str, limit: int) -> list[Turn]:
        """Return the turn `last_id` and up to `limit` - 1 predecessors, following `previous_id`. Oldest first."""

        def select_chain(connection: sa.Connection) -> list[Turn]:
            chain: list[Turn] = []
            turn_id: str | None = last_id
            while turn_id and len(chain) < limit:
                document = connection.scalar(_SELECT_BY_ID, {"id": turn_id, "owner": owner})
                if not document:
                    break
                chain.append(Turn.model_validate_json(document))
                turn_id = chain[-1].previous_id
            return chain[::-1]

        return await self._database.run_transaction(select_chain)

    async def delete_expired(self, retention_seconds: float) -> None:
        await self._database.delete_expired_rows(turns.c.created, retention_seconds)
        await self.redactions.delete_expired(retention_seconds)


def _build_save_transaction(turn: Turn) -> TransactionFunction[object]:
    values = turn.model_dump(include={"id", "owner", "thread", "body", "retry_key"})
    values |= {"created": turn.sort_time, "document": turn.model_dump_json()}
    return lambda connection: connection.execute(_UPSERT, values)
