"""Move secret arguments out of a step, so that they are not shown or stored with it."""

from typing import Any

from ..core.redaction import MASK, mask_secrets
from ..domain.run import Run, Step


def mask_step_secrets(run: Run, step: Step) -> None:
    if secrets := select_secret_arguments(step.arguments, step.secret_names):
        run.secrets[step.id] = run.secrets.get(step.id, {}) | secrets
        step.arguments = step.arguments | dict.fromkeys(secrets, MASK)
        run.text = mask_secrets(run.text, secrets.values())


def select_secret_arguments(arguments: dict[str, Any], secret_names: list[str]) -> dict[str, Any]:
    """Skip values that are already masked, and dictionaries, which may be unresolved `$from` references."""
    candidates = {name: arguments[name] for name in secret_names if name in arguments}
    return {name: value for name, value in candidates.items() if value != MASK and not isinstance(value, dict)}
