"""Implements `mtrouter teach`: collects examples from the upstream (teacher) model, then refits the router."""

import json
import logging
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ...router.documents import read_text
from ...router.errors import RouterError
from ..cloud.errors import UpstreamError
from ..domain.run import SYSTEM_CALLER
from ..tools.registry import ToolRegistry
from .labeling import generate_examples, label_requests, select_informative_requests
from .service import LearningService

if TYPE_CHECKING:
    from ..cloud.client import UpstreamClient

log = logging.getLogger("mtrouter")


async def run_distillation(
    upstream: "UpstreamClient",
    learning_service: LearningService,
    registry: ToolRegistry,
    requests_file: Path | None,
    examples_per_tool: int,
    max_requests: int,
) -> dict[str, int]:
    """Generate examples until each tool has `examples_per_tool`, label up to `max_requests` requests, and refit."""
    assert registry.router is not None
    repository = learning_service.updater.repository
    texts = list(map(_parse_request_line, read_text(requests_file).splitlines())) if requests_file else []
    learned_items = repository.find(kind="example", state=["live", "waiting", "pending"])
    learned_counts = Counter(call.tool for item in learned_items for call in item.calls)
    failures: list[UpstreamError] = []
    query_count = 0
    for name, tool in registry.catalog.tools.items():
        missing_count = examples_per_tool - len(tool.examples) - learned_counts[name]
        if missing_count <= 0:
            continue
        log.info("Asking for examples of %s.", name)
        query_count += 1
        try:
            for text, call in await generate_examples(upstream, registry, name, missing_count):
                learning_service.handle_teacher_label(text, [call], SYSTEM_CALLER)
        except UpstreamError as error:
            failures.append(error)
    requests = select_informative_requests(registry.router, texts, max_requests) if max_requests else []
    query_count += len(requests)
    for (text, _), calls in zip(requests, await label_requests(upstream, registry, requests), strict=True):
        if isinstance(calls, UpstreamError):
            failures.append(calls)
        else:
            learning_service.handle_teacher_label(text, calls, SYSTEM_CALLER)
    if failures and len(failures) == query_count:
        raise RouterError(f"every request to the cloud model failed. The last error: {failures[-1]}")
    await learning_service.run_job(learning_service.updater.refit)
    state_counts = {state: repository.count(source="teacher", state=state) for state in ("live", "waiting")}
    return {"questions": query_count, "failed": len(failures), **state_counts}


def _parse_request_line(line: str) -> str:
    """A line is either a JSON object with a `text` key, or plain text."""
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        return str(json.loads(line)["text"])
    return line
