"""One request: its pieces, its cues, and its clauses, each worked out once."""

from collections.abc import Callable

from ..models.lazy import lazy
from .classifier import Clause, Verdict
from .language.cues import Cue, find_cues
from .language.pieces import Piece, after_opening, find_pieces
from .language.text import Text


class Request:
    def __init__(self, text: Text, clause_of: Callable[[Text], Clause]) -> None:
        self.text = text
        self.whole = clause_of(text)
        self._clause_of = clause_of
        self._clauses: dict[tuple[int, int], Clause] = {}

    @lazy
    def pieces(self) -> list[Piece]:
        return find_pieces(self.text.clean)

    @lazy
    def cues(self) -> list[Cue]:
        return find_cues(self.text.clean, self.pieces)

    def clause(self, start: int, end: int) -> Clause:
        if (start, end) == (self.pieces[0].start, self.pieces[-1].end):
            return self.whole
        if (start, end) not in self._clauses:
            self._clauses[start, end] = self._clause_of(self.text.part(after_opening(self.text.clean, start, end), end))
        return self._clauses[start, end]

    def judge(self, start: int, end: int) -> Verdict:
        return self.clause(start, end).quick
