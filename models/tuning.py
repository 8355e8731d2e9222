"""A tuning: what training has changed in a copy of the encoder's first layers, and what it was trained on."""

import zipfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats

FORMAT = 1
FACTS = "tuning.npz"  # in a tuned encoder's folder
_CHANGE = "change."


def mark_of(text: str) -> int:
    """Stands for an example or a name, so that a tuning holds none of the site's words."""
    return zlib.crc32(text.encode())


@dataclass
class Tuning:
    base: int  # the fingerprint of the network that it changes
    seen: frozenset[int]  # the marks of its examples and names. A head is calibrated on the others.
    tools: list[str]
    # From a token's vector, and a 1, to the log odds that a further request begins there. Empty if not learned.
    joints: Floats
    changes: Mapping[str, NDArray[Any]]

    @classmethod
    def load(cls, file: Path) -> "Tuning":
        """Raises ValueError if the file is no tuning."""
        try:
            with np.load(file) as arrays:
                if arrays["format"] != FORMAT:
                    raise ValueError("another version of mtrouter wrote it")
                changes = {name.removeprefix(_CHANGE): arrays[name] for name in arrays if name.startswith(_CHANGE)}
                seen, tools = frozenset(arrays["seen"].tolist()), arrays["tools"].tolist()
                return cls(int(arrays["base"]), seen, tools, arrays["joints"], changes)
        except (KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise ValueError(f"it is damaged: {error}") from None

    def save(self, file: Path) -> None:
        facts: dict[str, Any] = {"format": FORMAT, "base": self.base, "tools": self.tools, "joints": self.joints}
        facts |= {"seen": np.array(sorted(self.seen), np.uint32)}
        facts |= {_CHANGE + name: each for name, each in self.changes.items()}
        partial = file.with_name(f".{file.name}")
        with partial.open("wb") as stream:
            np.savez_compressed(stream, **facts)
        partial.replace(file)

    def knows(self, tools: Iterable[str]) -> bool:
        return set(tools) <= set(self.tools)

    def has_seen(self, text: str) -> bool:
        return mark_of(text) in self.seen
