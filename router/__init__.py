"""Text to Decision."""
