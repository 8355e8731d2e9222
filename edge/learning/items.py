"""Models of a learned or proposed item: an example, a routing rule or a data rule."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from ...router.decision import Action
from ...router.lessons import Lesson
from ...router.scoring import ExpectedCall
from ..domain.run import generate_id, get_utc_now

Kind = Literal["example", "phrases", "data_rule", "evidence"]
Source = Literal["person", "teacher", "corrections", "errors", "approval"]
State = Literal["live", "sentence_only", "pending", "waiting", "rejected", "off", "kept"]


class Repair(BaseModel):
    """In one type's records, a field's value becomes another. With no field, a name gains an alias."""

    type: str
    field: str = ""
    before: Any = None
    after: Any = None

    def to_rule(self) -> dict[str, object]:
        field = self.field
        before, after = self.before, self.after
        if field:
            condition = f"missing({field})" if before is None else f"{field} == {before!r}"
            value = repr(after)
        else:
            condition = f"title == {before!r} and not contains(aliases, {after!r})"
            value = f"aliases + ';' + {after!r} if aliases else {after!r}"
        return {
            "capability": "repair",
            "group": "data",
            "type": self.type,
            "when": condition,
            "set": {field or "aliases": value},
        }


class Learned(BaseModel):
    id: str = Field(default_factory=lambda: generate_id()[:16])
    created: float = Field(default_factory=lambda: get_utc_now().timestamp())
    kind: Kind = Field(description="An example; a routing rule, as `phrases`; or a rule for the records.")
    source: Source
    state: State = Field(
        description="`pending`: it goes live with the next fit, if that breaks nothing. `waiting`: for a person. "
        "`sentence_only`: it decides its own sentence, and would break others if it applied to rewordings."
    )
    caller: str = Field(default="", exclude=True)
    topic: str = Field(default="", exclude=True)  # a hash that groups items about the same correction or error
    priority: Literal["P0", "P1", "P2", "P3"] = "P3"
    text: str = ""
    action: Action = "pass"
    calls: list[ExpectedCall] = []
    phrases: list[str] = []
    rule: dict[str, Any] | None = None
    repair: Repair | None = Field(default=None, description="What `rule` does.")
    breaks: list[str] = Field(default=[], description="Examples that were routed rightly, and would not be.")
    is_approved: bool = Field(default=False, description="A person has approved it, whatever it breaks.")

    def to_correction(self, text: str | None = None) -> Lesson:
        return Lesson(text or self.text, self.action, [(call.tool, call.arguments) for call in self.calls])
