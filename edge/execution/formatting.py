"""Format a run's answer in the language of its request, and parse the user's short replies to it."""

import json
import re
from pathlib import Path

import yaml

from ...router.language.text import clean, is_chinese
from ..domain.result import extract_result_message, format_fields, format_value
from ..domain.run import Run, Step
from ..tools.protocol import Result
from ..tools.registry import ToolRegistry

_MESSAGES = yaml.load(Path(__file__).with_name("phrases.yaml").read_bytes(), yaml.CBaseLoader)
_APPROVAL_PATTERNS = {True: re.compile("|".join(_MESSAGES["yes"])), False: re.compile("|".join(_MESSAGES["no"]))}
_CONTINUE_PATTERN = re.compile("|".join(_MESSAGES["go_on"]))
_ORDINAL_PATTERN = re.compile("|".join(_MESSAGES["pick"]))
_ORDINALS = list(zip("12345", "一二三四五", ("first", "second", "third", "fourth", "fifth"), strict=True))
MAX_SUGGESTED_TOOLS = 3
MAX_REPLY_LENGTH = 40
MAX_DESCRIPTION_LENGTH = 80


def parse_approval_reply(reply: str) -> bool | None:
    """Return None unless `reply` is an unqualified yes or no. "OK?" and "yes, but make it ten" approve nothing."""
    if len(reply) > MAX_REPLY_LENGTH or "?" in (text := clean(reply)).clean:
        return None
    return next((answer for answer, pattern in _APPROVAL_PATTERNS.items() if pattern.fullmatch(text.key)), None)


def parse_selected_option(reply: str, options: list[str]) -> str | None:
    """Return the option that `reply` selects: by name, ordinal or unique substring, or by a yes to a single option."""
    key = clean(reply).key if len(reply) <= MAX_DESCRIPTION_LENGTH else ""
    matches = [option for option in options if key == clean(option).key]
    if not matches and (match := _ORDINAL_PATTERN.fullmatch(key)):
        ordinal = match[match.lastindex or 0]
        index = next(index for index, spellings in enumerate(_ORDINALS) if ordinal in spellings)
        return options[index] if index < len(options) else None
    if not matches:
        matches = [
            option for option in options if parse_approval_reply(reply) or (len(key) > 1 and key in clean(option).key)
        ]
    return matches[0] if len(matches) == 1 else None


def is_continue_request(reply: str) -> bool:
    return len(reply) <= MAX_REPLY_LENGTH and _CONTINUE_PATTERN.fullmatch(clean(reply).key) is not None


def format_message(run: Run, message_key: str, **fields: object) -> str:
    chinese_template, english_template = _MESSAGES[message_key]
    return str(chinese_template if run.chinese else english_template).format(**fields)


def format_run_answer(run: Run) -> str:
    """Format the outcome of each step, followed by the approval prompt if there is one."""
    return _join_lines(*(format_step_outcome(run, step) for step in run.steps), format_approval_prompt(run))


def format_approval_prompt(run: Run) -> str:
    waiting_calls = "\n".join(
        f"- {format_step_call(step)}\n{extract_result_message(step.preview or {})}".rstrip()
        for step in run.filter_steps("needs_approval")
    )
    return format_message(run, "approve", calls=waiting_calls, id=run.id) if waiting_calls else ""


def format_missing_arguments(run: Run, registry: ToolRegistry) -> str:
    assert run.decision is not None
    lines = []
    for call in (call for call in run.decision.calls if call.missing):
        parameters = registry.catalog.tools[call.tool].parameters
        labels = [
            f"{localize_description(run, parameters[name].description)} ({name})".strip() for name in call.missing
        ]
        lines.append(
            format_message(run, "ask", call=_format_call(call.tool, call.arguments), missing=", ".join(labels))
        )
    return "\n".join(lines)


def format_refusal(run: Run, registry: ToolRegistry, message_key: str, cause: str = "") -> str:
    candidates = run.decision.candidates[:MAX_SUGGESTED_TOOLS] if run.decision else []
    catalog_tools = registry.catalog.tools
    tools = [catalog_tools[candidate.tool] for candidate in candidates if candidate.tool in catalog_tools]
    lines = [format_message(run, message_key, cause=cause)]
    if tools:
        tool_list = "\n".join(
            f"- {tool.name}: {localize_description(run, tool.description)}".rstrip(": ") for tool in tools
        )
        lines.append(format_message(run, "nearest", tools=tool_list))
    return "\n".join(lines)


def format_step_call(step: Step) -> str:
    return _format_call(step.tool, step.arguments)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _format_call(tool: str, arguments: Result) -> str:
    # JSON escapes newlines, so an argument cannot forge another line of the approval prompt.
    return f"{tool} {as_json(arguments)}" if arguments else tool


def format_step_outcome(run: Run, step: Step) -> str:
    call = format_step_call(step)
    result = step.result or {}
    if step.status in ("done", "needs_input"):
        return extract_result_message(result) or _join_lines(
            format_message(run, "done", call=call), format_fields(result)
        )
    if step.status == "failed":
        error = format_value(result.get("error") or extract_result_message(result) or result)
        lines = [format_message(run, "no_result" if step.outcome_unknown else "failed", call=call, error=error)]
        if result.get("error") and result.get("tool_output"):
            lines.append(format_value(result["tool_output"]))
        return "\n".join(lines)
    if step.outcome_unknown:
        return format_message(run, "cancelled_unknown" if step.status == "cancelled" else "unknown", call=call)
    if step.status == "delegated":
        message_key = "delegated" if step.runner or step.handed_over else "none_set"
        return _join_lines(extract_result_message(result), format_message(run, message_key, call=call))
    return format_message(run, step.status, call=call) if step.status in ("skipped", "cancelled") else ""


def _join_lines(*lines: str) -> str:
    return "\n".join(line for line in lines if line)


def localize_description(run: Run, description: str) -> str:
    """Return the first sentence of `description`. Of a bilingual one, use the translation in the run's language."""
    translations = description.split(" / ")
    localized = next(
        (translation for translation in translations if is_chinese(translation) == run.chinese), translations[0]
    )
    return re.split(r"[。\n]|\. ", localized)[0][:MAX_DESCRIPTION_LENGTH]
