"""The dispatcher's input, working state and result."""

from dataclasses import dataclass

from ..core.hashing import compute_digest
from ..domain.run import Run
from ..storage.turn_repository import Turn
from ..tools.registry import ToolRegistry

LOCAL_CALLER = "local"  # the caller of a request that needs no API key


def format_caller(key_name: str) -> str:
    """Return the caller that holds the entry `key_name` of `api_keys`."""
    return f"key:{key_name}"


@dataclass
class RequestContext:
    """One request, independent of the protocol that delivered it."""

    caller: str
    text: str = ""
    session: str | None = None
    channel: str = "talk"  # the channels of one session are separate conversations
    user: str = ""
    # Without a session, hashes of the client's message history identify the conversation.
    previous_thread: str | None = None  # the hash up to the last answer
    thread: str | None = None  # the hash that includes this request
    body_digest: str | None = None
    idempotency_key: str | None = None
    has_retry_header: bool = False
    is_bossagents: bool = False
    is_local_only: bool = False  # neither the request nor its run may be sent upstream
    quoted_run_id: str | None = None  # the run named in the message that this request replies to
    wait_timeout: float | None = None  # seconds to wait for the run. None: until it ends or needs a reply.

    @property
    def owner(self) -> str:
        """The key under which the conversation's turns are stored."""
        return compute_digest(self.caller, self.session, self.channel)

    @property
    def may_be_retry(self) -> bool:
        return self.has_retry_header or bool(self.idempotency_key)

    def create_turn(self) -> Turn:
        return Turn(
            owner=self.owner,
            session=self.session,
            body=self.body_digest,
            retry_key=self.idempotency_key and compute_digest(self.caller, self.idempotency_key),
            is_local_only=self.is_local_only,
        )


@dataclass
class RequestState:
    """The working state of one request. It is not used outside this package."""

    request: RequestContext
    turn: Turn
    # Read once, so that a catalog reload cannot affect the request. Replaced if the client's tools are selected.
    registry: ToolRegistry
    previous_turn: Turn | None = None


@dataclass
class DispatchResult:
    run: Run  # may still be running if `wait_timeout` expired
    turn: Turn
    registry: ToolRegistry  # the tools that the run's steps refer to
    is_replay: bool = False  # the request is a retry, and `run` and `turn` are those of an earlier attempt
