"""From a request to a run: idempotency, sessions and routing."""
