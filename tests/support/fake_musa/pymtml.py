"""A fake of the vendor's monitoring library, with the calls that its README lists."""

from contextlib import nullcontext

mtmlGpuContext = mtmlMemoryContext = nullcontext
mtmlLibraryInit = object
mtmlLibraryInitDeviceByIndex = {0: {"used": 2**28, "total": 2**34, "load": 7, "temperature": 41}}.get


def _build_getter(name):
    return lambda card: card[name]


mtmlMemoryGetUsed, mtmlMemoryGetTotal = _build_getter("used"), _build_getter("total")
mtmlGpuGetUtilization, mtmlGpuGetTemperature = _build_getter("load"), _build_getter("temperature")
