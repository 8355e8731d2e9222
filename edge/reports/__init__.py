"""Renders tool results as reports: HTML with charts, Markdown and xlsx."""
