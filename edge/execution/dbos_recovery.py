"""Crash recovery: each active run is a DBOS workflow, which DBOS executes again after a restart.

A workflow's only input is the run id. The run's database row is the checkpoint, because callers read that row, and
because DBOS would repeat an interrupted step. Results and secrets are therefore stored once, and an upgrade cannot
change the outcome of a replay.
"""

import asyncio
import itertools
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from dbos import DBOS, DBOSPortableJSONSerializer, SetWorkflowID
from filelock import FileLock, Timeout
from sqlalchemy.exc import DBAPIError

from ...router.errors import FileError
from ..domain.run import generate_id, get_utc_now
from ..storage.database import Database, create_sqlite_engine
from ..storage.sqlite_files import describe_error, discard_if_corrupt, suggest_remedy

# Only workflows of the same version are recovered.
WORKFLOW_VERSION = "1"
DELETE_BATCH_SIZE = 1000


class WorkflowRecovery:
    def __init__(self, directory: Path, database: Database) -> None:
        self._directory = directory
        self._database = database
        try:
            self._file = self._acquire_slot()
            # Identifies this server among those that share the database. It is stable across restarts.
            self.node_id = _load_server_id(self._file.with_suffix(".id"))
            if not database.is_shared:
                # Runs are checkpointed in the main database, and FailoverMonitor adopts those that DBOS misses.
                discard_if_corrupt(self._file)
            self._engine = (
                database.create_separate_engine() if database.is_shared else create_sqlite_engine(self._file, "FULL")
            )
            self._engine.connect().close()
        except (OSError, DBAPIError) as error:
            cause = describe_error(error)
            remedy = suggest_remedy(error, directory)
            raise FileError(f"cannot use the journal files in {directory} ({cause}). {remedy}.") from None

    def _acquire_slot(self) -> Path:
        """Servers that share a data directory use separate journal files, so that none recovers another's run."""
        for slot in itertools.count():
            self._lock = FileLock(self._directory / f"journal-{slot}.lock", timeout=0, thread_local=False)
            with suppress(Timeout):
                self._lock.acquire()
                break
        return self._directory / f"journal-{slot}.db"

    def open(self, execute_workflow: Callable[[str, str], Awaitable[None]]) -> None:
        """`execute_workflow` takes a run id and a workflow id. Call this on the event loop that must execute it."""
        engine = self._engine

        @DBOS.workflow(name="run")
        async def run_workflow(run_id: str) -> None:
            await execute_workflow(run_id, str(DBOS.workflow_id))

        self._workflow = run_workflow
        DBOS(
            config={
                "name": "mtrouter",
                "system_database_url": engine.url.render_as_string(hide_password=False),
                "executor_id": self.node_id,
                "system_database_engine": engine,
                "application_version": WORKFLOW_VERSION,
                "serializer": DBOSPortableJSONSerializer(),
                "use_listen_notify": False,
                "log_level": "ERROR",
            }
        )
        DBOS.launch()

    async def start_workflow(self, run_id: str, workflow_id: str) -> None:
        with SetWorkflowID(workflow_id):
            await DBOS.start_workflow_async(self._workflow, run_id)

    async def delete_finished_workflows(self) -> None:
        while finished := await DBOS.list_workflows_async(
            status=["SUCCESS", "ERROR"],
            end_time=(get_utc_now() - timedelta(minutes=10)).isoformat(),
            limit=DELETE_BATCH_SIZE,
            load_input=False,
            load_output=False,
        ):
            await DBOS.delete_workflows_async([workflow.workflow_id for workflow in finished])

    async def close(self) -> None:
        # DBOS made its thread pool the loop's default executor, and shuts it down. Later shutdown steps need one.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())
        await asyncio.to_thread(DBOS.destroy)
        self._lock.release()


def _load_server_id(file: Path) -> str:
    """A missing or damaged id is replaced."""
    if file.exists() and re.fullmatch(rb"[0-9a-f]{32}", content := file.read_bytes()):
        return content.decode()
    file.write_text(server_id := generate_id())
    return server_id
