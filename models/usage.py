"""How often a term is part of a request's wording, and how often part of a name.

In "how much stainless pipe is left", the name says little about the tool, yet its rare words would outweigh the rest.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Term = TypeVar("Term", bound=Hashable)
SMOOTHING = 0.6


class Usage(Generic[Term]):
    def __init__(self, texts: Iterable[tuple[Iterable[Term], Iterable[Term]]]) -> None:
        """Each text is its terms, and those of them that are wording."""
        self.uses: Counter[Term] = Counter()
        self._as_wording: Counter[Term] = Counter()
        for terms, wording in texts:
            distinct = set(terms)
            self.uses.update(distinct)
            self._as_wording.update(distinct.intersection(wording))
        # Terms that were seen once are the best guide to those never seen.
        once = [term for term, count in self.uses.items() if count == 1]
        self.unseen_share = (sum(self._as_wording[term] for term in once) + 1) / (len(once) + 1)

    def wording_share(self, term: Term) -> float:
        return (self._as_wording[term] + SMOOTHING * self.unseen_share) / (self.uses[term] + SMOOTHING)
