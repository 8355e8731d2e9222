"""Selects the requests to measure, and generates separate warm-up requests."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..router.catalog.model import Catalog
from ..router.errors import FileError
from ..router.language.text import clean
from ..router.scoring import Case, read_cases
from .training_examples import Examples

BUILTIN_REQUESTS_FILE = Path(__file__).with_name("requests.jsonl")
WARM_UP_REQUEST_COUNT = 20


@dataclass
class Workload:
    cases: list[Case]
    excluded_counts: dict[str, int]  # by exclusion reason
    warm_up_texts: list[str]

    @property
    def texts(self) -> list[str]:
        return [case.text for case in self.cases]


def read_requests(file: Path | None, catalog: Catalog) -> list[list[Case]]:
    """Returns the turns of each dialogue in `file`, or in the built-in requests if `file` is None."""
    try:
        return [dialogue.turns for dialogue in read_cases(file or BUILTIN_REQUESTS_FILE, catalog.tools)]
    except FileError:
        if file:
            raise
        raise FileError("the built-in requests require the factory pack. Specify a file with --requests.") from None


def build_workload(
    dialogues: list[list[Case]], examples: Examples, exact_match_keys: Iterable[str], limit: int | None
) -> Workload:
    """Excludes requests that would be unrealistically fast.

    A request that equals an example is resolved by exact-match lookup, and a duplicate hits the token caches.
    """
    example_keys = {*exact_match_keys, *(clean(text).key for text, _ in examples)}
    excluded_counts = Counter[str]()
    cases_by_key: dict[str, Case] = {}
    for case, *later_turns in filter(None, dialogues):
        excluded_counts["later turns of a dialogue"] += len(later_turns)
        key = clean(case.text).key
        if key in example_keys:
            excluded_counts["equal to an example"] += 1
        elif key in cases_by_key:
            excluded_counts["repeated"] += 1
        else:
            cases_by_key[key] = case
    if not cases_by_key:
        raise FileError("every request equals a catalog example. Specify other requests with --requests.")
    rng = random.Random(0)
    cases = rng.sample(list(cases_by_key.values()), min(len(cases_by_key), limit or len(cases_by_key)))
    excluded_counts["over --limit"] = len(cases_by_key) - len(cases)
    # An unmodified example would warm up only the exact-match lookup.
    modified_examples = [f"{text} ok" for text, _ in rng.choices(examples, k=WARM_UP_REQUEST_COUNT)]
    return Workload(
        cases=cases,
        excluded_counts={reason: count for reason, count in excluded_counts.items() if count},
        warm_up_texts=[text for text in modified_examples if clean(text).key not in cases_by_key],
    )
