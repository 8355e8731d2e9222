"""A damaged cache entry is rebuilt, and no code is loaded from a directory that holds data."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.paths import FAKE_MUSA_DIRECTORY
from support.tiny_model import write_tiny_catalog, write_tiny_model

FAKE_MUSA = str(FAKE_MUSA_DIRECTORY)


@pytest.fixture(scope="module")
def prebuilt(cli, tmp_path_factory):
    directory = tmp_path_factory.mktemp("prebuilt")
    catalog, model = write_tiny_catalog(directory), write_tiny_model(directory / "model")
    result = cli("route", "--catalog", catalog, "--model", model, "x", MTROUTER_CACHE=str(directory / "cache"))
    assert result.returncode == 0, result.stderr
    return SimpleNamespace(catalog=catalog, model=model, cache=directory / "cache")


@pytest.fixture
def cache_directory(prebuilt, tmp_path):
    return shutil.copytree(prebuilt.cache, tmp_path / "cache")


@pytest.fixture
def prepared_model(prebuilt, tmp_path):
    return shutil.copytree(next(prebuilt.cache.glob("encoder-*/encoder.json")).parent, tmp_path / "prepared")


@pytest.fixture
def route(cli, prebuilt, cache_directory):
    def run_route(*options, model=prebuilt.model, **variables):
        options = ["--catalog", prebuilt.catalog, "--model", model, *options]
        return cli("route", *options, "is the valve open", MTROUTER_CACHE=str(cache_directory), **variables)

    return run_route


def truncate_file(file):
    os.truncate(file, file.stat().st_size // 3)


def flip_last_bytes(file):
    content = file.read_bytes()
    file.write_bytes(content[:-40] + bytes(byte ^ 1 for byte in content[-40:-20]) + content[-20:])


def write_marker_module(directory, name, marker):
    (directory / f"{name}.py").write_text(f"open({str(marker)!r}, 'w').close()")


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("encoder-*/upper.onnx", truncate_file),
        ("encoder-*/encoder.json", truncate_file),
        ("encoder-*/scales.npy", flip_last_bytes),
        ("encoder-*/tokenizer.json", Path.unlink),
        ("router-*.pickle", flip_last_bytes),
    ],
)
def test_damaged_cache_entry_is_rebuilt(route, cache_directory, pattern, damage):
    file = next(cache_directory.glob(pattern))
    damage(file)
    result = route()
    assert result.returncode == 0, result.stderr
    assert f"{file} is missing or damaged" in result.stderr, result.stderr
    assert route().stderr == ""


def test_intact_encoder_without_checksums_is_kept(route, cache_directory):
    for file in cache_directory.glob("encoder-*.checksums"):
        file.unlink()
    assert route().stderr == ""


@pytest.mark.parametrize("name", ["lower.onnx", "encoder.json", "layers.npz"])
def test_damaged_file_of_a_prepared_model_is_named(route, prepared_model, name):
    truncate_file(prepared_model / name)
    result = route(model=prepared_model)
    assert result.returncode == 1
    assert result.stderr.startswith(f"error: {prepared_model / name} is missing or damaged")


def test_cache_that_others_can_write_is_refused(route, cache_directory):
    cache_directory.chmod(0o1777)
    result = route()
    assert result.returncode == 1
    assert "other users can write" in result.stderr
    assert "MTROUTER_CACHE" in result.stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change an owner")
def test_cache_of_another_user_is_refused(route, cache_directory):
    os.chown(cache_directory, 12345, -1)
    assert "belongs to another user" in route().stderr


def test_pickle_that_others_can_write_is_not_loaded(route, cache_directory):
    file = next(cache_directory.glob("router-*.pickle"))
    file.chmod(0o666)
    assert "other users can write" in route().stderr
    assert not file.stat().st_mode & 0o022


@pytest.mark.parametrize("python_path", ["", f"{os.pathsep}unused"])
def test_module_in_the_cache_is_not_imported(route, cache_directory, tmp_path, python_path):
    next(cache_directory.glob("router-*.pickle")).unlink()
    write_marker_module(cache_directory, "psutil", marker := tmp_path / "imported")
    assert route(PYTHONPATH=python_path).returncode == 0
    assert not marker.exists()


def test_module_in_the_model_directory_is_not_imported(route, prepared_model, tmp_path):
    write_marker_module(prepared_model, "numpy", marker := tmp_path / "imported")
    result = route("--device", "musa", model=prepared_model, PYTHONPATH=FAKE_MUSA, MUSA_FAULT="import")
    assert not marker.exists()
    assert "libmudnn" in result.stderr
