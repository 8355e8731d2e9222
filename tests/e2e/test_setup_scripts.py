"""The choice of Python by `make` and by Dockerfile.musa, on machines that are simulated with a private PATH."""

import shutil
import subprocess
import sys

import pytest
from support.paths import REPOSITORY_ROOT
from support.programs import require_program

PINNED_VERSION = (REPOSITORY_ROOT / ".python-version").read_text().strip()
TOO_NEW_PYTHON = 'case "$1" in -c) exit 1;; *) echo "the unsupported Python was used" >&2; exit 1;; esac'


@pytest.fixture
def bin_directory(tmp_path):
    (directory := tmp_path / "bin").mkdir()
    for name in ("bash", "cat", "dirname", "make", "mktemp", "rm", "tail"):
        (directory / name).symlink_to(shutil.which(name))
    return directory


def write_script(file, body):
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)


def run_with_path(bin_directory, *command):
    environment = {"PATH": str(bin_directory), "HOME": str(bin_directory.parent)}
    return subprocess.run(command, cwd=REPOSITORY_ROOT, env=environment, capture_output=True, encoding="utf-8")


def make_venv(bin_directory):
    venv = bin_directory.with_name("venv")
    return run_with_path(bin_directory, "make", f"VENV={venv}", f"{venv}/bin/python")


def test_make_gets_the_pinned_python_from_uv(bin_directory, tmp_path):
    write_script(bin_directory / "python3", TOO_NEW_PYTHON)
    write_script(bin_directory / "uv", f'echo "$@" > {tmp_path}/uv-arguments')
    assert make_venv(bin_directory).returncode == 0
    assert f"--python {PINNED_VERSION} " in (tmp_path / "uv-arguments").read_text()


def test_make_says_how_to_get_python_if_uv_cannot(bin_directory):
    write_script(bin_directory / "python3", TOO_NEW_PYTHON)
    write_script(bin_directory / "uv", "exit 2")
    result = make_venv(bin_directory)
    assert result.returncode != 0
    assert f"uv python install {PINNED_VERSION}" in result.stderr


def test_image_uses_the_python_that_only_bashrc_activates(bin_directory, tmp_path):
    (bin_directory / "python3").symlink_to(sys.executable)
    (tmp_path / "torch_musa.py").touch()
    write_script(
        tmp_path / "conda" / "python3", f'echo >> {tmp_path}/used; PYTHONPATH={tmp_path} exec {sys.executable} "$@"'
    )
    (tmp_path / ".bashrc").write_text(f"echo Welcome; PATH={tmp_path}/conda:$PATH")
    result = run_with_path(bin_directory, REPOSITORY_ROOT / ".ci" / "find-musa-python")
    assert result.stdout == f"{sys.executable}\n", result.stderr
    assert (tmp_path / "used").exists(), result.stderr


def test_image_build_fails_without_torch_musa(bin_directory):
    write_script(bin_directory / "python3", "exit 1")
    result = run_with_path(bin_directory, REPOSITORY_ROOT / ".ci" / "find-musa-python", "python3")
    assert result.returncode == 1
    assert "MUSA_PYTHON" in result.stderr


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_missing_program_skips_with_its_install_command_except_in_ci(monkeypatch, tmp_path, ci, outcome):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    with pytest.raises(BaseException, match="apt-get install nodejs") as raised:
        require_program("node")
    assert raised.type is outcome
