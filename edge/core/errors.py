"""Errors that reject a well-formed request. Each maps to an HTTP status."""

from ...router.errors import RouterError


class NotFoundError(RouterError):
    """The resource does not exist, or belongs to another caller."""


class ConflictError(RouterError):
    """The request conflicts with the current state of the resource."""


class BusyError(RouterError):
    """A capacity limit has been reached. A retry may succeed."""


class NotReadyError(RouterError):
    """The router is still being fitted."""


class RoutingError(RouterError):
    """The router raised an unexpected exception."""
