"""`mtrouter train`, and what a tuning beside a catalogue does."""

import shutil

import mtrouter
import numpy as np
import pytest
from mtrouter.edge.config.schema import FACTORY_PACK
from mtrouter.kernels.network import Network, Shape
from mtrouter.models.tuning import Tuning
from mtrouter.router.catalog.load import tuning_file


@pytest.fixture
def catalog(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site") / "catalog.yaml"


def test_a_short_training_is_used_and_can_be_undone(cli, catalog):
    done = cli("train", "--catalog", catalog, "--minutes", 0.1, "--device", "cpu")
    assert done.returncode == 0, done.stderr
    assert "catalog.tuning.npz" in done.stdout, done.stderr
    router = mtrouter.load(catalog, device="cpu")
    assert router.encoder.tuning.tools == list(router.catalog.tools)
    assert [call.arguments for call in router.route("麻烦看下订单SO-7741发货了没有").calls] == [{"order": "SO-7741"}]
    tuning_file(catalog).unlink()
    assert mtrouter.load(catalog, device="cpu").encoder.tuning is None


def test_a_damaged_tuning_is_named(catalog):
    tuning_file(catalog).write_bytes(tuning_file(FACTORY_PACK).read_bytes()[:5000])
    with pytest.raises(mtrouter.ModelError, match=r"catalog\.tuning\.npz .*damaged.*mtrouter train"):
        mtrouter.load(catalog)


def test_a_tuning_of_another_encoder_is_not_used(catalog):
    Tuning(1, frozenset(), [], np.zeros(0), {}).save(tuning_file(catalog))
    assert mtrouter.load(catalog, device="cpu").encoder.tuning is None


def test_changes_smaller_than_a_step_survive_on_average():
    arrays = {"0.inner.weight": np.zeros((200, 200), np.int8), "0.inner.scale": np.full(200, 0.5, np.float32)}
    network = Network(Shape(200, 1, 1e-5, layers=1, middle=1), arrays | {"0.inner.bias": np.zeros(200, np.float32)})
    tuned = network.with_tuned(network.changes_to({"0.inner.weight": np.full((200, 200), 0.1, np.float32)}))
    assert tuned.floats("1.inner")[0].mean() == pytest.approx(0.1, abs=0.005)
    assert not tuned.floats("0.inner")[0].any()
