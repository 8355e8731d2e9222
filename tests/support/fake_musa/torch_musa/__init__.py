"""A fake `musa` device that computes on the CPU. It checks placement, operators and graph capture, not MUSA.

MUSA_FAULT is `import`, `old_torch`, `unavailable`, `crash`, `capture`, or `wrong`, `memory` or `die` with the pass at
which it starts, as in `memory:100`. MUSA_TRACE names a file that gets each operator and event once.
"""

import os
from contextlib import contextmanager
from types import SimpleNamespace

import torch
from torch.utils._pytree import tree_flatten, tree_map
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

__version__ = "0+stand.in"
FAULT, _, _FROM = os.environ.get("MUSA_FAULT", "").partition(":")
if FAULT == "import":
    # torch_musa wraps the loader's error in this way.
    _cause = ImportError("libmudnn.so.2: cannot open shared object file")
    raise ImportError("Please try running Python from a different directory!") from _cause
if FAULT == "old_torch":
    raise RuntimeError("torch version must not be less than v2.0.0 when using torch_musa")
if FAULT == "crash":
    os.abort()

aten = torch.ops.aten
PRODUCTS = (aten.addmm.default, aten.bmm.default, aten.baddbmm.default)
_DEFAULT_STREAM = SimpleNamespace(wait_stream=lambda other: None)
_state = SimpleNamespace(passes=0, tape=None, traced=set(), stream=_DEFAULT_STREAM)


def _record_trace(name):
    if name not in _state.traced and "MUSA_TRACE" in os.environ:
        _state.traced.add(name)
        with open(os.environ["MUSA_TRACE"], "a") as file:  # noqa: PTH123
            print(name, file=file)


def _is_faulty(kind):
    return kind == FAULT and _state.passes >= int(_FROM or 0)


def _run_operator(operator, args, kwargs):
    if operator in PRODUCTS:  # as a GPU does: fp16 in and out, summed in fp32
        result = operator(*(argument.float() for argument in args), **kwargs).to(args[0].dtype)
        return result.roll(1, 1) if _is_faulty("wrong") and operator is aten.addmm.default else result
    return operator(*args, **kwargs)


class MusaTensor(torch.Tensor):
    @staticmethod
    def __new__(cls, held):
        outer = torch.Tensor._make_wrapper_subclass(
            cls, held.shape, held.stride(), held.storage_offset(), dtype=held.dtype, device="musa:0"
        )
        outer.held = held
        return outer

    __torch_function__ = torch._C._disabled_torch_function_impl

    @classmethod
    def __torch_dispatch__(cls, operator, types, args=(), kwargs=None):
        _record_trace(operator.__name__.removesuffix(".default"))
        kwargs, tensors = dict(kwargs or {}), [value for value in tree_flatten(args)[0] if torch.is_tensor(value)]
        on_host = any(not isinstance(value, cls) and value.dim() for value in tensors)
        to_host = kwargs.pop("device", args[0].device).type == "cpu" or operator is aten._local_scalar_dense.default
        if on_host and operator is not aten.copy_.default:
            raise RuntimeError(f"{operator} got tensors on both musa and the CPU")
        if _state.tape is not None and (on_host or to_host):
            raise RuntimeError(f"{operator} touches the host while a graph is being captured")
        if to_host:
            _end_pass()
        held = tree_map(lambda value: value.held if isinstance(value, cls) else value, args)
        result = _run_operator(operator, held, kwargs)
        if _state.tape is not None and not operator.is_view and operator is not aten._unsafe_view.default:
            _state.tape.append((operator, held, kwargs, result))
        if operator is aten.copy_.default:
            return args[0]
        return result if to_host else tree_map(lambda value: cls(value) if torch.is_tensor(value) else value, result)


def _end_pass():
    _state.passes += 1
    if _state.stream is not _DEFAULT_STREAM:
        _record_trace("event: pass on the capture stream")
    if _is_faulty("memory"):
        raise torch.OutOfMemoryError("MUSA out of memory. Tried to allocate 2.00 MiB")
    if _is_faulty("die"):
        os.abort()


class MUSAGraph:
    def replay(self):
        _record_trace("event: replay")
        for operator, args, kwargs, outputs in self.tape:
            for output, fresh in zip(
                *(tree_flatten(value)[0] for value in (outputs, _run_operator(operator, args, kwargs))), strict=True
            ):
                output.copy_(fresh)


@contextmanager
def _use_stream(stream):
    previous_stream, _state.stream = _state.stream, stream
    try:
        yield
    finally:
        _state.stream = previous_stream


@contextmanager
def _capture_graph(graph, stream):
    previous_stream, _state.stream = _state.stream, stream
    graph.tape = _state.tape = []
    try:
        yield
    finally:
        _state.tape = None
    # torch_musa ends the capture first, and restores the stream only if that succeeds.
    if FAULT == "capture":
        raise RuntimeError("operation failed due to a previous error during capture")
    _state.stream = previous_stream
    # A real capture computes nothing.
    for *_, outputs in graph.tape:
        tree_map(lambda output: output.fill_(float("nan")), outputs)


_setup_privateuseone_for_python_backend("musa")
_library = torch.library.Library("aten", "IMPL")
_library.impl(
    "empty.memory_format", lambda size, **how: MusaTensor(torch.empty(size, dtype=how.get("dtype"))), "PrivateUse1"
)
_library.impl(
    "empty_strided",
    lambda size, stride, **how: MusaTensor(torch.empty_strided(size, stride, dtype=how.get("dtype"))),
    "PrivateUse1",
)
for _name, _value in {
    "is_available": lambda: FAULT != "unavailable",
    "get_device_name": lambda index: "stand-in",
    "get_device_capability": lambda index: tuple(map(int, os.environ.get("MUSA_CAPABILITY", "2.2").split("."))),
    "synchronize": lambda: None,
    "Stream": lambda: SimpleNamespace(wait_stream=lambda other: None),
    "current_stream": lambda: _state.stream,
    "stream": _use_stream,
    "MUSAGraph": MUSAGraph,
    "graph": _capture_graph,
}.items():
    setattr(torch.musa, _name, _value)
