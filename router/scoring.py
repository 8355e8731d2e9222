"""Measure a router on labelled cases."""

import statistics
import unicodedata
import uuid
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from .decision import Action, Call, Decision
from .documents import read_documents, suggest
from .errors import FileError
from .router import MAX_CHARACTERS, Router


class ExpectedCall(BaseModel):
    tool: str
    arguments: dict[str, Any] | None = None  # None: judged by its tool alone


class Case(BaseModel):
    text: str = Field(pattern=r"\S", max_length=MAX_CHARACTERS)
    action: Action
    calls: list[ExpectedCall] = []
    tags: list[str] = []


class Dialogue(BaseModel):
    turns: list[Case]


def read_cases(file: Path, tools: Iterable[str]) -> list[Dialogue]:
    """A case on its own is a dialogue of one turn."""
    dialogues, known = [], set(tools)
    for document, start in read_documents(file):
        listed = (
            [(entry, start.at(n)) for n, entry in enumerate(document)]
            if isinstance(document, list)
            else [(document, start)]
        )
        for entry, place in listed:
            is_dialogue = isinstance(entry, dict) and "turns" in entry
            dialogues.append(
                place.validate(Dialogue, entry) if is_dialogue else Dialogue(turns=[place.validate(Case, entry)])
            )
            for call in (call for case in dialogues[-1].turns for call in case.calls if call.tool not in known):
                raise place.error(
                    f"`{call.tool}` is not in the catalogue. Is --catalog right? {suggest(call.tool, sorted(known))}"
                )
    if not dialogues:
        raise FileError(f'{file}:1: there are no cases. Write one to a line, as {{"text", "action", "calls"}}.')
    return dialogues


@dataclass
class Report:
    hits: Counter[str] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)
    stray_writes: int = 0
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)  # the right tool, and the first candidate
    failures: list[dict[str, Any]] = field(default_factory=list)
    times: list[float] = field(default_factory=list)

    def count(self, figure: str, hit: bool) -> None:
        self.hits[figure] += hit
        self.totals[figure] += 1

    def figures(self) -> dict[str, float]:
        """Shares in per cent, a count of stray writes, and times in milliseconds."""
        shares = {name: round(100 * self.hits[name] / self.totals[name], 1) for name in FIGURES if self.totals[name]}
        times = sorted(self.times)
        speed = {"p50_ms": round(statistics.median(times), 2), "p99_ms": round(times[len(times) * 99 // 100], 2)}
        return {"cases": len(times), **shares, "stray_writes": self.stray_writes, **speed}


FIGURES = ("top1", "solved", "wrong", "complexity", "declined", "context", "exact")


def evaluate(router: Router, dialogues: Iterable[Dialogue]) -> Report:
    report = Report()
    writes = {name for name, tool in router.catalog.tools.items() if tool.effect == "write"}
    for dialogue in dialogues:
        session = uuid.uuid4().hex if len(dialogue.turns) > 1 else None
        for turn, case in enumerate(dialogue.turns):
            decision = router.route(case.text, session)
            _score(report, case, decision, writes)
            if turn:
                report.count("context", is_exact(case, decision))
    return report


def _score(report: Report, case: Case, decision: Decision, writes: set[str]) -> None:
    exact = is_exact(case, decision)
    report.times.append(decision.elapsed_ms)
    report.count("exact", exact)
    report.count("wrong", decision.action == "call" and not exact)
    if case.action in ("call", "ask"):
        report.count("solved", exact)
        if len(case.calls) == 1:
            right, first = case.calls[0].tool, decision.candidates[0].tool
            report.count("top1", first == right)
            if first != right:
                report.confusions[right, first] += 1
    if case.action == "pass":
        report.count("declined", decision.action in ("pass", "plan"))
    else:
        report.count("complexity", (decision.complexity == "complex") == (case.action == "plan" or len(case.calls) > 1))
    if decision.action == "call":
        report.stray_writes += bool(
            {call.tool for call in decision.calls} & writes - {call.tool for call in case.calls}
        )
    if not exact:
        report.failures.append({**case.model_dump(exclude_none=True), "decision": asdict(decision)})


def is_exact(case: Case, decision: Decision) -> bool:
    if case.action != decision.action or case.action in ("plan", "pass"):
        return case.action == decision.action
    return len(case.calls) == len(decision.calls) and all(map(_same_call, case.calls, decision.calls))


def _same_call(expected: ExpectedCall, call: Call) -> bool:
    return expected.tool == call.tool and (
        expected.arguments is None or _plain(expected.arguments) == _plain(call.arguments)
    )


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return unicodedata.normalize("NFKC", value).casefold().strip() if isinstance(value, str) else value
