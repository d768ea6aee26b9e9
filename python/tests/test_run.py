import json
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import unitensor
from numpy.testing import assert_allclose


def ring(hop):
    """Two free fermions on a ring of five sites."""
    return {
        "site": "fermion",
        "lattice": {"kind": "chain", "size": 5, "periodic": True},
        "conserve": ["N"],
        "sector": {"N": np.int64(2)},
        "terms": [{"on": "bonds", "coefficient": hop, "ops": ("Cdag", "C"), "plusConjugate": True}],
        "measure": {"local": ["N"], "correlations": [["Cdag", "C"]], "spectrum": True},
    }


def test_results_are_arrays_that_are_complex_only_where_need_be():
    hop = np.exp(0.3j)
    result = unitensor.run(ring(hop), progress=False)
    matrix = hop * np.roll(np.eye(5), 1, axis=1)
    energies, vectors = np.linalg.eigh(matrix + matrix.conj().T)
    assert result["energy"] == pytest.approx(energies[:2].sum(), abs=1e-10)
    assert result["local"]["N"].dtype == float
    assert_allclose(result["local"]["N"], 0.4, atol=1e-7)
    wanted = vectors[:, :2].conj() @ vectors[:, :2].T
    assert_allclose(result["correlations"]["Cdag", "C"], wanted, atol=1e-7)
    assert sum((values**2).sum() for values in result["spectrum"].values()) == pytest.approx(1)
    assert result["sweeps"]["energy"][-1] == pytest.approx(result["energy"])
    assert pickle.loads(pickle.dumps(result))["local"]["N"].shape == (5,)


@pytest.mark.parametrize("hop", [1j, np.complex64(-2 + 1j), -1e-5 - 2e22j])
def test_a_complex_number_is_never_taken_for_a_list_of_two(hop):
    term = {"on": "bonds", "coefficients": [hop], "ops": ["S+", "S-"], "plusConjugate": True}
    model = {"site": "spin-1/2", "length": 2, "state": ["up", "down"], "terms": [term]}
    assert unitensor.run(model)["energy"] == pytest.approx(-abs(hop))
    with pytest.raises(unitensor.InputError, match="must be a list"):
        unitensor.run(model | {"terms": [term | {"coefficients": hop}]})


def test_the_correlation_length_of_a_cat_state_is_infinite():
    terms = [[-4, "Sx", 0, "Sx", 1], ["-g", "Sz", 0]]
    model = {"site": "spin-1/2", "infinite": True, "length": 1, "conserve": "parity"}
    result = unitensor.run(model | {"state": "up", "terms": terms, "scan": {"g": [0.4, 8]}})
    assert list(np.isinf(result["correlationLength"])) == [True, False]


def test_a_scan_stacks_its_points_and_converts_to_pandas():
    fields = np.linspace(0.5, 1.5, 3)
    model = {
        "scan": {"h": fields},
        "site": "spin-1/2",
        "length": 2,
        "state": "up",
        "terms": [[1, "Sz", 0], ["h", "Sx", 0], [-5, "Sz", 1]],
        "excited": 1,
        "measure": {"local": ["Sz"], "observables": {"local": [[1, "Sx", 0]]}},
    }
    result = unitensor.run(model, out="-a scan", progress=False)
    size = np.hypot(1, fields)
    for own in (result, unitensor.open_run("-a scan")):
        assert own["converged"] is True
        assert_allclose(own["parameters"]["h"], fields)
        assert_allclose(own["energy"], -size / 2 - 2.5)
        assert_allclose(own["excited"]["energy"][:, 0] - own["energy"], size)
        assert_allclose(own["local"]["Sz"][:, 0], -0.5 / size, atol=1e-7)
        assert_allclose(own["observables"]["local"], -0.5 * fields / size, atol=1e-7)
        assert own["points"][1]["parameters"] == {"h": 1}
        first = own.state(point=2).tensors[0].to_dense().ravel()
        assert (first[0] ** 2 - first[1] ** 2) / (first @ first) == pytest.approx(-1 / size[2])
    assert (list(result["local"]), result["quench"]) == (["Sz"], None)
    for point in (None, 3, {"h": 1}):
        with pytest.raises(unitensor.InputError, match="position"):
            result.state(point=point)
    pytest.importorskip("pandas")
    table = result.to_pandas()
    assert table.columns[0] == "h"
    assert_allclose(table["excited-1.energy"] - table["energy"], size)
    assert_allclose(table["observables.local"], result["observables"]["local"])
    levels = result["excited"].to_pandas()
    assert list(levels["point"]) == [0, 1, 2]
    assert levels["local.Sz"][1].shape == (2,)
    assert list(result["points"][0]["sweeps"].to_pandas()["sweep"])[:2] == [1, 2]


def test_points_of_different_lengths_and_with_long_names_stay_apart(heisenberg):
    name = "L" * 130
    model = heisenberg | {"scan": {name: range(2, 5, 2)}, "length": name}
    result = unitensor.run(model | {"measure": {"local": ["Sz"]}}, "out", progress=False)
    assert [len(own) for own in result["local"]["Sz"]] == [2, 4]
    assert [len(result.state(point=k).tensors) for k in (0, 1)] == [2, 4]


def test_times_and_temperatures_are_axes():
    model = {
        "site": "spin-1/2",
        "length": 2,
        "state": "up",
        "terms": [[1, "Sx", 0], [1, "Sx", 1]],
        "quench": {"time": 1, "steps": 4},
        "thermal": {"betas": np.array([1, 2])},
        "dynamics": {"ops": ["Sz", "Sz"], "site": 0, "time": 1, "steps": 4, "beta": 1},
        "measure": {"local": ["Sz"], "echo": True},
    }
    result = unitensor.run(model, progress=False)
    frames, times = result["quench"]["frames"], np.linspace(0, 1, 5)
    assert_allclose(frames["time"], times)
    assert_allclose(frames["local"]["Sz"][:, 1], np.cos(times) / 2, atol=1e-9)
    assert_allclose(frames["echo"], np.cos(times / 2) ** 2, atol=1e-9)
    assert_allclose(result["thermal"]["energy"], -np.tanh([0.5, 1]), atol=1e-7)
    wanted = (np.cos(times) - 1j * np.tanh(0.5) * np.sin(times)) / 4
    assert_allclose(result["dynamics"]["values"][:, 0], wanted, atol=1e-7)


def test_a_file_runs_with_progress_and_warns_where_none_is_printed(heisenberg, capsys):
    Path("my model.json").write_text(json.dumps(heisenberg | {"dmrg": {"maxSweeps": 1}}))
    assert unitensor.run(Path("my model.json"))["converged"] is False
    assert "discarded" in capsys.readouterr().err
    lines = []
    with pytest.warns(unitensor.RunWarning, match="ran out"):
        unitensor.run("my model.json", progress=lines.append)
    assert capsys.readouterr().err == ""
    assert any("discarded" in line for line in lines)


def test_mistakes_are_exceptions(heisenberg):
    with pytest.raises(unitensor.InputError, match=r"^model:\d+") as caught:
        unitensor.run(heisenberg | {"terms": [[1, "Sz", 0], [1, "Sq", 1]]})
    [mistake] = pickle.loads(pickle.dumps(caught.value)).mistakes
    assert (caught.value.code, "Sq" in mistake.message) == ("BAD_INPUT", True)
    for model, options, message in [
        ("missing.yaml", {}, "no such file"),
        (heisenberg | {"length": float("nan")}, {}, "'length' cannot be written"),
        (heisenberg | {"terms": [{1, 2}]}, {}, "type set"),
        ([heisenberg], {}, "a dict or a path"),
        (heisenberg, {"resume": True}, "needs --out"),
        (heisenberg, {"device": "abacus"}, "abacus"),
    ]:
        with pytest.raises(unitensor.InputError, match=message):
            unitensor.run(model, **options)


def test_other_failures_have_their_codes(heisenberg, monkeypatch):
    with pytest.raises(unitensor.UnitensorError) as caught:
        large = heisenberg | {"length": 48, "dmrg": {"truncate": {"maxDim": 64}}}
        unitensor.run(large, max_memory="300K", progress=False)
    assert caught.value.code == "LIMIT_EXCEEDED"
    for command, code in [("./nothing", "COMMAND_UNAVAILABLE"), ("false", "COMMAND_FAILED")]:
        monkeypatch.setenv("UNITENSOR", command)
        with pytest.raises(unitensor.UnitensorError) as caught:
            unitensor.run(heisenberg)
        assert caught.value.code == code


# A terminal signals both processes, and a notebook only Python.
@pytest.mark.parametrize("send", [os.killpg, os.kill])
def test_ctrl_c_leaves_a_checkpoint_and_no_process(heisenberg, send):
    model = heisenberg | {"length": 60, "dmrg": {"tolerance": 0, "maxSweeps": 5000}}
    model["dmrg"]["truncate"] = {"maxDim": 16}
    script = f"import unitensor; unitensor.run({model!r}, 'out')"
    with subprocess.Popen(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONPATH": str(Path(unitensor.__file__).parents[1])},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        next(line for line in process.stderr if line.split()[:1] == ["2"])
        send(process.pid, signal.SIGINT)
        assert process.stderr.read().rstrip().endswith("KeyboardInterrupt")
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    with pytest.raises(unitensor.UnitensorError, match="has not finished"):
        unitensor.open_run("out")
    model["dmrg"] = {"truncate": {"maxDim": 16}}
    lines = []
    assert unitensor.run(model, "out", resume=True, progress=lines.append)["converged"]
    assert any("resumed after sweep" in line for line in lines)


def test_the_folders_of_the_first_release_open(samples):
    folders = [own.parent for own in samples.glob("version-1/runs/**/results.json")]
    assert len(folders) >= 5
    for folder in folders:
        result = unitensor.open_run(folder)
        wanted = json.loads((folder / "results.json").read_text())["energy"]
        assert np.min(result["energy"]) == wanted
        name = "evolved" if (folder / "evolved.safetensors").exists() else "ground"
        assert result.state(name, 0).kind.endswith("mps")


def test_whole_numbers_are_floats_unless_they_count():
    terms = [{"on": "sites", "coefficient": "h", "ops": ["Sz"]}]
    model = {"site": "spin-1/2", "length": 2, "conserve": ["Sz"], "state": "up", "terms": terms}
    result = unitensor.run(model | {"scan": {"h": [1, 2]}}, progress=False)
    assert result["energy"].tolist() == [1, 2]
    kinds = [
        own.dtype.kind for own in (result["energy"], result["maxDim"], result["parameters"]["h"])
    ]
    assert kinds == ["f", "i", "i"]


def test_a_command_with_an_open_quote_is_unavailable(heisenberg, monkeypatch):
    monkeypatch.setenv("UNITENSOR", "node '/x")
    with pytest.raises(unitensor.UnitensorError) as caught:
        unitensor.run(heisenberg)
    assert caught.value.code == "COMMAND_UNAVAILABLE"
