"""Execute runs: step scheduling, state transitions, crash recovery and answer formatting."""
