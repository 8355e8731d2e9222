import hashlib


def compute_digest(*parts: object) -> str:
    """A 128-bit hex digest of the `repr` of plain values. Unlike `hash`, it is the same in every process."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
