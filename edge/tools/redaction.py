"""Detect passwords and keys in tool parameters and request text, so that they are not displayed, logged or stored."""

import re
from collections.abc import Iterable
from typing import Any

from ...router.catalog.model import Tool
from ..core.redaction import MASK, mask_secrets
from .identifiers import split_identifier

_SECRET_WORDS = {"password", "passwd", "pwd", "passphrase", "passcode", "secret", "token", "pin", "psk", "apikey"}
_SECRET_PHRASE = re.compile(r"(?:api|access|private) key|密码|口令|密钥")
# Matches a cue word and the value after it, for requests that the router could not parse into arguments.
_STATED_SECRET = re.compile(
    r"((?:密码|口令|密钥)\s?(?:是|为|改成|改为|设为|[:：=])?"
    r"|\b(?:passw(?:or)?d|passphrase|passcode|api[ _]key|token)(?:\s?[:：=]|(?: is| to)?\s))"
    r"(\s?[\"“']?[!-~]{4,})",
    re.IGNORECASE,
)
# `_STATED_SECRET` also matches "token limit" and "the password is wrong". For text that is forwarded upstream,
# the following patterns filter out such false positives.
_EXPLICIT_PASSWORD_CUE = re.compile(r"(?i)密码|口令|密钥|pass\w+(?: is|\s?[:：=])")
_PASSWORD_PREDICATE = re.compile(
    r"(?i)wrong|(?:in)?correct|(?:in)?valid|expired|required|empty|missing|weak|strong|stored|hashed|encrypted|reset"
    r"|changed|being|still|never|always|also|only|used|string|none|null|password"
)
_SOURCE_CODE = re.compile(r"[A-Za-z_][A-Za-z_.]*[(\[]|(?:self|this|os|process|config|settings)\.|\$\{")
_CREDENTIAL_LIKE = re.compile(r"\d|[a-z][A-Z]|[A-Za-z][!@#$%^&*+][A-Za-z]")


def find_secret_parameters(tool: Tool) -> list[str]:
    return [
        name
        for name, parameter in tool.parameters.items()
        if parameter.schema.get("x-secret", _is_secret_parameter(name, parameter.schema) and parameter.kind != "choice")
    ]


def find_secret_names(arguments: Iterable[str]) -> list[str]:
    """For a call of a tool whose schema is not available: the argument names that denote secrets."""
    return [name for name in arguments if _is_secret_parameter(name, {})]


def _is_secret_parameter(name: str, schema: dict[str, Any]) -> bool:
    words = split_identifier(name)
    is_declared_secret = schema.get("format") == "password" or schema.get("writeOnly") is True
    return is_declared_secret or bool(
        _SECRET_WORDS.intersection(words[-1:]) or _SECRET_PHRASE.search(f"{' '.join(words)} {name}")
    )


def mask_request_text(text: str, secrets: Iterable[object]) -> str:
    return _STATED_SECRET.sub(rf"\1{MASK}", mask_secrets(text, secrets))


def find_stated_secrets(text: str) -> list[str]:
    """Return the values that `text` introduces as a password, a key or a token."""
    secrets = []
    for match in _STATED_SECRET.finditer(text):
        value = match[2].strip().strip("\"“'").rstrip(".,;:?)\"'")
        is_explicit = _EXPLICIT_PASSWORD_CUE.match(match[1]) or text.endswith("with ", 0, match.start())
        is_plausible = is_credential_like(value) or (is_explicit and not _PASSWORD_PREDICATE.fullmatch(value))
        is_token_count = match[1].lower().startswith("token") and value.isdigit()
        if is_plausible and not is_token_count and not _SOURCE_CODE.match(value) and value.strip("*"):
            secrets.append(value)
    return secrets


def is_credential_like(word: str) -> bool:
    return _CREDENTIAL_LIKE.search(word) is not None


def guess_secrets(reply: str) -> list[str]:
    """Return what may be the secret in a reply to a request for one, when the router found no value in it."""
    words = re.findall(r"[!-~]{4,}", reply)
    return words if words == [reply.strip()] else list(filter(is_credential_like, words))
