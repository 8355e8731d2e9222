"""The options with which an adapter controls how a request becomes a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ...router.decision import Call, Decision
from ..tools.registry import ToolRegistry


@dataclass(frozen=True)
class ClientTools:
    """Tools that the client defines and executes. They are tried if the catalog yields no executable calls."""

    functions: Mapping[str, dict[str, Any]]  # OpenAI function definitions, by name
    fit_timeout: float  # seconds to wait for the router of a new set of functions
    allows_ask: bool  # whether to ask for a missing argument of a client tool


@dataclass(frozen=True)
class RunPolicy:
    """A delegated call is returned to the caller instead of being executed."""

    # "local": a playbook or a cached plan, and only if the server can execute all of its steps.
    # "local_then_upstream": any local plan; otherwise the upstream model plans or answers.
    planning: Literal["none", "local", "local_then_upstream"] = "none"
    # Calls of these tools are always delegated. With "whole_request", so are the other calls of the same request.
    delegated_tools: frozenset[str] = frozenset()
    delegation_scope: Literal["call", "whole_request"] = "call"
    # A request is also delegated if it calls only these tools, and no call needs approval.
    delegable_tools: frozenset[str] = frozenset()
    allows_parallel_calls: bool = True  # if False, `delegable_tools` applies only to a request with one call
    # If not None, these are merged into the routed arguments, and the result is validated.
    argument_overrides: Mapping[str, Any] | None = None
    client_tools: ClientTools | None = None
    # Whether the dispatcher adds the run to the usage statistics when it settles, even after `wait_timeout`.
    records_usage: bool = False


def select_delegated_tools(policy: RunPolicy, calls: Sequence[Call], registry: ToolRegistry) -> frozenset[str]:
    """Return the tools of `calls` that the caller must execute."""
    called_tools = frozenset(call.tool for call in calls)
    if policy.delegation_scope == "whole_request" and called_tools & policy.delegated_tools:
        return called_tools
    # The calls of one request share their order and their approval, so all of them are delegable or none is.
    is_delegable = (len(calls) == 1 or policy.allows_parallel_calls) and all(
        call.tool in policy.delegable_tools and not registry.tools[call.tool].needs_approval(call.arguments)
        for call in calls
    )
    return called_tools if is_delegable else called_tools & policy.delegated_tools


def apply_argument_overrides(decision: Decision, overrides: Mapping[str, Any], registry: ToolRegistry) -> Decision:
    """With one call, `overrides` replace the routed arguments. With several, they only supply absent ones."""
    calls = []
    for call in decision.calls:
        parameters = registry.catalog.tools[call.tool].parameters
        applicable = {name: value for name, value in overrides.items() if name in parameters and value is not None}
        arguments = call.arguments | applicable if len(decision.calls) == 1 else applicable | call.arguments
        if error := registry.tools[call.tool].checker.problem(arguments, complete=False):
            return replace(decision, action="pass", calls=[], reason=f"{call.tool} does not accept this ({error})")
        missing = [name for name in call.missing if name not in applicable]
        calls.append(replace(call, arguments=arguments, missing=missing))
    is_complete = decision.action == "ask" and not any(call.missing for call in calls)
    return replace(decision, calls=calls, action="call" if is_complete else decision.action)
