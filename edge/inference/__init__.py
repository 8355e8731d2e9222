"""Loads the encoder and routers, and caches their artifacts."""
