from functools import reduce
from pathlib import Path

import numpy as np
import pytest
import unitensor
from numpy.testing import assert_allclose, assert_array_equal
from unitensor._command import call


def vector_of(state):
    tensors = [tensor.to_dense() for tensor in state.tensors]
    return reduce(lambda a, b: np.tensordot(a, b, 1), tensors).ravel()


def heisenberg_matrix(length):
    paulis = np.array([[[0, 1], [1, 0]], [[0, -1j], [1j, 0]], [[1, 0], [0, -1]]])
    bond = sum(np.kron(own, own) for own in paulis) / 4
    return sum(
        np.kron(np.kron(np.eye(2**i), bond), np.eye(2 ** (length - i - 2)))
        for i in range(length - 1)
    )


@pytest.mark.parametrize("conserve", [[], ["Sz"], ["parity"], ["S"]])
def test_the_blocks_are_those_of_the_ground_state(heisenberg, conserve):
    model = heisenberg | {"conserve": conserve}
    if conserve == ["S"]:
        model |= {"state": None, "sector": {"S": 0}}
    state = unitensor.run(model, "out", progress=False).state()
    if conserve == ["S"]:
        with pytest.raises(unitensor.UnitensorError, match="conserving"):
            vector_of(state)
        state = state.conserving(["Sz"])
    vector, matrix = vector_of(state), heisenberg_matrix(8)
    assert_allclose(matrix @ vector, np.linalg.eigvalsh(matrix)[0] * vector, atol=1e-6)
    assert np.linalg.norm(vector) == pytest.approx(1)


def test_a_model_starts_from_a_state_or_its_file(heisenberg):
    quench = {"time": 0.5, "steps": 5}
    first = unitensor.run(heisenberg | {"quench": quench}, "out", progress=False)
    model = heisenberg | {"measure": {"local": ["Sz"]}, "quench": quench}
    whole = unitensor.run(model | {"quench": {"time": 1, "steps": 10}}, progress=False)
    path = "out/evolved.safetensors"
    for state in (first.state("evolved"), {"file": Path(path)}, [{"file": path}], path):
        second = unitensor.run(model | {"state": state}, progress=False)
        assert_allclose(second["quench"]["local"]["Sz"], whole["quench"]["local"]["Sz"], atol=1e-6)


def test_every_stored_sample_is_written_again_as_the_command_reads_it(samples):
    paths = [*samples.glob("version-1/*.safetensors"), *samples.glob("version-2/*.safetensors")]
    assert len(paths) >= 6
    for path in paths:
        state = unitensor.load(path)
        state.save("copy.safetensors")
        call(["convert", "--force", "copy.safetensors", "again.safetensors"])
        again = unitensor.load("again.safetensors")
        for key in ("chain", "schmidtValues"):
            assert again.description.get(key) == state.description.get(key)
        for a, b in zip(again.tensors, state.tensors, strict=True):
            assert (a.bonds, list(a.blocks)) == (b.bonds, list(b.blocks))
            for key, block in a.blocks.items():
                assert_array_equal(block, b.blocks[key])


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda data: data[:-8], "CORRUPT_FILE"),
        (lambda data: data[:100], "CORRUPT_FILE"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "CORRUPT_FILE"),
        (lambda data: data.replace(b'"version":"1"', b'"version":"9"'), "UNSUPPORTED_FILE"),
        (lambda data: data.replace(b'"unitensor"', b'"elsewhere"'), "WRONG_KIND"),
        (lambda data: b"", "WRONG_KIND"),
    ],
)
def test_a_spoilt_file_is_refused(samples, spoil, code):
    sample = sorted(samples.glob("version-1/*mps*.safetensors"))[0]
    Path("spoilt").write_bytes(spoil(sample.read_bytes()))
    with pytest.raises(unitensor.UnitensorError) as caught:
        unitensor.load("spoilt")
    assert caught.value.code == code


def test_a_result_never_gives_the_state_of_a_later_run(heisenberg):
    scan = heisenberg | {"scan": {"J": [1, 2]}, "dmrg": {"truncate": {"maxDim": 2}}}
    scan["terms"] = [heisenberg["terms"][0] | {"coefficient": "J"}]
    first = unitensor.run(scan, "run", progress=False)
    later = unitensor.run(scan | {"dmrg": {}}, "run", resume=True, progress=False)
    with pytest.raises(unitensor.UnitensorError, match="Another run has used"):
        first.state(point=1)
    states = [own.state(point=1) for own in (unitensor.open_run("run/earlier-1"), later)]
    assert [own.tensors[4].bonds[0].dim for own in states] == [2, 16]
    with pytest.raises(unitensor.UnitensorError, match=r"'evolved', but has \['ground'\]"):
        later.state("evolved", 0)
    with pytest.raises(unitensor.InputError, match="A result is no state"):
        unitensor.run(heisenberg | {"state": later})
    blocks = states[0].tensors[0].blocks
    blocks.update({key: 1j * block for key, block in blocks.items()})
    with pytest.raises(unitensor.InputError, match="complex128 does not fit"):
        states[0].save("spoilt.safetensors")


def test_a_copy_of_a_point_is_not_taken_for_it(heisenberg):
    terms = [heisenberg["terms"][0] | {"coefficient": "J"}]
    scan = heisenberg | {"scan": {"J": [1]}, "terms": terms}
    result = unitensor.run(scan, "run", progress=False)
    Path("run/points/J=1").rename("run/points/J=1 copy")
    with pytest.raises(unitensor.UnitensorError, match="no folder for the point"):
        result.state(point=0)
