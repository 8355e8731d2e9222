"""Build the forwarded request: the client's body, with local turns added, and secrets and local results removed."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any

from ...config.schema import ResolvedSettings
from ...dispatch.request import RequestContext
from ...dispatch.sessions import SessionService
from ...domain.run import Run, Step
from ...execution.formatting import as_json, format_step_call, format_step_outcome
from ...storage.redactions import Redactions, hash_message
from ...tools.registry import ToolRegistry
from .request import ChatRequest, Message, get_message_text
from .result_redaction import ResultRedactor
from .secret_masking import find_secrets, mask_messages

MAX_RESULT_CHARACTERS = 16_000


class UpstreamRequestBuilder:
    def __init__(
        self,
        settings: ResolvedSettings,
        sessions: SessionService,
        redactions: Redactions,
        get_registry: Callable[[], ToolRegistry],
    ) -> None:
        self._settings = settings
        self._sessions = sessions
        self._redactions = redactions
        self._get_registry = get_registry
        self._result_redactor = ResultRedactor(redactions)

    async def build_body(self, chat: ChatRequest, request: RequestContext, run: Run) -> dict[str, Any]:
        messages = await self.mask_secrets(chat.messages, request.caller, run.secret_values)
        if not self._settings.shares_answers:
            turn_count = self._settings.continuous_mode.max_history
            recent_turns = await self._sessions.load_latest_turns(request.owner, turn_count)
            tools = self._get_registry().tools
            messages = await self._result_redactor.redact_messages(messages, request.caller, tools, recent_turns)
        if missing_messages := await self._get_missing_turns(chat, request, run):
            index = len(messages)
            if messages[chat.last_index].get("role") in ("user", "tool"):
                # Never between a call and its result, where no provider accepts a message.
                index = next((i for i in range(chat.last_index, -1, -1) if messages[i].get("role") == "user"), index)
            messages = [*messages[:index], *missing_messages, *messages[index:]]
        if any(step.attempts for step in run.steps):
            messages = [*messages, {"role": "user", "content": self._describe_executed_steps(run)}]
        return chat.body | {"messages": messages}

    async def mask_secrets(
        self, messages: list[Message], caller: str, known_secrets: Iterable[object] = ()
    ) -> list[Message]:
        locators = await self._redactions.load_locators(caller)
        secret_names = {name: tool.secret_names for name, tool in self._get_registry().tools.items()}

        def mask_all() -> list[Message]:
            secrets = find_secrets(messages, locators, secret_names).union(filter(None, map(str, known_secrets)))
            return mask_messages(messages, secrets)

        return await asyncio.to_thread(mask_all)  # a history may be 32 MB long

    async def _get_missing_turns(self, chat: ChatRequest, request: RequestContext, run: Run) -> list[Message]:
        """Return the local turns since the last forwarded one that the client's history lacks."""
        turns = [turn for turn in await self._sessions.load_recent_turns(request) if turn.run_id != run.id]
        since_forward = takewhile(lambda turn: turn.route != "cloud", reversed(turns))
        if not (local_turns := [turn for turn in since_forward if turn.route == "local"]):
            return []
        known_hashes = {
            hash_message(get_message_text(message)) for message in chat.messages if message.get("role") == "assistant"
        }
        return [
            {**message, "content": message["content"][:MAX_RESULT_CHARACTERS]}
            for turn in reversed(local_turns)
            if hash_message(turn.answer) not in known_hashes
            for message in self._sessions.build_upstream_messages(turn)
        ]

    def _describe_executed_steps(self, run: Run) -> str:
        heading = "[From the router] For this request, these tools have already run. Do not run them again."
        return "\n".join([heading, *(self._describe_step(run, step) for step in run.steps)])

    def _describe_step(self, run: Run, step: Step) -> str:
        line = f"- {format_step_call(step)}: {'outcome unknown' if step.outcome_unknown else step.status}"
        if self._settings.upstream and self._settings.upstream.share_results:
            return f"{line}, with {as_json(step.result)[:MAX_RESULT_CHARACTERS]}"
        if self._settings.shares_answers:
            return f"{line}, with {as_json(format_step_outcome(run, step))[:MAX_RESULT_CHARACTERS]}"
        return line
