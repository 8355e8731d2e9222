"""Adapters for OpenAI clients, OpenClaw and BossAgents."""
