"""Runs and steps, with no I/O."""
