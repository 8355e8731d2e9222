"""Wait for a condition by polling it."""

import inspect
import textwrap
import time

POLL_INTERVAL_SECONDS = 0.02


def wait_until(condition, timeout_seconds=30):
    """Call `condition` until it returns a true value, and return that value. A timeout quotes its source code."""
    deadline = time.monotonic() + timeout_seconds
    while not (value := condition()):
        if time.monotonic() >= deadline:
            raise AssertionError(
                f"timed out after {timeout_seconds} s waiting for `{_describe_condition(condition)}`; "
                f"its last value was {value!r}"
            )
        time.sleep(POLL_INTERVAL_SECONDS)
    return value


def _describe_condition(condition):
    try:
        return textwrap.dedent(inspect.getsource(condition)).strip()
    except (OSError, TypeError):
        return repr(condition)
