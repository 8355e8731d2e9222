"""Implements `mtrouter run`: executes one request, and prompts for approvals and missing arguments."""

import asyncio
import sys

import typer
from pydantic import TypeAdapter

from ..app.container import Application
from ..config.schema import ResolvedSettings
from ..dispatch.policy import RunPolicy
from ..dispatch.request import LOCAL_CALLER, RequestContext
from ..domain.run import Run, RunView, generate_id
from ..execution.formatting import parse_approval_reply
from .terminal_output import escape_control_characters, print_escaped

_EXIT_STATUSES = {"done": 0, "delegated": 0, "failed": 1}
_UNFINISHED_EXIT_STATUS = 3


def run_request(
    settings: ResolvedSettings, text: str, session: str | None, *, auto_approve: bool, as_json: bool
) -> int:
    """Returns the process exit status."""
    application = Application(settings, serving=False)
    application.reloader.fit_router()
    is_interactive = sys.stdin.isatty() and not as_json
    request = RequestContext(LOCAL_CALLER, text, session or generate_id())
    run = asyncio.run(_run_dialogue(application, request, auto_approve=auto_approve, is_interactive=is_interactive))
    print_escaped(TypeAdapter(RunView).dump_json(run.unmask_delegated_steps()).decode() if as_json else run.answer)
    if run.status == "needs_approval" and not (as_json or session):
        print("Nothing has been approved. Run it again with --yes.", file=sys.stderr)
    return _EXIT_STATUSES.get(run.status, _UNFINISHED_EXIT_STATUS)


async def _run_dialogue(
    application: Application, request: RequestContext, *, auto_approve: bool, is_interactive: bool
) -> Run:
    async with application.open():
        while True:
            run = (await application.dispatcher.submit_request(request, RunPolicy(planning="local_then_upstream"))).run
            # --yes never approves an interrupted step: a person must verify whether it took effect.
            if auto_approve and run.status == "needs_approval" and not any(step.outcome_unknown for step in run.steps):
                request.text = "yes"
            elif is_interactive and run.status in ("needs_approval", "needs_input"):
                reply = typer.prompt(escape_control_characters(str(run.answer)), prompt_suffix="\n> ")
                request.text = "no" if run.status == "needs_approval" and not parse_approval_reply(reply) else reply
            else:
                return run
