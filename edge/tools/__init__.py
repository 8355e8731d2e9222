"""The tool registry, the runners (script, HTTP, MCP, BossAgents, built-in) and the approval policy."""
