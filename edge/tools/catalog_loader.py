"""Load the configured catalog, including the tools of its MCP servers and MTClaw's built-in tools."""

from ...router.catalog.load import Loader
from ...router.catalog.model import Catalog
from ..config.schema import FACTORY_PACK, ResolvedSettings
from .builtin import commands
from .mcp_runner import CLOSE_TIMEOUT_SECONDS, McpClientPool


def create_catalog_loader(mcp_clients: McpClientPool, *, for_training: bool = False) -> Loader:
    return Loader(mcp_clients.discover_tools, {"factory": FACTORY_PACK}, for_training=for_training)


def read_catalog(settings: ResolvedSettings, loader: Loader) -> tuple[Catalog, list[str]]:
    """Return the catalog and the names of its built-in tools."""
    loader.read(settings.catalog)
    builtin_names = commands.add_builtin_tools(loader) if settings.mtclaw else []
    return loader.finish(str(settings.catalog)), builtin_names


def load_site_catalog(settings: ResolvedSettings, *, for_training: bool = False) -> Catalog:
    """Load the catalog and close its MCP connections, for callers that route requests but run no tools."""
    mcp_clients = McpClientPool()
    try:
        return read_catalog(settings, create_catalog_loader(mcp_clients, for_training=for_training))[0]
    finally:
        mcp_clients.close_unused_clients([], CLOSE_TIMEOUT_SECONDS)
