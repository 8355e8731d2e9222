"""The chat adapter: build a `RunPolicy`, submit the request, then format the result or forward the request."""

import time

from ....router.errors import RequestError
from ...cloud.errors import UpstreamError, UpstreamStatusError
from ...cloud.response import UpstreamResponse
from ...config.schema import Forwarding, ResolvedSettings
from ...core.errors import NotReadyError, RoutingError
from ...dispatch.policy import ClientTools, RunPolicy
from ...dispatch.request import DispatchResult, RequestContext, format_caller
from ...dispatch.service import RequestDispatcher
from ...dispatch.sessions import SessionService
from ...execution.formatting import as_json, format_refusal
from ...observability.usage_stats import UsageStats
from ..bossagents import ECHO_RESPONSE, BossAgentsService
from .completions import LocalCompletion, build_completion
from .forwarding import DisconnectWaiter, Forwarder
from .openclaw import HEARTBEAT_REPLY, is_heartbeat
from .request import ChatRequest
from .tool_results import parse_tool_results

# How long the first request with a new set of client tools waits for their router to be fitted.
FIT_TIMEOUT_SECONDS = 10.0
OFFLINE_FIT_TIMEOUT_SECONDS = 90.0  # when the request cannot be forwarded instead
# By the setting `chat.forward`. No value forwards an approval prompt or a delegated call.
_FORWARDED_STATUSES: dict[Forwarding, tuple[str, ...]] = {
    "never": (),
    "unhandled": ("unhandled",),
    "failed": ("unhandled", "failed"),
    "unfinished": ("unhandled", "failed", "needs_input"),
    "always": ("unhandled", "failed", "needs_input", "done"),
}


class ChatService:
    def __init__(
        self,
        settings: ResolvedSettings,
        dispatcher: RequestDispatcher,
        sessions: SessionService,
        forwarder: Forwarder | None,
        bossagents: BossAgentsService,
        usage: UsageStats,
    ) -> None:
        """`forwarder` is None if no upstream is configured."""
        self._settings = settings
        self._dispatcher = dispatcher
        self._sessions = sessions
        self._is_local_only = settings.chat.forward == "never"
        self._forwarder = None if self._is_local_only else forwarder
        self._bossagents = bossagents
        self._usage = usage

    async def complete_chat(
        self, chat: ChatRequest, request: RequestContext, wait_for_disconnect: DisconnectWaiter
    ) -> LocalCompletion | UpstreamResponse:
        """Raises UpstreamError if upstream rejects an unhandled request, or fails on one that needs a model."""
        start_time = time.perf_counter()
        if self._is_bossagents_echo(chat, request):
            return LocalCompletion(as_json(ECHO_RESPONSE))
        request.is_local_only = self._is_local_only
        result = await self._dispatch_chat(chat, request)
        run = result.run
        should_forward = self._should_forward(result)
        if chat.is_user_request and not result.is_replay:
            tool = run.steps[0].tool if run.steps else None
            seconds = time.perf_counter() - start_time
            self._usage.record_request(
                request.caller, tool, seconds, routed=run.is_handled_locally and not should_forward
            )

        completion = build_completion(run, chat, result.registry)
        needs_model = run.status == "unhandled" and not chat.is_user_request
        if needs_model and self._is_local_only:
            if is_heartbeat(chat.text):
                completion = LocalCompletion(HEARTBEAT_REPLY)
            completion.is_refusal = not chat.allows_plain_answer
        elif needs_model and self._forwarder is None:
            raise RequestError("only a model could answer this request, and `upstream` is not set")

        if self._forwarder and should_forward:
            try:
                return await self._forwarder.forward_request(chat, request, result, wait_for_disconnect)
            except UpstreamError as error:
                if run.status == "unhandled":
                    if isinstance(error, UpstreamStatusError) or needs_model:
                        raise
                    completion = LocalCompletion(format_refusal(run, result.registry, "cloud_down", str(error)))
        has_calls = bool(completion.tool_calls)
        if has_calls or completion.content != result.turn.answer or should_forward:
            self._sessions.record_completion(request, result.turn, run, completion.content, has_calls=has_calls)
        return completion

    async def _dispatch_chat(self, chat: ChatRequest, request: RequestContext) -> DispatchResult:
        if chat.is_routable:
            try:
                return await self._dispatcher.submit_request(request, await self._build_policy(chat, request))
            except (NotReadyError, RoutingError):
                if self._forwarder is None:
                    raise
        return await self._dispatcher.submit_unrouted(request, parse_tool_results(chat))

    async def _build_policy(self, chat: ChatRequest, request: RequestContext) -> RunPolicy:
        withheld_tools = await self._bossagents.find_withheld_tools() if request.is_bossagents else frozenset()
        is_offline = self._forwarder is None
        fit_timeout = OFFLINE_FIT_TIMEOUT_SECONDS if is_offline else FIT_TIMEOUT_SECONDS
        return RunPolicy(
            # A chat client cannot execute a plan, so a goal is accepted only if the server can run all of its steps.
            planning="none" if withheld_tools else "local",
            delegated_tools=withheld_tools,
            delegable_tools=self._select_delegable_tools(chat, request),
            allows_parallel_calls=chat.body.get("parallel_tool_calls") is not False,
            client_tools=ClientTools(chat.tools, fit_timeout, allows_ask=is_offline),
        )

    def _select_delegable_tools(self, chat: ChatRequest, request: RequestContext) -> frozenset[str]:
        delegate = self._settings.chat.delegate
        if not (delegate and self._can_execute_delegated_calls(request)):
            return frozenset()
        return frozenset(name for name in chat.tools if delegate is True or name in delegate)

    def _can_execute_delegated_calls(self, request: RequestContext) -> bool:
        """OpenClaw's plugin executes a delegated call through /v1/execute_tool, and cannot send an API key."""
        if not (self._settings.mtclaw and self._settings.api_keys):
            return True
        loopback_caller = self._settings.chat.loopback_caller
        return loopback_caller is not None and request.caller == format_caller(loopback_caller)

    def _should_forward(self, result: DispatchResult) -> bool:
        run = result.run
        # A model would hide the warning that a write may have taken effect, and might repeat the write.
        if self._is_local_only or any(step.outcome_unknown and step.promised for step in run.steps):
            return False
        # A client that executed a client-defined tool expects a model to summarize the result.
        if any(step.result is not None and step.tool not in result.registry.tools for step in run.steps):
            return True
        return not run.plan and run.status in _FORWARDED_STATUSES[self._settings.chat.forward]

    def _is_bossagents_echo(self, chat: ChatRequest, request: RequestContext) -> bool:
        """BossAgents sends a pending intent back with no session, and names its user at most in `user`."""
        user_id = chat.body.get("user")
        is_pending = self._bossagents.is_pending_intent(chat.text, str(user_id) if user_id else None)
        return is_pending and request.is_bossagents and not request.session
