"""The encoder, and routers fitted on it. It says what state it is in."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread

from ...kernels.devices import GPUS
from ...kernels.gpu import DeviceError
from ...models.encoder import Encoder
from ...router.catalog.model import Catalog
from ...router.errors import ModelError
from ...router.router import Router
from ..config.schema import Settings
from .artifact_cache import fitted_file, fitted_router, prepared_encoder, tuned_encoder
from .hub import HubUnreachableError

# A server whose fetch takes longer than this answers from n-grams in the meantime.
PATIENCE_SECONDS = 30.0
log = logging.getLogger("mtrouter")


class ModelManager:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.folder: Path | None = None
        self.encoder: Encoder | None = None
        self._encoder_folder: Path | None = None  # `folder`, or a tuned copy of it
        self._has_device = False
        self.detail = "preparing the encoder"

    @property
    def device(self) -> str:
        return self.encoder.devices.name if self.encoder else "cpu"

    @property
    def device_reason(self) -> str:
        """Why no better device is in use."""
        reasons = self.encoder.devices.reasons if self.encoder else {"any GPU": "there is no encoder to run on it"}
        usual = "it is the best" if self._settings.device == "auto" else "it was asked for"
        return "; ".join(f"not {device}: {cause}" for device, cause in reasons.items()) or usual

    def choose_device(self, on_failure: Callable[[str, str], object] | None = None) -> "ModelManager":
        """Blocks while a GPU is probed. `on_failure` hears of one that is there and does not work, then or later."""
        self._on_failure, self._has_device = on_failure, True
        self._place(self.encoder)
        return self

    def _place(self, encoder: Encoder | None) -> None:
        wanted = self._settings.device
        try:
            if encoder:
                encoder.devices.on_failure = self._on_failure or encoder.devices.on_failure
                encoder.devices.choose(wanted, encoder.proof)
            elif wanted in GPUS:
                raise DeviceError("there is no encoder to run on it")
        except DeviceError as error:
            raise ModelError(f"cannot use {wanted}: {error}. `mtrouter doctor` names the remedy.") from None

    def start(self, meanwhile: Callable[[], None] | None = None) -> "ModelManager":
        """Block until the encoder is loaded, or cannot be. If that takes long, call `meanwhile`."""
        preparing: Future[Path] = Future()
        Thread(target=self._prepare, args=[preparing], daemon=True).start()
        if meanwhile and wait([preparing], PATIENCE_SECONDS).not_done:
            self.detail = "still fetching the encoder; routing from n-grams alone until it arrives"
            meanwhile()
        try:
            self.folder = preparing.result()
        except HubUnreachableError as error:
            if self._settings.model:
                raise
            remedy = "Set HF_ENDPOINT to a mirror, or pass --model DIR, and start again."
            self.detail = f"{error}. Routing from n-grams alone, which solves fewer requests. {remedy}"
            log.warning("%s", self.detail)
        else:
            self.encoder, self._encoder_folder, self.detail = Encoder(self.folder), self.folder, "ok"
        return self

    def router(self, catalog: Catalog, shelf: str = "router") -> Router:
        """Blocks while it is fitted, unless it is in the cache."""
        folder = self._folder_for(catalog)
        fitted = fitted_router(catalog, folder, shelf)
        # A tuned encoder holds the plain one too, so a catalogue with no tuning can use either.
        if folder and folder not in (self.folder, self._encoder_folder):
            encoder = Encoder(folder)
            if self._has_device:
                self._place(encoder)
            self.encoder, self._encoder_folder = encoder, folder
        router = Router(fitted, self.encoder, self._settings.tolerated_error)
        router.warm_up()
        return router

    def has_fitted(self, catalog: Catalog, shelf: str) -> bool:
        return fitted_file(catalog, self._folder_for(catalog), shelf).exists()

    def _folder_for(self, catalog: Catalog) -> Path | None:
        return self.folder and tuned_encoder(self.folder, catalog.tuning)

    def router_on_device(self, catalog: Catalog) -> Router:
        """From the start, for those who need one router. The device comes last, once the encoder is settled."""
        router = self.start().router(catalog)
        self.choose_device()
        return router

    def _prepare(self, result: Future[Path]) -> None:
        try:
            result.set_result(prepared_encoder(self._settings.model))
        except Exception as error:
            result.set_exception(error)
