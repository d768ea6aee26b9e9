from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_empty_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("UNITENSOR", str(ROOT / "packages/unitensor/bin/unitensor.js"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def heisenberg():
    return {
        "site": "spin-1/2",
        "length": 8,
        "conserve": ["Sz"],
        "state": ["up", "down"],
        "terms": [{"on": "bonds", "coefficient": 1, "ops": ["S", "S"]}],
    }


@pytest.fixture
def samples():
    return ROOT / "packages/unitensor/test/data"
