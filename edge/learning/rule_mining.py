"""Derives a routing rule from repeated corrections to the same tool."""

from collections import Counter
from collections.abc import Sequence

from ...router.language.text import clean
from ...router.lessons import DISTINCTIVE, grams_in
from ...router.router import Router
from .items import Learned

MIN_OCCURRENCES = 3  # of the same correction or error, before a rule is proposed


def find_distinctive_phrases(item: Learned, router: Router) -> list[str]:
    """Return the n-grams of `item.text` that the examples of other tools do not use, highest weight first."""
    signature = router.teaching.wording(item.to_correction())
    text = clean(item.text).clean
    weights = signature.weights if signature else {}
    spans = {ngram: span for ngram, span in grams_in(text) if weights.get(ngram, 0) >= DISTINCTIVE}
    phrases = (text[slice(*spans[ngram])] for ngram in sorted(spans, key=lambda ngram: -weights[ngram]))
    return [phrase for phrase in phrases if len(phrase) > 1]


def mine_routing_rule(
    corrections: Sequence[Learned], router: Router, suggestions: Sequence[str] = ()
) -> Learned | None:
    """Build a phrase rule from `corrections` to one tool, which are ordered newest first.

    The rule uses a phrase that MIN_OCCURRENCES corrections share, or else `suggestions`, or else the most
    distinctive phrase of each of the latest corrections.
    """
    phrase_lists = [find_distinctive_phrases(item, router) for item in corrections]
    counts = Counter(phrase for phrases in phrase_lists for phrase in set(phrases))
    shared_phrases = [phrase for phrase in phrase_lists[0] if counts[phrase] >= MIN_OCCURRENCES]
    top_phrases = [phrases[0] for phrases in phrase_lists[:MIN_OCCURRENCES] if phrases]
    selected_phrases = shared_phrases[:1] or list(suggestions) or top_phrases
    if not selected_phrases:
        return None
    latest = corrections[0]
    rule = Learned(kind="phrases", source="corrections", state="waiting", caller=latest.caller, action=latest.action)
    rule.calls = [call.model_copy(update={"arguments": None}) for call in latest.calls]
    rule.phrases = list(dict.fromkeys(selected_phrases))
    rule.topic = latest.topic
    if all(router.catalog.tools[call.tool].effect == "read" for call in latest.calls):
        rule.priority = "P3" if shared_phrases else "P2"
    else:
        rule.priority = "P1"
    return rule
