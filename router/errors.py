"""Errors that a user can mend. Each message names the cause, and the remedy where there is one."""


class RouterError(Exception):
    """The base of every error that mtrouter raises on purpose."""


class FileError(RouterError):
    """A mistake in a catalogue, a settings file or a file of cases."""


class ModelError(RouterError):
    """The encoder or the fitted model could not be made."""


class RequestError(RouterError, ValueError):
    """A request that is empty or too long."""
