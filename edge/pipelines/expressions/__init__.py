"""The expression language of pipelines and rules."""
