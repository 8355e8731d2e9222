"""Store responses for `previous_response_id`. Each is a turn with the messages that it added, secrets masked."""

import json
from dataclasses import dataclass, field
from itertools import dropwhile

from ....router.errors import RequestError
from ...dispatch.request import RequestContext
from ...dispatch.sessions import SessionService
from ...storage.turn_repository import Turn
from ...tools.protocol import sanitize_json
from .request import Message, extend_thread
from .upstream_request import UpstreamRequestBuilder

MAX_CHAIN_LENGTH = 1000
MAX_STORED_CHARACTERS = 4 * 2**20


@dataclass
class ResponseHistory:
    """`thread` identifies the conversation by its unmasked text, so it cannot be computed from `messages`."""

    messages: list[Message] = field(default_factory=list)
    thread: str | None = None


class ResponseStore:
    def __init__(self, sessions: SessionService, request_builder: UpstreamRequestBuilder) -> None:
        self._sessions = sessions
        self._request_builder = request_builder

    async def load_history(self, caller: str, response_id: str | None) -> ResponseHistory:
        if not response_id:
            return ResponseHistory()
        is_valid_id = response_id.isascii() and response_id.isprintable()
        owner = _get_owner(caller)
        chain = await self._sessions.load_turn_chain(owner, response_id, MAX_CHAIN_LENGTH) if is_valid_id else []
        if not chain:
            raise RequestError(
                f"`previous_response_id` {response_id!r:.80} is unknown, expired or was not stored. "
                "Send the history as `input`."
            )
        messages = [message for turn in chain for message in turn.messages]
        if chain[0].previous_id:  # the start has expired, and a history cannot begin with a tool result
            messages = list(dropwhile(lambda message: message["role"] == "tool", messages))
        return ResponseHistory(messages, chain[-1].messages_thread)

    async def save_response(
        self, caller: str, response_id: str, previous_id: str | None, history: ResponseHistory, added: list[Message]
    ) -> None:
        """`added` holds the request's input and the response's message."""
        if len(json.dumps(added, ensure_ascii=False)) > MAX_STORED_CHARACTERS:
            return
        turn = Turn(id=response_id, owner=_get_owner(caller), previous_id=previous_id)
        turn.messages_thread = extend_thread(caller, history.thread, added)
        turn.messages = sanitize_json(await self._request_builder.mask_secrets(added, caller))
        self._sessions.save_turn(turn)
        await self._sessions.flush_turns()  # the next request may reach another server


def _get_owner(caller: str) -> str:
    return RequestContext(caller, channel="responses").owner
