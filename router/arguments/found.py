"""The arguments of one call, as they are gathered."""

from dataclasses import dataclass, field
from typing import Any

from ...models.units import Span
from ..catalog.model import Parameter


@dataclass
class Found:
    values: dict[str, Any] = field(default_factory=dict)
    spans: dict[str, Span] = field(default_factory=dict)
    # Optional in the schema, but needed by the action that was chosen.
    needed: list[str] = field(default_factory=list)
    confidence: float = 1.0
    doubt: str = ""  # the weakest point, in words
    _weakest: float = 1.0

    def put(self, parameter: Parameter, value: Any, span: Span | None = None) -> None:
        if parameter.is_array:
            self.values.setdefault(parameter.name, []).append(value)
        else:
            self.values[parameter.name] = value
        if span:
            self.spans[f"{parameter.name}.{span[0]}" if parameter.name in self.spans else parameter.name] = span

    def weigh(self, chance: float, doubt: str) -> None:
        self.confidence *= chance
        if chance < self._weakest:
            self._weakest, self.doubt = chance, doubt

    def is_free(self, start: int, end: int) -> bool:
        return all(end <= left or start >= right for left, right in self.spans.values())
