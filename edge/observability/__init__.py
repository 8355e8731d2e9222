"""Logs, metrics, alerts and usage statistics."""
