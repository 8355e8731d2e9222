"""The arguments of a call, read from its clause."""
