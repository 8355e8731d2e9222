"""Circuit breaker: after consecutive upstream failures, reject requests except for one trial request per cooldown."""

import time

from ..observability import metrics

FAILURE_THRESHOLD = 3
INITIAL_COOLDOWN_SECONDS = 2.0
MAX_COOLDOWN_SECONDS = 30.0


class CircuitBreaker:
    def __init__(self) -> None:
        self._consecutive_failure_count = 0
        self._cooldown_seconds = INITIAL_COOLDOWN_SECONDS
        self._next_trial_time = 0.0

    @property
    def is_open(self) -> bool:
        return self._consecutive_failure_count >= FAILURE_THRESHOLD

    def admit_request(self) -> bool:
        """Return whether a request may be sent. While the breaker is open, an admitted request is the trial."""
        if not self.is_open:
            return True
        if time.monotonic() < self._next_trial_time:
            return False
        self._cooldown_seconds = min(2 * self._cooldown_seconds, MAX_COOLDOWN_SECONDS)
        # If the trial request never records an outcome, the next trial is admitted after the maximum cooldown.
        self._next_trial_time = time.monotonic() + MAX_COOLDOWN_SECONDS
        return True

    def record_outcome(self, *, is_success: bool) -> None:
        if is_success:
            self._consecutive_failure_count = 0
            self._cooldown_seconds = INITIAL_COOLDOWN_SECONDS
        else:
            self._consecutive_failure_count += 1
        self._next_trial_time = time.monotonic() + self._cooldown_seconds
        metrics.BREAKER_OPEN.set(self.is_open)
