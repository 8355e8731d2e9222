"""Tell an unreachable model hub from any other failure to fetch the encoder."""

import os

from ...router.errors import ModelError

HUB_UNREACHABLE_EXIT_STATUS = 69  # EX_UNAVAILABLE
# Matched by name: depending on its version, the hub client uses requests, httpx or httpx2.
_NETWORK_ERROR_NAMES = frozenset(
    {
        "ChunkedEncodingError",
        "ConnectionError",
        "NetworkError",
        "ProxyError",
        "RemoteProtocolError",
        "Timeout",
        "TimeoutException",
    }
)
_GATEWAY_STATUSES = (502, 503, 504)
_CERTIFICATE_ERROR = "CERTIFICATE_VERIFY_FAILED"
_MAX_CAUSE_LENGTH = 500


class HubUnreachableError(ModelError):
    """The network or the hub is down, or HF_HUB_OFFLINE is set."""


def _get_root_cause(error: BaseException) -> BaseException:
    """The hub client reports most failures as LocalEntryNotFoundError, with the actual one as its cause."""
    is_wrapper = type(error).__name__ == "LocalEntryNotFoundError"
    return error.__cause__ if is_wrapper and error.__cause__ else error


def is_hub_unreachable(error: BaseException) -> bool:
    """False if the hub answered with a refusal, a bad certificate or bad content, and for local errors."""
    error = _get_root_cause(error)
    if (response := getattr(error, "response", None)) is not None:
        return response.status_code in _GATEWAY_STATUSES
    is_network_error = any(base.__name__ in _NETWORK_ERROR_NAMES for base in type(error).__mro__)
    return is_network_error and _CERTIFICATE_ERROR not in str(error)


def describe_build_error(error: BaseException) -> str:
    cause = _get_root_cause(error)
    description = f"{type(cause).__name__}: {cause}"[:_MAX_CAUSE_LENGTH]
    is_hub_error = cause is not error or hasattr(cause, "response") or _CERTIFICATE_ERROR in description
    if is_hub_error and not is_hub_unreachable(error):
        return f"{description}. Check HF_ENDPOINT and the proxy, or pass --model DIR"
    return description


def build_hub_variables() -> dict[str, str]:
    """Xet transfers bypass HF_ENDPOINT and go to Hugging Face's own storage, so a mirror turns them off by default."""
    if os.environ.get("HF_ENDPOINT") and "HF_HUB_DISABLE_XET" not in os.environ:
        return {"HF_HUB_DISABLE_XET": "1"}
    return {}
