"""Random numbers, written as people write them, to fill examples with."""

import random
from typing import Any

import cn2an

from .numerals import SMALL_NUMBERS, find_numerals

_ENGLISH = {value: word for word, value in SMALL_NUMBERS.items()}
_IDIOMS = {
    True: "半 两 一 1.5万 2万 3千 两千五 一万二 三百六 2.5 0.8 5k 1,500 十几 几十 三十多".split(),  # noqa: SIM905
    False: ["a dozen", "half a", "two hundred", "a thousand", "two dozen", "a", "2.5", "0.5", "5k", "1.2 million"],
}


def spell_number(schema: dict[str, Any], chinese: bool, rng: random.Random) -> tuple[str, float | None]:
    if "maximum" not in schema and "enum" not in schema and rng.random() < 0.15:
        idiom = rng.choice(_IDIOMS[chinese])
        return idiom, find_numerals(f"{idiom} x")[0].value
    number = _draw(schema, rng)
    style = rng.random()
    if chinese and style < 0.45:
        spelt = str(cn2an.an2cn(str(number)))
        return ("两" + spelt[1:] if spelt[:2] in ("二", "二百", "二千", "二万") else spelt), number
    if not chinese and style < 0.3 and number in _ENGLISH:
        return _ENGLISH[int(number)], number
    return (f"{number:,}" if style > 0.7 else str(number)), number


def _draw(schema: dict[str, Any], rng: random.Random) -> float:
    listed = [choice for choice in schema.get("enum", []) if isinstance(choice, int | float)]
    if listed:
        return rng.choice(listed)
    if "maximum" in schema:
        highest = int(min(schema["maximum"], 10**9))
        return rng.randint(min(int(max(schema.get("minimum", 1), -(10**9))), highest), highest)
    return rng.choice([rng.randint(1, 12), rng.randint(1, 99), rng.randint(1, 9)]) * rng.choice(
        [1, 1, 1, 10, 100, 1000]
    )
