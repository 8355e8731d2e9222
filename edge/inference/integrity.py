"""Detect damage to a cache entry, which is a file or a flat directory, and to a prepared encoder."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np

from ...kernels.cpu import GRAPHS, CpuLayers
from ...kernels.network import TUNED
from ...models.encoder import MANIFEST
from ...models.tokens import OTHER, PIECES, load_tokens
from ...models.tuning import FACTS

CHECKSUMS_SUFFIX = ".checksums"
_CHUNK_BYTES = 2**20
_WEIGHT_FILES = ("words.npy", *GRAPHS[:TUNED])  # the manifest has their SHA-256
_OTHER_FILES = (MANIFEST, "shape.json", "scales.npy", "positions.npy", "layers.npz")


def write_checksums(source: Path, entry: Path) -> None:
    """Record the checksums of `source`, which is about to be renamed to `entry`."""
    entry.with_suffix(CHECKSUMS_SUFFIX).write_text(json.dumps(_compute_checksums(source)))


def find_damaged_file(entry: Path) -> Path | None:
    """The first file of the cache entry that is missing or differs from its checksum."""
    try:
        expected = dict(json.loads(entry.with_suffix(CHECKSUMS_SUFFIX).read_bytes()))
        actual = _compute_checksums(entry)
    except (OSError, ValueError, TypeError):
        # Preparing an encoder again may need the hub, so one without usable checksums is kept if it loads.
        return find_unloadable_file(entry) if entry.is_dir() else entry
    return next((entry / name for name, checksum in expected.items() if actual.get(name) != checksum), None)


def find_unloadable_file(encoder_directory: Path) -> Path | None:
    """The first file of a prepared encoder that cannot be parsed, or the directory if its weights have changed."""
    has_valid_weights = _has_valid_weights(encoder_directory)
    names = [*_OTHER_FILES, OTHER if (encoder_directory / OTHER).exists() else PIECES]
    if not has_valid_weights:  # parsing a graph takes time and memory
        names += _WEIGHT_FILES
    if (encoder_directory / FACTS).exists() or (encoder_directory / GRAPHS[TUNED]).exists():
        names += [FACTS, GRAPHS[TUNED]]
    for file in (encoder_directory / name for name in names):
        try:
            _parse_encoder_file(file, _get_signature(file))
        except Exception:  # each parser has its own exception types
            return file
    return None if has_valid_weights else encoder_directory


def _has_valid_weights(encoder_directory: Path) -> bool:
    checksum = hashlib.sha256()
    try:
        for name in _WEIGHT_FILES:
            for chunk in _read_chunks(encoder_directory / name):
                checksum.update(chunk)
        return bool(json.loads((encoder_directory / MANIFEST).read_bytes())["weights"] == checksum.hexdigest())
    except (OSError, ValueError, TypeError, KeyError):
        return False


@lru_cache(256)
def _parse_encoder_file(file: Path, _signature: tuple[int, ...]) -> None:
    if file.name in (PIECES, OTHER):
        load_tokens(file.parent).ids("a")
    elif file.suffix == ".json":
        json.loads(file.read_bytes())
    elif file.suffix == ".npy":
        np.load(file, mmap_mode="r")
    elif file.suffix == ".onnx":
        CpuLayers(file.parent).session(GRAPHS.index(file.name), threads=1)
    else:
        with zipfile.ZipFile(file) as archive:
            if member := archive.testzip():
                raise zipfile.BadZipFile(f"bad CRC for {member}")


def _compute_checksums(entry: Path) -> dict[str, int]:
    files = {file.name: file for file in sorted(entry.iterdir()) if file.is_file()} if entry.is_dir() else {"": entry}
    return {name: _compute_checksum(file, _get_signature(file)) for name, file in files.items()}


@lru_cache(256)
def _compute_checksum(file: Path, _signature: tuple[int, ...]) -> int:
    checksum = 0
    for chunk in _read_chunks(file):
        checksum = zlib.crc32(chunk, checksum)
    return checksum


def _read_chunks(file: Path) -> Iterator[bytes]:
    with file.open("rb") as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            yield chunk


def _get_signature(file: Path) -> tuple[int, ...]:
    """Part of the memoization key, so that a file is read again only after it changes."""
    status = file.stat()
    return status.st_ino, status.st_size, status.st_ctime_ns
