"""Read and write the turns of conversations. No other module writes turns."""

import time
from collections.abc import Iterable
from typing import Any

from ..config.schema import ResolvedSettings
from ..core.errors import ConflictError
from ..core.hashing import compute_digest
from ..core.secret_locators import build_locators
from ..domain.run import Run
from ..execution.executor import Executor
from ..storage.redactions import hash_message
from ..storage.turn_repository import DuplicateKeyError, Turn, TurnRepository
from .request import RequestContext

MIN_TURN_INTERVAL_SECONDS = 1e-5
# The OpenAI client waits ten minutes for each of its three attempts.
RETRY_WINDOW_SECONDS = 1900.0


class SessionService:
    def __init__(self, settings: ResolvedSettings, turns: TurnRepository, executor: Executor) -> None:
        self._settings = settings
        self._turns = turns
        self._executor = executor

    async def link_turn(self, request: RequestContext, turn: Turn) -> Turn | None:
        """Return the conversation's previous turn, and order `turn` after it regardless of the wall clock."""
        column, key = ("owner", request.owner) if request.session else ("thread", request.previous_thread)
        turns = await self._turns.list_latest(column, key, self._expiry_cutoff) if key else []
        if not turns:
            return None
        turn.sort_time = max(turn.sort_time, turns[0].sort_time + MIN_TURN_INTERVAL_SECONDS)
        return turns[0]

    async def find_original_turn(self, retry: Turn) -> Turn | None:
        """Return the turn of an earlier attempt at the same request."""
        if retry.retry_key:
            turns = await self._turns.list_latest("retry_key", retry.retry_key)
        else:
            turns = await self._turns.list_latest("body", str(retry.body), time.time() - RETRY_WINDOW_SECONDS)
        if not turns:
            return None
        if turns[0].body != retry.body:
            raise ConflictError("this Idempotency-Key was used for another request")
        return turns[0]

    async def load_recent_turns(self, request: RequestContext) -> list[Turn]:
        """Return the session's unexpired turns that have user text, oldest first."""
        mode = self._settings.continuous_mode
        if not (request.session and mode.enabled):
            return []
        turns = await self._turns.list_latest("owner", request.owner, self._expiry_cutoff, mode.max_history)
        return [turn for turn in reversed(turns) if turn.text]

    async def load_latest_turns(self, owner: str, limit: int) -> list[Turn]:
        """Newest first, including turns that are older than `context_ttl`."""
        return await self._turns.list_latest("owner", owner, limit=limit)

    async def load_turn_chain(self, owner: str, last_id: str, limit: int) -> list[Turn]:
        """Return the turn `last_id` and its predecessors by `previous_id`, oldest first."""
        return await self._turns.load_chain(owner, last_id, limit)

    async def load_previous_results(self, run: Run) -> list[dict[str, Any]]:
        mode = self._settings.continuous_mode
        turns = (
            await self._turns.list_latest("owner", run.owner, self._expiry_cutoff, mode.max_history)
            if run.owner
            else []
        )
        return [step.result for turn in reversed(turns) for step in turn.calls if step.status == "done" and step.result]

    async def find_active_run(self, request: RequestContext, previous_turn: Turn | None) -> Run | None:
        """Return the latest run that is planned, multi-step or open, unless it succeeded before the last turn."""
        turns = await self.load_recent_turns(request) or ([previous_turn] if previous_turn else [])
        for turn in reversed(turns):
            run = await self._executor.find(turn.run_id) if turn.run_id else None
            if run and (run.plan or len(run.steps) > 1 or run.is_open):
                return run if turn is turns[-1] or run.status not in ("done", "delegated") else None
        return None

    async def load_upstream_history(self, request: RequestContext) -> list[dict[str, str]]:
        turns = await self.load_recent_turns(request)
        return [message for turn in turns for message in self.build_upstream_messages(turn)]

    def build_upstream_messages(self, turn: Turn) -> list[dict[str, str]]:
        """Return `turn` as the chat messages that the upstream model may see."""
        if turn.is_local_only:
            return []
        answer = turn.answer if self._settings.shares_answers else turn.stand_in or turn.answer
        return [{"role": "user", "content": turn.text}, {"role": "assistant", "content": answer}] if answer else []

    def save_turn(self, turn: Turn) -> None:
        """Enqueue the write. The database commits writes in order, and `flush_turns` waits for them."""
        self._turns.enqueue_save(turn)

    async def flush_turns(self) -> None:
        await self._turns.flush()

    async def claim_turn(self, turn: Turn) -> bool:
        """Commit `turn` now. Return False if another turn has its `retry_key`."""
        try:
            await self._turns.claim(turn)
        except DuplicateKeyError:
            return False
        return True

    def record_secrets(self, request: RequestContext, secrets: Iterable[object]) -> None:
        """Store where the request contains `secrets`, so that they are masked when a client sends it as history."""
        self._turns.redactions.save_locators(request.caller, build_locators(request.text, secrets))

    def record_answer(self, request: RequestContext, turn: Turn, answer: str) -> None:
        turn.answer = answer
        turn.thread = request.thread and compute_digest(request.thread, hash_message(answer))
        if turn.stand_in and answer:
            self._turns.redactions.save_local_answer(request.caller, turn.text, answer, turn.stand_in)
        self.save_turn(turn)

    def record_completion(self, request: RequestContext, turn: Turn, run: Run, answer: str, *, has_calls: bool) -> None:
        """Record the answer that a chat client received, which may differ from `run.answer`."""
        if has_calls:
            turn.route = "delegated"
        elif run.status == "unhandled":
            turn.route = "offline"
        else:
            turn.route = "local"
        self.record_answer(request, turn, answer)

    def record_upstream_call(self, turn: Turn, call: dict[str, str], *, is_answered: bool) -> None:
        turn.llm_calls.append(call)
        if is_answered:
            turn.route = "cloud"
            turn.answer = ""
        self.save_turn(turn)

    def record_upstream_answer(self, answer: str) -> None:
        """Mark `answer` as written upstream, so that it is not redacted when a client sends it as history."""
        self._turns.redactions.save_cloud_answer(answer)

    @property
    def _expiry_cutoff(self) -> float:
        return time.time() - self._settings.continuous_mode.context_ttl
