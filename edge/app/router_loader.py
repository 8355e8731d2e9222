"""Load a router for callers that only route: the Python API, `mtrouter route` and `mtrouter eval`."""

from ...router.router import Router
from ..config.schema import DATABASE_FILE, ResolvedSettings
from ..inference.manager import ModelManager
from ..tools.catalog_loader import load_site_catalog


def load_router(settings: ResolvedSettings) -> Router:
    """If a database exists, the router includes its learned items and record names."""
    if not (settings.database or (settings.data_dir / DATABASE_FILE).exists()):
        catalog = load_site_catalog(settings)
        return ModelManager(settings).router_on_device(catalog)
    from .container import Application  # the storage layer takes about 0.3 s to import

    application = Application(settings, serving=False)
    application.reloader.fit_router()
    application.registry_builder.close_unused_connections(None)
    router = application.get_snapshot().router
    assert router is not None
    return router
