"""The encoder's layers on the CPU, as int8 ONNX graphs."""

import os
from pathlib import Path
from threading import Lock

import onnxruntime

from .network import Hidden

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# A request is a few tokens long: past this, threads cost more than they save.
MAX_THREADS = 2
GRAPHS = ("lower.onnx", "upper.onnx", "tuned.onnx")


class CpuLayers:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sessions: dict[tuple[int, int], onnxruntime.InferenceSession] = {}
        self._loading = Lock()

    def __call__(self, stage: int, hidden: Hidden, *, alone: bool = True) -> Hidden:
        """From and to [texts, tokens, width]. Work that is alone ends soonest on two cores; a crowd, on one each."""
        session = self.session(stage, min(CORES, MAX_THREADS) if alone else 1)
        output: Hidden = session.run(None, {"input": hidden})[0]
        return output

    def session(self, stage: int, threads: int = min(CORES, MAX_THREADS)) -> onnxruntime.InferenceSession:
        """Loaded on first use: no catalogue needs every stage."""
        with self._loading:
            if (stage, threads) not in self._sessions:
                self._sessions[stage, threads] = _session(self._folder / GRAPHS[stage], threads)
            return self._sessions[stage, threads]


def _session(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # The higher levels fuse in SkipLayerNormalization, which is slower than its parts on short texts.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])
