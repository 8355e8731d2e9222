"""The catalogue: tools, their examples, and pools of values."""
