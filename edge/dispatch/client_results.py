"""Build a finished run from the results of calls that were delegated to the client."""

import re
from dataclasses import dataclass

from ...router.decision import Call
from ..core.redaction import mask_secrets
from ..domain.run import Run, Step
from ..execution import transitions
from ..execution.run_builder import add_step, create_run
from ..execution.secret_arguments import mask_step_secrets
from ..execution.step_runner import get_result_status
from ..tools.protocol import Result, parse_output
from ..tools.redaction import find_secret_names
from .request import RequestState


@dataclass(frozen=True)
class ClientResults:
    calls: list[Call]  # empty if the client dropped them from its history
    outputs: list[str]  # in the order of `calls`
    has_local_call_ids: bool  # this server issued the ids of all `calls`
    pending_run_id: str | None  # a run that an output reports as waiting for approval


def build_result_run(state: RequestState, results: ClientResults) -> Run | None:
    """Return None unless this server delegated the calls. A call without an output has failed."""
    request = state.request
    # Without a session, a turn that only delegated calls is indistinguishable from another with the same text.
    previous_turn = state.previous_turn if request.session else None
    # A client may rewrite call ids, so the session's pending calls also identify the results.
    if not (results.has_local_call_ids or (previous_turn and previous_turn.route == "delegated")):
        return None
    calls = results.calls
    if not calls and previous_turn:
        calls = [Call(step.tool, step.arguments) for step in previous_turn.calls]
    if not calls:
        return None

    run = create_run(request.text, None, request.caller, request.caller)
    for index, call in enumerate(calls):
        step_id = f"s{index + 1}"
        if call.tool in state.registry.tools:
            step = add_step(run, step_id, call.tool, call.arguments, [], state.registry)
        else:
            secret_names = find_secret_names(call.arguments)
            step = Step(id=step_id, tool=call.tool, arguments=call.arguments, secret_names=secret_names)
            run.steps.append(step)
            mask_step_secrets(run, step)
        has_output = index < len(results.outputs)
        result = _parse_result(results.outputs[index]) if has_output else {"error": "the client sent no result"}
        transitions.finish_step(step, get_result_status(result), mask_secrets(result, run.secret_values))
    transitions.finalize_run(run)
    return run


def _parse_result(output: str) -> Result:
    result = parse_output(output)
    if result is None:
        is_error = re.match(r"(?i)\s*(error|failed|错误|失败)", output)
        return {"error" if is_error else "tool_output": output}
    if result.keys() == {"name", "result"} and isinstance(result["result"], dict):  # the /v1/execute_tool envelope
        return dict(result["result"])
    return result
