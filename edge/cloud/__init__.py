"""The client for the upstream LLM, which may be any OpenAI-compatible server."""
