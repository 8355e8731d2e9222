"""mtrouter turns a Chinese or English request into exact tool calls.

>>> import mtrouter
>>> mtrouter.load().route("硫酸还剩多少").calls
[Call(tool='inventory_monitor', arguments={'material': '硫酸'}, missing=[])]
"""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mtrouter.router.decision import Call, Candidate, Decision
from mtrouter.router.errors import FileError, ModelError, RequestError, RouterError

if TYPE_CHECKING:
    from mtrouter.router.router import Router

__all__ = ["Call", "Candidate", "Decision", "FileError", "ModelError", "RequestError", "RouterError", "load"]


def load(
    catalog: str | PathLike[str] | Iterable[Mapping[str, Any]] | None = None,
    *,
    config: str | PathLike[str] | None = None,
    data_dir: str | PathLike[str] | None = None,
    model: str | PathLike[str] | None = None,
    device: str | None = None,
    tolerated_error: float | None = None,
) -> "Router":
    """Returns a router for `catalog`: a file path or a list of tool definitions. The default is the factory pack.

    The first call downloads the encoder and fits the router. Later calls load both from the cache.
    """
    # Imported lazily, to keep `import mtrouter` and `mtrouter --help` fast.
    from mtrouter.edge.app.router_loader import load_router
    from mtrouter.edge.config.loader import load_settings
    from mtrouter.edge.inference.manager import ModelManager
    from mtrouter.router.catalog.load import catalog_of

    file, definitions = (catalog, None) if isinstance(catalog, str | PathLike) else (None, catalog)
    flags = {"catalog": file, "model": model and fspath(model), "device": device, "tolerated_error": tolerated_error}
    settings = load_settings(Path(config) if config else None, data_dir=data_dir, **flags)
    if definitions is None:
        return load_router(settings)
    tools = catalog_of(definitions)
    return ModelManager(settings).router_on_device(tools)
