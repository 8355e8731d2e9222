"""Failures of the GPU back end, as torch_musa and Windows produce them."""

import json

import pytest
from mtrouter.kernels.network import LOWER
from mtrouter.models.encoder import Encoder
from mtrouter.models.prepare import prepare
from mtrouter.models.pretrained import read_pretrained
from support.paths import FAKE_MUSA_DIRECTORY
from support.tiny_model import write_tiny_catalog, write_tiny_model

FAKE_MUSA = str(FAKE_MUSA_DIRECTORY)


@pytest.fixture(scope="module")
def prepared_model(tmp_path_factory):
    directory = tmp_path_factory.mktemp("model")
    prepare(read_pretrained(write_tiny_model(directory / "source")), directory / "prepared")
    return directory / "prepared"


@pytest.mark.parametrize(
    ("fault", "expected_remedy"),
    [("import", "LD_LIBRARY_PATH"), ("old_torch", "the vendor's own pair"), ("unavailable", "LD_LIBRARY_PATH")],
)
def test_doctor_names_the_remedy_for_the_root_cause(cli, prepared_model, tmp_path, fault, expected_remedy):
    options = ["--catalog", write_tiny_catalog(tmp_path), "--model", prepared_model, "--report", tmp_path / "report"]
    result = cli("doctor", *options, "--data-dir", tmp_path, "--json", PYTHONPATH=FAKE_MUSA, MUSA_FAULT=fault)
    remedies = {check["name"]: check["remedy"] for check in json.loads(result.stdout)["checks"]}
    assert expected_remedy in remedies["musa"]


def test_passes_leave_the_capture_stream_after_a_failed_capture(prepared_model, monkeypatch, tmp_path):
    for name, value in {"PYTHONPATH": FAKE_MUSA, "MUSA_FAULT": "capture", "MUSA_TRACE": tmp_path / "trace"}.items():
        monkeypatch.setenv(name, str(value))
    encoder = Encoder(prepared_model)
    gpu = encoder.devices.proven("musa", encoder.proof)
    gpu(LOWER, encoder.proof[0])
    graph_state = gpu.facts()["graphs"]
    gpu.close()
    assert "capturing failed" in graph_state
    assert "capture stream" not in (tmp_path / "trace").read_text()


def test_auto_falls_back_to_the_cpu_on_windows(prepared_model, monkeypatch):
    def refuse_pass_fds(*_, **__):
        raise AssertionError("pass_fds not supported on Windows.")

    encoder = Encoder(prepared_model)
    monkeypatch.syspath_prepend(FAKE_MUSA)
    monkeypatch.setattr("platform.system", lambda: "Windows")
    monkeypatch.setattr("subprocess.Popen", refuse_pass_fds)
    encoder.devices.choose("auto", encoder.proof)
    assert encoder.devices.name == "cpu"
    assert "Windows" in encoder.devices.reasons["musa"]
