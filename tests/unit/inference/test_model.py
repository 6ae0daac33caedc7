import numpy as np
import pytest

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.inference import model as runtime
from fieldnote.inference.model import Model

GREEDY = """
    one = Constant<value_ints = [1]>()
    spare = Constant<value_ints = [SPARE]>()
    huge = Constant<value_ints = [1000000000000000]>()
    batch = Shape<end = 1>(x)
    beyond = Sub(batch, spare)
    wanted = Mul(beyond, huge)
    size = Max(wanted, one)
    zeros = ConstantOfShape(size)
    zero = ReduceSum(zeros)
    y = Add(x, zero)
"""
"""Asks for petabytes when a batch has more than SPARE tiles."""


def test_running_out_of_memory_halves_the_batch(own_model):
    model = own_model(GREEDY.replace("SPARE", "2"))
    model.batch, tiles = 8, np.random.default_rng(0).random((7, 1, 4, 4), np.float32)
    assert (model.run(tiles) == tiles).all()
    assert model.batch == 2


def test_too_little_memory_for_one_tile_is_worth_a_few_more_tries(own_model):
    with pytest.raises(Refusal, match="Too little memory") as refusal:
        own_model(GREEDY.replace("SPARE", "0")).run(np.zeros((1, 1, 4, 4), np.float32))
    assert refusal.value.kind == "failed"


@pytest.mark.parametrize("graph", ["model.onnx", "missing.onnx"], ids=["to run", "to load"])
def test_a_gpu_that_fails_gives_way_to_the_cpu(own_model, monkeypatch, caplog, graph):
    on_cpu = own_model(onnx_gpu=graph)
    # Like CUDA on a card that is too old for it, this one makes a session that then cannot run.
    monkeypatch.setattr(runtime, "CUDA", "AzureExecutionProvider")
    model, tiles = own_model(onnx_gpu=graph), np.ones((1, 1, 4, 4), np.float32)
    assert "could not use the GPU" in caplog.text
    assert (model.provider, model.hash, model.batch) == (runtime.CPU, on_cpu.hash, 1)
    assert (model.run(tiles) == tiles).all()


def test_the_hash_follows_the_graph_and_the_manifest(own_model):
    models = own_model(), own_model("y = Abs(x)"), own_model(threshold=0.4)
    assert len({model.hash for model in models}) == 3
    assert own_model().hash == models[0].hash


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"treshold": 0.4}, "treshold: there is no such field"),
        ({"onnx": "../model.onnx"}, "onnx: String should match"),
        ({"onnx": "other.onnx"}, "other.onnx is missing"),
        ({"onnx": "best.pt"}, "export the model to ONNX"),
        ({"weights": "weights.bin"}, "weights.bin of .* is missing"),
        ({"resolution_m": [2, 1]}, "from fine to coarse"),
        ({"mean": [1, 2]}, "one for each band"),
        ({"classes": ["a", "b"]}, "has one class"),
        ({"shape": "n, 3, h, w"}, r"shaped \[batch, 1, height, width\]"),
    ],
)
def test_a_faulty_model_is_refused_with_the_cause_and_no_path(own_model, tmp_path, fields, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        own_model(**fields)
    assert str(tmp_path.parent) not in refusal.value.detail


def test_a_folder_without_a_manifest_is_refused(tmp_path):
    with pytest.raises(Refusal, match=r"has no manifest\.json"):
        Model(tmp_path)
