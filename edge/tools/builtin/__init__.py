"""MTClaw's built-in tools, and the restricted file system that they read."""
