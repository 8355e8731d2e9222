"""`mtrouter train`: fine-tune the encoder on the configured catalog."""

import importlib
import logging
import os
from importlib.util import find_spec
from pathlib import Path

from ...kernels.devices import GPUS, absence
from ...kernels.network import Network
from ...models.encoder import Encoder
from ...router.catalog.load import tuning_file
from ...router.errors import FileError, ModelError
from ...router.fitting.tuning import Course, tune
from ..config.schema import ResolvedSettings
from ..inference.artifact_cache import prepared_encoder
from ..tools.catalog_loader import create_catalog_loader, load_site_catalog, read_catalog
from ..tools.mcp_runner import CLOSE_TIMEOUT_SECONDS, McpClientPool

log = logging.getLogger("mtrouter")


def finetune_encoder(settings: ResolvedSettings, minutes: float) -> Path:
    """Return the path of the tuning file. It is next to the catalog, where every command looks for it."""
    if find_spec("torch") is None:
        raise ModelError("training needs torch. Install mtrouter with its `torch` extra.")
    inputs = _load_inputs(settings)
    output_file = tuning_file(settings.catalog)
    if not os.access(output_file.parent, os.W_OK):
        raise FileError(
            f"{output_file.parent}: cannot write the tuning file. Include the catalog from a writable directory."
        )
    encoder_directory = prepared_encoder(settings.model)
    device = _select_device(settings.device)
    log.info("Training on %s, for at most %g minutes.", device, minutes)
    tune(inputs, Encoder(encoder_directory), Network.load(encoder_directory), device, 60 * minutes).save(output_file)
    return output_file


def _load_inputs(settings: ResolvedSettings) -> Course:
    served_catalog = load_site_catalog(settings)
    mcp_clients = McpClientPool()
    try:
        loader = create_catalog_loader(mcp_clients, for_training=True)
        return Course(served_catalog, read_catalog(settings, loader)[0], loader.compounds, loader.scenes)
    finally:
        mcp_clients.close_unused_clients([], CLOSE_TIMEOUT_SECONDS)


def _select_device(requested_device: str) -> str:
    if requested_device == "auto":
        return next((device for device in GPUS if (absence(device) or _probe_device(device)) is None), "cpu")
    if requested_device not in GPUS:
        return "cpu"
    if (cause := absence(requested_device) or _probe_device(requested_device)) is not None:
        raise ModelError(f"cannot use {requested_device}: {cause}. `mtrouter doctor` names the remedy.")
    return requested_device


def _probe_device(device: str) -> str | None:
    try:
        importlib.import_module("torch_musa" if device == "musa" else "torch")
        importlib.import_module("torch").ones(1, device=device)
    except Exception as error:  # the exception type depends on the driver
        return f"{type(error).__name__}: {error}"
    return None
