"""Stores corrections and teacher examples, checks each change for regressions, and publishes updated routers."""

import logging
import random
import time
from collections.abc import Callable, Sequence
from threading import RLock

from ...router.catalog.model import Catalog
from ...router.errors import RequestError
from ...router.language.text import clean
from ...router.lessons import Lessons
from ...router.router import Router
from ...router.scoring import ExpectedCall
from ...router.teaching import broken
from ..config.schema import LearningSettings
from ..core.errors import ConflictError
from ..core.hashing import compute_digest
from ..inference.manager import ModelManager
from ..tools.risk import Risk, RiskClassifier
from .items import Learned, State
from .overlay import CorrectionOverlay, ExactMatchIndex, compute_signatures, extend_catalog, select_training_ids
from .repository import LearnedItemRepository
from .rule_mining import MIN_OCCURRENCES, mine_routing_rule

MAX_REPLAYED_HISTORY = 300
MAX_REPLAYED_EXAMPLES = 1000
# Every refit changes the prediction for a few examples near a decision boundary, in both directions.
MAX_REGRESSION_RATE = 0.01
MAX_TEXT_LENGTH = 2000
log = logging.getLogger("mtrouter.learning")


class RouterUpdater:
    """All methods are blocking. `publish` is called with each new router."""

    def __init__(
        self,
        store: LearnedItemRepository,
        engine: ModelManager,
        settings: LearningSettings,
        publish: Callable[[Router], None],
        suggest_phrases: Callable[[Sequence[Learned]], list[str]],
    ):
        self.repository = store
        self._engine = engine
        self._settings = settings
        self._publish = publish
        self._lock = RLock()
        self._catalog = Catalog()
        self._exact_matches = ExactMatchIndex()
        self._overlay: CorrectionOverlay | None = None
        self._fitted_ids: frozenset[str] = frozenset()  # the learned examples in the active model
        self._target_ids: frozenset[str] = frozenset()  # the learned examples that it should contain
        self._revision: str | None = None
        self._next_fit = 0.0
        self.suggest_phrases = suggest_phrases

    def load_router(self, catalog: Catalog, *, may_fit: bool = False) -> Router:
        """Return a router for `catalog` with the corrections applied.

        It includes the learned training examples if that model is cached or `may_fit` is set. Otherwise a later refit
        adds them.
        """
        ids = select_training_ids(self.repository, "live")
        extended_catalog = extend_catalog(catalog, self.repository.find_by_ids(ids))
        if ids and (may_fit or self._engine.has_fitted(extended_catalog, "learned")):
            router = self._engine.router(extended_catalog, "learned")
        else:
            ids = []
            router = self._engine.router(catalog)
        with self._lock:
            self._overlay = CorrectionOverlay(router, self._exact_matches)
            self._catalog = catalog
            self._fitted_ids = frozenset(ids)
            self._revision = "stale"
            return self._overlay.apply_corrections(self.repository)

    def sync_router(self) -> None:
        """Publish a new router if this or another process has changed the learned items."""
        with self._lock:
            if self._overlay and (revision := self.repository.get_revision()) != self._revision:
                self._target_ids = frozenset(select_training_ids(self.repository, "live"))
                # A withdrawn example must stop applying now, even if the others are then unused until the next refit.
                dropped_ids = list(self._fitted_ids - self._target_ids)
                if dropped_ids and self.repository.count(id=dropped_ids, state="live") < len(dropped_ids):
                    self._publish(self.load_router(self._catalog))
                else:
                    self._publish(self._overlay.apply_corrections(self.repository))
                self._revision = revision

    def add_correction(self, text: str, action: str, calls: list[ExpectedCall], caller: str) -> Learned:
        if len(text) > MAX_TEXT_LENGTH or not clean(text).key:
            raise RequestError(f"a correction's text must have words, and at most {MAX_TEXT_LENGTH:,} characters")
        item = Learned.model_validate({"kind": "example", "source": "person", "state": "live", "action": action})
        item.text = text
        item.calls = calls
        item.caller = caller
        item.topic = compute_digest(action if action in ("plan", "pass") else [call.tool for call in calls])
        with self._lock:
            self.sync_router()
            superseded_states: dict[str, State] = dict.fromkeys(self._exact_matches.find_ids(clean(text).key), "off")
            item.breaks = self._find_item_regressions(item)
            item.state = "sentence_only" if item.breaks else "live"
            self.repository.commit_version("correction", [item], superseded_states)
            self.sync_router()
        return item

    def propose_rule_after(self, item: Learned) -> None:
        corrections = list(
            self.repository.find(50, kind="example", source="person", topic=item.topic, state=["live", "sentence_only"])
        )
        rules = list(self.repository.find(kind="phrases", topic=item.topic))
        last_rule_time = max((rule.created for rule in rules), default=0)
        fresh = [correction for correction in corrections if correction.created > last_rule_time]
        if len(fresh) < MIN_OCCURRENCES or len(item.calls) > 1 or self._overlay is None:
            return
        rule = mine_routing_rule(fresh, self._overlay.router)
        if rule is None or rule.priority != "P3":
            rule = mine_routing_rule(fresh, self._overlay.router, self.suggest_phrases(fresh))
        if rule and all(rule.phrases != other.phrases for other in rules):
            self.propose(rule)

    def propose(self, item: Learned) -> None:
        """Store a candidate. It is approved automatically if it is low-risk (P3) and causes no regression."""
        with self._lock:
            if item.kind != "data_rule":
                item.breaks = self._find_item_regressions(item)
            item.state = "live" if item.priority == "P3" and not item.breaks else "waiting"
            self.repository.commit_version("candidate", [item])
            self.sync_router()

    def add_teacher_example(self, text: str, call: ExpectedCall, caller: str) -> None:
        tool = self._catalog.tools.get(call.tool)
        topic = compute_digest(clean(text).key)
        if tool and len(text) <= MAX_TEXT_LENGTH and not self.repository.count(source="teacher", topic=topic):
            item = Learned(kind="example", source="teacher", state="pending", text=text, action="call", calls=[call])
            item.caller = caller
            item.topic = topic
            may_write = tool.effect is None and RiskClassifier(tool).classify_call(call.arguments or {}) > Risk.HARMLESS
            if tool.effect == "write" or may_write:
                item.state = "waiting"
                item.priority = "P1"
            self.repository.insert_unversioned(item)

    def set_approval(self, item_id: str, *, approved: bool) -> Learned:
        item = self.repository.get(item_id)
        if item.state == "kept" or (approved and item.state == "live"):
            raise ConflictError(f"the item {item_id} is already in the state `{item.state}`")
        item.state = "live" if approved else "rejected"
        item.is_approved = approved
        self.repository.commit_version("approved" if approved else "rejected", [item])
        self.sync_router()
        return item

    def refit_if_due(self) -> None:
        """Refit if the training examples have changed, but spend at most 20% of the elapsed time on fitting."""
        start_time = time.monotonic()
        if (
            self._overlay
            and start_time >= self._next_fit
            and (self._target_ids != self._fitted_ids or self.repository.count(state="pending"))
        ):
            try:
                self.refit()
            finally:
                self._next_fit = time.monotonic() + max(
                    self._settings.refit_interval, 4 * (time.monotonic() - start_time)
                )

    def refit(self) -> list[str]:
        """Refit, and return the texts that the pending examples would misroute.

        If there are any, the pending examples wait for a user's approval instead of becoming live.
        """
        catalog = self._catalog
        ids = select_training_ids(self.repository, "live", "pending")
        regressions: list[str] = []
        if pending_ids := {item.id for item in self.repository.find(state="pending")}:
            candidate = self._engine.router(extend_catalog(catalog, self.repository.find_by_ids(ids)), "learned")
            regressions = self._find_refit_regressions(candidate)
            # A user may have rejected some of them during the fit.
            pending_ids &= {item.id for item in self.repository.find(state="pending")}
            new_state: State = "waiting" if regressions else "live"
            self.repository.commit_version(
                "held back" if regressions else "fitted", states=dict.fromkeys(pending_ids, new_state)
            )
            log.info(
                "%d teacher examples %s", len(pending_ids), "are waiting for approval" if regressions else "are live"
            )
        if ids := select_training_ids(self.repository, "live"):
            extended_catalog = extend_catalog(catalog, self.repository.find_by_ids(ids))
            if not self._engine.has_fitted(extended_catalog, "learned"):
                self._engine.router(extended_catalog, "learned")  # fills the cache without holding the lock
        with self._lock:
            if catalog is self._catalog:
                self._publish(self.load_router(catalog))
                self.sync_router()
        return regressions

    def _load_confirmed_labels(self, router: Router) -> dict[str, str]:
        """Return the class label of each recent text that a user has confirmed by an approval or a correction."""
        items = self.repository.find(
            MAX_REPLAYED_HISTORY, kind="example", source=["person", "approval"], state=["live", "kept"]
        )
        return {item.text: label for item in items if (label := router.teaching.class_of(item.to_correction()))}

    def _find_item_regressions(self, item: Learned) -> list[str]:
        """Return the texts that are routed correctly now, but would not be with the score bias of `item`."""
        assert self._overlay is not None
        router = self._overlay.router
        active_signatures = self._overlay.signatures
        new_signatures = compute_signatures(item, router)
        before = router.with_lessons(Lessons({}, active_signatures))
        after = router.with_lessons(Lessons({}, [*active_signatures, *new_signatures]))
        examples = dict(pair for signature in new_signatures for pair in router.teaching.examples_near(signature))
        item_bias = Lessons({}, new_signatures)
        item_key = clean(item.text).key
        affected_cases = {
            text: label
            for text, label in (examples | self._load_confirmed_labels(router)).items()
            if clean(text).key != item_key and item_bias.sway(clean(text).clean)
        }
        # A confirmed text may belong to another caller, so it is not disclosed.
        return [
            text if text in examples else "(a confirmed request)"
            for text in broken(before.teaching, after.teaching, affected_cases)
        ]

    def _find_refit_regressions(self, candidate: Router) -> list[str]:
        """Return the texts that `candidate` newly misroutes, or an empty list if they are within tolerance."""
        assert self._overlay is not None
        current = self._overlay.router
        all_examples = current.examples
        examples = dict(random.Random(0).sample(all_examples, min(len(all_examples), MAX_REPLAYED_EXAMPLES)))
        example_regressions = broken(current.teaching, candidate.teaching, examples)
        confirmed_regressions = broken(current.teaching, candidate.teaching, self._load_confirmed_labels(current))
        is_harmful = len(example_regressions) > MAX_REGRESSION_RATE * len(examples) or any(
            candidate.route(text).action == "call" for text in confirmed_regressions
        )
        return [*example_regressions, *confirmed_regressions] if is_harmful else []
