"""Uses the upstream model to generate examples, label requests and suggest phrases for a routing rule."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from ...router.decision import Call, Decision
from ...router.language.text import clean
from ...router.lessons import grams_in
from ...router.router import Router
from ..cloud.errors import UpstreamError
from ..cloud.tool_selection import extract_json_object, request_completion, select_tools
from ..execution.formatting import as_json
from ..tools.redaction import mask_request_text
from ..tools.registry import ToolRegistry
from .items import Learned

if TYPE_CHECKING:
    from ..cloud.client import UpstreamClient

MAX_CONCURRENCY = 4
SUGGESTION_TIMEOUT_SECONDS = 4.0  # the learning thread is blocked meanwhile, which delays the next correction
NEAR_DUPLICATE_THRESHOLD = 0.7  # Jaccard similarity of the n-gram sets
EXAMPLES_PROMPT = """Write {count} different requests that a person might type to get this tool called: terse, \
polite and spoken, about two thirds in Chinese and the rest in English. Each string argument must appear in its text \
exactly. Answer with JSON: {{"examples": [{{"text": "...", "arguments": {{}}}}]}}
The tool: {tool}
Other tools, which these must not ask for: {others}"""
PHRASES_PROMPT = """These requests all mean the same: {texts}
Which words in them carry that meaning? Answer with JSON: {{"phrases": ["..."]}}, copying each exactly."""


class _Example(BaseModel):
    text: str
    arguments: dict[str, object] = {}


class _Examples(BaseModel):
    examples: list[_Example]


class _Phrases(BaseModel):
    phrases: list[str]


async def _request_json(upstream: "UpstreamClient", prompt: str, key: str) -> object:
    response = await request_completion(upstream, {"messages": [{"role": "user", "content": prompt}]})
    return extract_json_object(key, response.text)


async def generate_examples(
    upstream: "UpstreamClient", registry: ToolRegistry, tool: str, count: int
) -> list[tuple[str, Call]]:
    other_tools = [name for name in registry.catalog.tools if name != tool][:60]
    prompt = EXAMPLES_PROMPT.format(
        count=count, tool=as_json(registry.get_definition(tool)["function"]), others=", ".join(other_tools)
    )
    try:
        examples = _Examples.model_validate(await _request_json(upstream, prompt, "examples")).examples
    except ValidationError:
        raise UpstreamError(f"the response contains no examples for {tool} in the requested JSON format") from None
    return [(example.text, Call(tool, example.arguments)) for example in examples[:count] if clean(example.text).key]


def select_informative_requests(router: Router, texts: Iterable[str], count: int) -> list[tuple[str, Decision]]:
    """Select up to `count` texts by uncertainty sampling. Near duplicates of a selected text are ranked last."""
    texts_by_key = {
        clean(text).key: mask_request_text(text, ()) for text in texts if text.strip() and len(text) <= 2000
    }
    uncertain = [(text, decision) for text in texts_by_key.values() if (decision := router.route(text)).is_unsure]
    selected = []
    near_duplicates = []
    selected_ngrams: list[set[str]] = []
    for text, decision in sorted(uncertain, key=lambda request: _compute_uncertainty(request[1]), reverse=True):
        ngrams = {ngram for ngram, _ in grams_in(clean(text).clean)}
        if any(len(ngrams & other) > NEAR_DUPLICATE_THRESHOLD * len(ngrams | other) for other in selected_ngrams):
            near_duplicates.append((text, decision))
        else:
            selected.append((text, decision))
            selected_ngrams.append(ngrams)
        if len(selected) == count:
            break
    return [*selected, *near_duplicates][:count]


def _compute_uncertainty(decision: Decision) -> float:
    confidences = [candidate.confidence for candidate in decision.candidates]
    second = confidences[1] if len(confidences) > 1 else 0.0
    return confidences[0] * (1 - confidences[0]) + second


async def label_requests(
    upstream: "UpstreamClient", registry: ToolRegistry, requests: list[tuple[str, Decision]]
) -> list[list[Call] | UpstreamError]:
    semaphore = asyncio.Semaphore(MAX_CONCURRENCY)

    async def label_request(text: str, decision: Decision) -> list[Call] | UpstreamError:
        async with semaphore:
            try:
                return (await select_tools(upstream, [], text, decision, registry)).calls
            except UpstreamError as error:
                return error

    return await asyncio.gather(*(label_request(text, decision) for text, decision in requests))


async def request_phrase_suggestions(upstream: "UpstreamClient", corrections: Sequence[Learned]) -> list[str]:
    """Return the phrases that the model suggests, but only those that occur in the text of a correction."""
    texts = [clean(item.text).clean for item in corrections]
    try:
        request = _request_json(upstream, PHRASES_PROMPT.format(texts=as_json(texts)), "phrases")
        phrases = _Phrases.model_validate(await asyncio.wait_for(request, SUGGESTION_TIMEOUT_SECONDS)).phrases
    except (UpstreamError, ValidationError, asyncio.TimeoutError):
        return []
    normalized_phrases = (clean(phrase).key for phrase in phrases[:5])
    return [phrase for phrase in normalized_phrases if len(phrase) > 1 and any(phrase in text for text in texts)]
