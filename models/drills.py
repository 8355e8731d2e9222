"""What the encoder is trained on, and how hard."""

from dataclasses import dataclass


@dataclass
class Drill:
    text: str
    classes: list[int]  # one for each request in it; none if they are not known
    tags: list[tuple[int, int, int]] | None  # each argument's start, end and kind; None if they are not known
    joints: list[int]  # where each further request begins


@dataclass(frozen=True)
class Recipe:
    layers: int
    steps: int
    batch: int
    rate: float
    dropout: float
    blanked: float  # the share of words
    span_weight: float
    seed: int = 0
