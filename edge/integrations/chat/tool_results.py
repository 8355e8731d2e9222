"""Extract the tool results at the end of a chat request."""

import re

from ....router.decision import Call
from ...dispatch.client_results import ClientResults
from ...tools.protocol import parse_output
from .completions import CALL_PREFIX
from .request import ChatRequest, get_function_name, get_message_text

# /v1/execute_tool's response for a call that needs approval, in whichever way the client has quoted it.
_PENDING_RUN = re.compile(r"needs_approval\W+run_id\W+([0-9a-f]{32})")


def parse_tool_results(chat: ChatRequest) -> ClientResults | None:
    """Return None if the request does not end with tool messages, or if only a model could answer it."""
    tool_calls, messages = chat.get_trailing_results()
    if not (messages and chat.allows_plain_answer):
        return None
    pending_run_id = next(
        (match[1] for message in messages if (match := _PENDING_RUN.search(get_message_text(message)))), None
    )
    call_ids = [str(call.get("id")) for call in tool_calls]
    messages_by_id = {str(message.get("tool_call_id")): message for message in messages}
    if call_ids and all(call_id in messages_by_id for call_id in call_ids):
        messages = [messages_by_id[call_id] for call_id in call_ids]
    return ClientResults(
        calls=[
            Call(get_function_name(call), parse_output(str(call["function"].get("arguments"))) or {})
            for call in tool_calls
        ],
        outputs=[get_message_text(message) for message in messages],
        has_local_call_ids=bool(call_ids) and all(CALL_PREFIX in call_id for call_id in call_ids),
        pending_run_id=pending_run_id,
    )
