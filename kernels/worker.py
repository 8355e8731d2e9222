"""The process that holds torch and the GPU. Whatever the driver does to it, the server lives.

Run as `python -m mtrouter.kernels.worker DEVICE FOLDER SOCKET`. Each message gets one reply: (result, None), or
(None, what went wrong), after which it ends.
"""

import importlib
import os
import signal
import sys
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from .network import Network
from .sensors import read_sensors


def _serve(device: str, folder: Path, server: Connection) -> None:
    # Otherwise a broken torch_musa makes `import torch` itself fail, and hides the cause.
    os.environ["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0"
    import torch

    from .torch_layers import TorchLayers

    facts: dict[str, Any] = {"torch": str(torch.__version__)}
    if device == "musa":
        facts["torch_musa"] = str(importlib.import_module("torch_musa").__version__)
    api = getattr(torch, device)
    if not api.is_available():
        raise RuntimeError(f"torch {torch.__version__} finds no {device} device")
    if device != "cpu":
        torch.set_num_threads(1)
        facts |= {"name": api.get_device_name(0), "capability": ".".join(map(str, api.get_device_capability(0)))}
    network = Network.load(folder)
    layers = TorchLayers(network, device)
    work: dict[str, Any] = {
        "run": layers,
        "reference": lambda stage, texts: TorchLayers(network, "cpu")(stage, texts),
        "facts": lambda: facts | {"graphs": layers.graphs},
        "sensors": lambda: read_sensors(device),
    }
    while True:
        name, *arguments = server.recv()
        server.send((work[name](*arguments), None))


def _describe_error(error: BaseException) -> str:
    """Includes the chain of causes: torch_musa wraps the dynamic loader's error in a generic ImportError."""
    description = " ".join(f"{type(error).__name__}: {error}".split())
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return f"{_describe_error(cause)}, which caused {description}" if cause else description


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when the server does
    server = Connection(int(sys.argv[3]))
    try:
        _serve(sys.argv[1], Path(sys.argv[2]), server)
    except (EOFError, ConnectionError):
        pass
    except Exception as error:
        server.send((None, _describe_error(error)))


if __name__ == "__main__":
    main()
