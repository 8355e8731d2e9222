"""Applies learned items to a router: user corrections as an overlay, and teacher examples as training data."""

from collections.abc import Container, Iterable
from dataclasses import replace

from ...router.catalog.model import Catalog, Example
from ...router.language.text import clean
from ...router.lessons import Lesson, Lessons, Wording
from ...router.router import Router
from .items import Learned
from .repository import LearnedItemRepository

# This many of the latest corrections bias the scores of paraphrases immediately. Older ones become training data.
MAX_BIAS_CORRECTIONS = 500
# Fitting takes cubic time and quadratic memory in this number. If there are more examples, the latest are used.
MAX_TRAINING_EXAMPLES = 4000
# Corrections become training data in batches of this size, so that not every correction triggers a refit.
REFIT_BATCH_SIZE = 100
MAX_EXACT_MATCHES = 50_000
USER_SOURCES = ("person", "corrections", "errors")


def compute_signatures(item: Learned, router: Router) -> list[Wording]:
    """Return the n-gram signature of the item's text, or of each of its phrases."""
    is_phrase = item.kind == "phrases"
    corrections = [item.to_correction(phrase) for phrase in item.phrases] if is_phrase else [item.to_correction()]
    signatures = (router.teaching.wording(correction, is_phrase=is_phrase) for correction in corrections)
    return [signature for signature in signatures if signature]


class ExactMatchIndex:
    """The request texts that users have corrected. An update loads only the items that are not yet in the index."""

    def __init__(self) -> None:
        self._entries: dict[str, tuple[str, Lesson]] = {}  # item id -> (Text.key, correction), oldest first

    def update(self, repository: LearnedItemRepository) -> None:
        ids = repository.list_ids(
            MAX_EXACT_MATCHES, kind="example", source=USER_SOURCES, state=["live", "sentence_only"]
        )
        new_items = repository.find_by_ids([item_id for item_id in ids if item_id not in self._entries])
        entries = self._entries | {item.id: (clean(item.text).key, item.to_correction()) for item in new_items}
        self._entries = {item_id: entries[item_id] for item_id in reversed(ids) if item_id in entries}

    def find_ids(self, text_key: str) -> list[str]:
        return [item_id for item_id, (key, _) in self._entries.items() if key == text_key]

    def get_corrections(self, tools: Container[str]) -> dict[str, Lesson]:
        """Return the corrections that call only `tools`, by text key."""
        return {
            key: correction
            for key, correction in self._entries.values()
            if all(tool in tools for tool, _ in correction.calls)
        }


class CorrectionOverlay:
    """Applies user corrections to one fitted router, and caches their n-gram signatures."""

    def __init__(self, router: Router, exact_matches: ExactMatchIndex) -> None:
        self.router = router
        self._exact_matches = exact_matches
        self._signatures_by_id: dict[str, list[Wording]] = {}
        self.signatures: list[Wording] = []

    def apply_corrections(self, repository: LearnedItemRepository) -> Router:
        self._exact_matches.update(repository)
        # The limit applies to each kind separately, so that newer corrections do not evict a phrase rule.
        ids = [
            item_id
            for kind in ("example", "phrases")
            for item_id in repository.list_ids(MAX_BIAS_CORRECTIONS, kind=kind, source=USER_SOURCES, state="live")
        ]
        new_items = repository.find_by_ids([item_id for item_id in ids if item_id not in self._signatures_by_id])
        cache = self._signatures_by_id | {item.id: compute_signatures(item, self.router) for item in new_items}
        self._signatures_by_id = {item_id: cache[item_id] for item_id in reversed(ids) if item_id in cache}
        self.signatures = [signature for signatures in self._signatures_by_id.values() for signature in signatures]
        corrections = self._exact_matches.get_corrections(self.router.catalog.tools)
        return self.router.with_lessons(Lessons(corrections, self.signatures))


def select_training_ids(repository: LearnedItemRepository, *states: str) -> list[str]:
    """Select older user corrections and teacher examples. Each source is guaranteed half of MAX_TRAINING_EXAMPLES."""
    teacher_ids = repository.list_ids(MAX_TRAINING_EXAMPLES, kind="example", source="teacher", state=states)
    correction_ids = []
    correction_count = repository.count(kind="example", source="person", state="live")
    if correction_count > MAX_BIAS_CORRECTIONS:
        limit = max(MAX_TRAINING_EXAMPLES // 2, MAX_TRAINING_EXAMPLES - len(teacher_ids))
        offset = MAX_BIAS_CORRECTIONS - REFIT_BATCH_SIZE + correction_count % REFIT_BATCH_SIZE
        correction_ids = repository.list_ids(limit, offset, kind="example", source="person", state="live")
    return correction_ids + teacher_ids[: MAX_TRAINING_EXAMPLES - len(correction_ids)]


def extend_catalog(catalog: Catalog, items: Iterable[Learned]) -> Catalog:
    """Return a copy of `catalog` in which each single-call item is an example of its tool."""
    tools = {name: replace(tool, examples=list(tool.examples)) for name, tool in catalog.tools.items()}
    for item in sorted(items, key=lambda item: (item.created, item.id)):
        if len(item.calls) == 1 and (tool := tools.get(item.calls[0].tool)):
            arguments = item.calls[0].arguments
            has_valid_arguments = arguments is not None and arguments.keys() <= tool.parameters.keys()
            tool.examples.append(Example(item.text, arguments if has_valid_arguments else None, is_learned=True))
    return replace(catalog, tools=tools)
