"""Errors, hashing, file permissions, temporary directories and the HTTP client."""
