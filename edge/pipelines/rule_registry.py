"""The active rules, and their usage statistics on real (not sample) records."""

import time
from collections.abc import Iterable
from threading import Lock
from typing import Any

import sqlalchemy as sa

from ..storage.database import Database
from ..storage.tables import rule_uses
from .definitions import PipelineCatalog
from .interpreter import RuleIndex
from .schema import Rule

_COUNTER_COLUMNS = ("runs", "hits", "seconds", "corrections")


class RuleRegistry:
    """Counters are buffered in memory until `flush_counters`, so a read-only request causes no database write."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._counters_lock = Lock()
        self._pending_counters: dict[str, dict[str, Any]] = {}
        # (catalog, learned rules, the index built from them). One tuple, so that threads replace it atomically.
        self._index_cache: tuple[object, object, RuleIndex] = (None, None, {})
        self.learned_rules: list[Rule] = []

    def get_rule_index(self, catalog: PipelineCatalog) -> RuleIndex:
        cached_catalog, cached_rules, rule_index = self._index_cache
        learned_rules = self.learned_rules
        if cached_catalog is not catalog or cached_rules is not learned_rules:
            rule_index = catalog.build_rule_index(learned_rules)
            self._index_cache = (catalog, learned_rules, rule_index)
        return rule_index

    def record_usage(self, usage: Iterable[tuple[str, int, float]]) -> None:
        for rule_id, hit_count, seconds in usage:
            self._increment_counters(rule_id, runs=1, hits=hit_count, seconds=seconds)

    def record_corrections(self, rule_ids: Iterable[str]) -> None:
        for rule_id in rule_ids:
            self._increment_counters(rule_id, corrections=1)

    async def flush_counters(self) -> None:
        with self._counters_lock:
            rows = list(self._pending_counters.values())
            self._pending_counters = {}
        if not rows:
            return
        insert = self._database.build_insert(rule_uses)
        updates: dict[str, Any] = {name: rule_uses.c[name] + insert.excluded[name] for name in _COUNTER_COLUMNS}
        updates["last_hit"] = sa.func.coalesce(insert.excluded.last_hit, rule_uses.c.last_hit)
        statement = insert.on_conflict_do_update(index_elements=["id"], set_=updates)
        await self._database.run_transaction(lambda connection: connection.execute(statement, rows))

    async def list_rules(self, catalog: PipelineCatalog) -> list[dict[str, Any]]:
        await self.flush_counters()
        rows = await self._database.run_transaction(lambda connection: connection.execute(rule_uses.select()).all())
        counters_by_rule = {row.id: row for row in rows}
        return [
            rule.model_dump(exclude_none=True) | _build_statistics(counters_by_rule.get(rule.id))
            for rule in (*catalog.rules.values(), *self.learned_rules)
        ]

    def _increment_counters(self, rule_id: str, **increments: float) -> None:
        with self._counters_lock:
            row = self._pending_counters.setdefault(
                rule_id, {"id": rule_id, "last_hit": None, **dict.fromkeys(_COUNTER_COLUMNS, 0)}
            )
            for name, increment in increments.items():
                row[name] += increment
            if increments.get("hits"):
                row["last_hit"] = time.time()


def _build_statistics(counters: sa.Row[Any] | None) -> dict[str, Any]:
    return {
        "hit_count": counters.hits if counters else 0,
        "last_hit_at": counters.last_hit if counters else None,
        "avg_duration_ms": round(1000 * counters.seconds / counters.runs, 3) if counters and counters.runs else None,
        "user_correction_count": counters.corrections if counters else 0,
    }
