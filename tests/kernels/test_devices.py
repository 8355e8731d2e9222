"""The torch back end: on a stand-in `musa` device, and with `-m musa` or `-m cuda` on a real card."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from mtrouter.kernels.devices import absence
from mtrouter.kernels.gpu import DeviceError
from mtrouter.kernels.network import LOWER, UPPER
from support.paths import FAKE_MUSA_DIRECTORY, REPOSITORY_ROOT
from support.polling import wait_until as eventually

STAND_IN = str(FAKE_MUSA_DIRECTORY)
CASES = (REPOSITORY_ROOT / "bench" / "requests.jsonl").read_text("utf-8").splitlines()
TEXTS = [json.loads(line)["text"] for line in CASES]
# torch_musa 2.7.1 implements the first of these. torch composes the second from operators that it implements.
NATIVE = {"addmm", "baddbmm", "bmm", "native_layer_norm", "gelu", "_softmax", "add.Tensor", "view"}
COMPOSITE = {"copy_", "_to_copy", "clone", "expand", "permute", "transpose.int", "unbind.int", "_unsafe_view"}
REAL = [
    pytest.param(name, marks=[getattr(pytest.mark, name), pytest.mark.skipif(bool(absence(name)), reason="no card")])
    for name in ("musa", "cuda")
]


def decisions(server, texts):
    def decide(text):
        answer = server.post("/v1/route", json={"text": text})
        assert answer.status_code == 200
        return answer.json()["action"], [tuple(call.values()) for call in answer.json()["calls"]]

    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(decide, texts))


def agreement(server, factory_router, texts):
    expected = [
        (each.action, [tuple(vars(call).values()) for call in each.calls]) for each in map(factory_router.route, texts)
    ]
    return np.mean([ours == theirs for ours, theirs in zip(decisions(server, texts), expected, strict=True)])


@pytest.mark.parametrize("device", REAL)
def test_a_real_card_gives_the_cpus_decisions(serve, factory_router, device):
    with serve("--device", device) as server:
        assert agreement(server, factory_router, TEXTS) >= 0.98
        assert server.get("/ready").json()["device"] == device


def test_the_server_runs_on_musa_with_its_operators_and_graphs(serve, factory_router, tmp_path):
    with serve(PYTHONPATH=STAND_IN, MUSA_TRACE=str(tmp_path / "trace")) as server:
        assert agreement(server, factory_router, TEXTS[:200]) >= 0.98
        assert server.get("/ready").json()["device"] == "musa"
        assert 'mtrouter_gpu_temperature_celsius{device="musa"} 41.0' in server.get("/metrics").text
    used = set((tmp_path / "trace").read_text().splitlines())
    assert "event: replay" in used
    assert used - {"event: replay"} <= NATIVE | COMPOSITE


@pytest.mark.parametrize(
    ("fault", "requests", "cause"),
    [
        ("import", 10, "ImportError: libmudnn.so.2"),
        ("wrong", 10, "computes wrongly"),
        ("memory:100", 200, "OutOfMemoryError: MUSA out of memory"),
    ],
)
def test_a_failing_device_fails_no_request(serve, factory_router, mock_upstream, tmp_path, fault, requests, cause):
    (tmp_path / "box.yaml").write_text(f"alerts: {{webhook: '{mock_upstream.url}/alerts'}}")
    with serve("--config", tmp_path / "box.yaml", PYTHONPATH=STAND_IN, MUSA_FAULT=fault) as server:
        assert server.get("/ready").json()["device"] == ("musa" if ":" in fault else "cpu")
        assert agreement(server, factory_router, TEXTS[:requests]) >= 0.98
        ready = server.get("/ready").json()
        assert ready["device"] == "cpu"
        assert cause in ready["device_reason"]
        assert cause in server.log.read_text()
        assert cause in eventually(lambda: mock_upstream.alerts)[0].body["text"]


@pytest.fixture
def proven(factory_router, monkeypatch):
    started = []

    def start(device="musa", **variables):
        for name, value in {"PYTHONPATH": STAND_IN, **variables}.items():
            monkeypatch.setenv(name, value)
        started.append(factory_router.encoder.devices.proven(device, factory_router.encoder.proof))
        return started[-1]

    yield start
    for gpu in started:
        gpu.close()


@pytest.mark.parametrize(("fault", "cause"), [("wrong:10", "computes wrongly"), ("die:11", "ended with status -6")])
def test_a_device_that_goes_wrong_later_is_caught_at_once(factory_router, proven, fault, cause):
    gpu, sample = proven(MUSA_FAULT=fault), factory_router.encoder.proof[1]
    gpu(LOWER, sample)
    with pytest.raises(DeviceError, match=cause):
        gpu(LOWER, sample)


@pytest.mark.parametrize(
    ("setting", "graphs"), [({"MUSA_FAULT": "capture"}, "capturing failed"), ({"MUSA_CAPABILITY": "2.1"}, "has none")]
)
def test_with_no_graphs_a_crowd_of_any_lengths_gets_the_cpus_vectors(factory_router, proven, setting, graphs):
    gpu, encodings = proven(**setting), [factory_router.encoder.encode(text) for text in [*TEXTS[:7], "库存" * 140]]
    with ThreadPoolExecutor(8) as pool:
        finals = pool.map(lambda encoding: gpu(UPPER, gpu(LOWER, encoding.placed)), encodings)
        for ours, encoding in zip(finals, encodings, strict=True):
            assert np.corrcoef(ours.ravel(), encoding.final.ravel())[0, 1] > 0.97
    assert graphs in gpu.facts()["graphs"]


def test_a_device_that_is_named_must_work(cli, factory_router):
    failed = cli("serve", "--port", 0, "--device", "musa", PYTHONPATH=STAND_IN, MUSA_FAULT="crash")
    assert failed.returncode == 1
    assert "cannot use musa: its process ended" in failed.stderr


def test_the_doctor_names_the_remedy_and_writes_a_report(cli, site, tmp_path):
    report = tmp_path / "report.json"
    options = ["doctor", "--config", site / "mtrouter.yaml", "--report", report]
    done = cli(*options, PYTHONPATH=STAND_IN, MUSA_FAULT="import")
    assert done.returncode == 1
    assert "LD_LIBRARY_PATH" in done.stdout
    checks = {check["name"]: check["state"] for check in json.loads(report.read_bytes())["checks"]}
    assert checks.items() >= {"store": "ok", "cpu speed": "ok", "musa": "problem"}.items()
