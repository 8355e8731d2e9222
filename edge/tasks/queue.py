"""The persistent task queue. Triggers and the scheduler add tasks, and the worker starts one run for each."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from ..domain.run import SYSTEM_CALLER
from ..storage.database import Database
from ..storage.tables import tasks

MAX_TASKS_PER_ROOT = 50
# A schedule that became due while the server was down still runs, if it is overdue by at most this long.
CATCH_UP_SECONDS = 6 * 3600


class TaskQueue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._task_added = asyncio.Event()

    def enqueue_task(self, task: dict[str, Any]) -> None:
        """Do nothing if the task's id exists, or if its `root` already has MAX_TASKS_PER_ROOT tasks."""
        row = {name: task[name] for name in ("id", "caller", "tool", "task_type", "root")}
        document = json.dumps({name: task[name] for name in ("arguments", "chain", "chinese", "triggered_by")})
        insert = self._database.build_insert(tasks).values(
            **row, created=time.time(), status="pending", document=document
        )
        count_query = sa.select(sa.func.count()).where(tasks.c.root == row["root"])

        def insert_task(connection: sa.Connection) -> None:
            if connection.execute(count_query).scalar_one() < MAX_TASKS_PER_ROOT:
                connection.execute(insert.on_conflict_do_nothing())

        self._database.enqueue_write(insert_task)
        self._task_added.set()

    def set_status(self, task_id: str, status: str, *, expected_status: str | None = None) -> None:
        """With `expected_status`, update the task only if that is its current status."""
        update = tasks.update().where(tasks.c.id == task_id).values(status=status)
        if expected_status is not None:
            update = update.where(tasks.c.status == expected_status)
        self._database.enqueue_write(lambda connection: connection.execute(update))

    async def list_tasks(self, caller: str, limit: int) -> list[dict[str, Any]]:
        query = (
            tasks.select()
            .where(tasks.c.caller.in_([caller, SYSTEM_CALLER]))
            .order_by(tasks.c.created.desc())
            .limit(limit)
        )
        rows = await self._database.run_transaction(lambda connection: connection.execute(query).mappings().all())
        return [
            {name: row[name] for name in row if name not in ("caller", "document")} | json.loads(row["document"])
            for row in rows
        ]

    async def list_pending(self, limit: int) -> Sequence[sa.Row[Any]]:
        query = tasks.select().where(tasks.c.status == "pending").order_by(tasks.c.created).limit(limit)
        return await self._database.run_transaction(lambda connection: connection.execute(query).all())

    async def wait_for_task(self, timeout: float) -> None:
        """Return when this process enqueues a task, or after `timeout` seconds."""
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._task_added.wait(), timeout)
        self._task_added.clear()

    async def delete_expired(self, retention_seconds: float) -> None:
        """A scheduled task must outlive CATCH_UP_SECONDS, or a restart would enqueue it again."""
        is_finished = tasks.c.status.not_in(["pending", "running", "needs_approval"])
        await self._database.delete_expired_rows(
            tasks.c.created, max(retention_seconds, 2 * CATCH_UP_SECONDS), is_finished
        )
