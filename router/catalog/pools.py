"""Known values, such as a site's own material names, and where a text mentions them."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from ...models.spans import MAX_SPAN_UNITS
from ...models.units import UNIT, Mark
from ..language.text import clean


class Known(Protocol):
    longest: dict[str, int]

    def __contains__(self, value: object) -> bool: ...


class Pools:
    def __init__(self, pools: Mapping[str, Iterable[str]]) -> None:
        self._pools_of: dict[str, tuple[str, ...]] = {}
        self._longest: dict[str, int] = {}  # by first unit, in characters
        # Names that are learned of after fitting, each set with the pools that it belongs to.
        self.also: list[tuple[tuple[str, ...], Known]] = []
        self.names: set[str] = set()
        for pool, values in pools.items():
            for value in {clean(value).clean for value in values}:
                if first := UNIT.match(value):
                    self.names.add(pool)
                    self._pools_of[value] = (*self._pools_of.get(value, ()), pool)
                    self._longest[first[0]] = max(len(value), self._longest.get(first[0], 0))

    def pools_of(self, value: str) -> tuple[str, ...]:
        pools = self._pools_of.get(value, ())
        # A short code, such as 12, is more often something else.
        for more, known in self.also if len(value) > (3 if value.isascii() else 1) else ():
            pools += tuple(pool for pool in more if pool not in pools) if value in known else ()
        return pools

    def mentions(self, text: str) -> list[Mark]:
        """Each known value that is not part of a longer one."""
        units = [match.span() for match in UNIT.finditer(text)]
        found: list[Mark] = []
        longest = [self._longest, *(known.longest for _, known in self.also)]
        for index, (start, first_end) in enumerate(units):
            reach = start + max(each.get(text[start:first_end], 0) for each in longest)
            covered = found[-1][1] if found else 0
            ends = (
                [end for _, end in units[index : index + MAX_SPAN_UNITS] if covered < end <= reach]
                if reach > start
                else []
            )
            for end in reversed(ends):
                if pools := self.pools_of(text[start:end]):
                    found += [(start, end, pool) for pool in pools]
                    break
        return found
