"""Build the environment variables for a tool script."""

import os
import re
from collections.abc import Iterable

from ..config.schema import ResolvedSettings
from ..core.redaction import MIN_SECRET_LENGTH

_ALLOWED_NAME = re.compile(
    r"PATH|PATHEXT|HOME|USER(NAME|PROFILE)?|LOGNAME|SHELL|LANG(UAGE)?|LC_\w+|TZ|TERM|TE?MP(DIR)?|(LOCAL)?APPDATA"
    r"|SYSTEMROOT|WINDIR|COMSPEC|(WAYLAND_)?DISPLAY|XAUTHORITY|XDG_\w+|DBUS_SESSION_BUS_ADDRESS"
    r"|LD_LIBRARY_PATH|PYTHONPATH|NODE_PATH|VIRTUAL_ENV|SSL_CERT_(FILE|DIR)"
)
_SECRET_NAME = re.compile(
    r"KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH|COOKIE|PRIVATE|WEBHOOK|SIGN|BEARER|JWT|CONNECTION_?STR|(^|_)(DSN|PAT|SK|AK|PW)(_|$)|.PWD"
)
_SECRET_VALUE = re.compile(r"://[^/@]*:[^/@]*@|^sk-|PRIVATE KEY|(?i:password)=")


def is_secret_name(name: str) -> bool:
    return _SECRET_NAME.search(name.upper()) is not None


def build_script_environment(settings: ResolvedSettings, secrets: Iterable[str]) -> dict[str, str]:
    """Return the variables on the allow list and in `tools.pass_env`.

    MTClaw's scripts expect the full environment, so they also get every variable that does not appear to be a secret.
    """
    known_secrets = set(secrets)

    def is_allowed(name: str, value: str) -> bool:
        if name in settings.tools.pass_env or _ALLOWED_NAME.fullmatch(name.upper()):
            return True
        has_known_secret = value in known_secrets or any(
            len(secret) >= MIN_SECRET_LENGTH and secret in value for secret in known_secrets
        )
        return bool(settings.mtclaw) and not (has_known_secret or is_secret_name(name) or _SECRET_VALUE.search(value))

    environment = {name: value for name, value in os.environ.items() if is_allowed(name, value)}
    if settings.mtclaw and settings.mtclaw.tools_base_dir:
        environment["FR_TOOLS_BASE_DIR"] = str(settings.mtclaw.tools_base_dir)
    return environment | {"PYTHONUTF8": "1"}
