"""Hold the current catalog snapshot: fit its router at start-up, and replace it when a catalog file changes."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event

from sqlalchemy.exc import OperationalError

from ...router.errors import RouterError
from ...router.router import Router
from ..config.schema import ResolvedSettings
from ..inference.manager import ModelManager
from ..learning.router_updater import RouterUpdater
from ..records.store_selector import RecordStoreSelector
from .registry_builder import ToolRegistryBuilder

POLL_SECONDS = 0.5
# Modification time, size and inode. None if the file cannot be accessed.
FileSignature = tuple[int, int, int] | None
log = logging.getLogger("mtrouter")


class CatalogReloader:
    def __init__(
        self,
        settings: ResolvedSettings,
        model_manager: ModelManager,
        registry_builder: ToolRegistryBuilder,
        record_stores: RecordStoreSelector,
        router_updater: RouterUpdater,
    ) -> None:
        self._settings = settings
        self._model_manager = model_manager
        self._registry_builder = registry_builder
        self._record_stores = record_stores
        self.router_updater = router_updater
        self.snapshot = registry_builder.build()
        self._loaded_signatures = self._read_signatures()
        self._is_serving = False
        self.is_ready = False
        self.load_error: str | None = None  # why the catalog on disk could not be loaded

    def fit_router(self, on_failure: Callable[[str, str], object] | None = None, *, stand_in: bool = False) -> None:
        """Block until the final router is on its device.

        With `stand_in`, an n-gram router serves requests during a slow download of the encoder.
        """
        self._is_serving = stand_in
        self._model_manager.start(self._fit_and_publish if stand_in else None)
        self._fit_and_publish()
        self._model_manager.choose_device(on_failure)
        self.is_ready = True

    def watch_catalog(self, stop: Event, on_reload: Callable[[], object]) -> None:
        """Poll the catalog files until `stop` is set. `on_reload` is called after each attempt to reload."""
        signatures = self._loaded_signatures
        built_at = time.monotonic()
        while not stop.wait(POLL_SECONDS):
            previous_signatures, signatures = signatures, self._read_signatures()
            # A file that changed during the last interval may be partially written.
            has_stable_change = signatures == previous_signatures and signatures != self._loaded_signatures
            if has_stable_change or self._is_discovery_due(built_at):
                self._reload_catalog()
                self._loaded_signatures = {
                    file: signatures.get(file, signature) for file, signature in self._read_signatures().items()
                }
                built_at = time.monotonic()
                on_reload()
            self._update_record_names()

    def publish_router(self, router: Router) -> None:
        """Ignore a router with different tools: a reload is in progress, and will install its own router."""
        if router.catalog.tools.keys() == self.snapshot.catalog.tools.keys():
            self.snapshot.router = router
            self._update_record_names()

    def _fit_and_publish(self) -> None:
        self.publish_router(self.router_updater.load_router(self.snapshot.catalog, may_fit=not self._is_serving))

    def _is_discovery_due(self, built_at: float) -> bool:
        discovery = self._settings.tools_registry
        if not (discovery.auto_discover and self._registry_builder.has_servers):
            return False
        return time.monotonic() - built_at > discovery.refresh_interval or self._registry_builder.has_changed_tool_list

    def _update_record_names(self) -> None:
        """Give the router the names in the real record store, which help it to extract arguments."""
        snapshot = self.snapshot
        if snapshot.router and (types := snapshot.roster.types):
            with suppress(OperationalError), self._record_stores.real_store.begin_read(types) as transaction:
                pooled_types = [
                    record_type
                    for name, record_type in types.items()
                    if record_type.pools and transaction.count_rows(name)
                ]
                snapshot.router.pools.also = [
                    (tuple(record_type.pools), transaction.get_name_index(record_type.name))
                    for record_type in pooled_types
                ]

    def _reload_catalog(self) -> None:
        old_snapshot = self.snapshot
        try:
            new_snapshot = self._registry_builder.build()
            if new_snapshot.catalog.for_deciding() == old_snapshot.catalog.for_deciding():
                new_snapshot.router = old_snapshot.router
            else:
                new_snapshot.router = self.router_updater.load_router(new_snapshot.catalog)
        except Exception as error:  # after any error in the new catalog, the old one remains usable
            self.load_error = str(error) if isinstance(error, RouterError) else repr(error)
            log.error("Keeping the last good catalogue. %s", self.load_error)
        else:
            self.snapshot = new_snapshot
            self.load_error = None
            log.info("Loaded the catalogue again, with %d tools.", len(new_snapshot.catalog.tools))
        self._registry_builder.close_unused_connections(self.snapshot)

    def _read_signatures(self) -> dict[Path, FileSignature]:
        return {file: _read_signature(file) for file in self._registry_builder.files}


def _read_signature(file: Path) -> FileSignature:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
