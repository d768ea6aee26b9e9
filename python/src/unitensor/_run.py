from __future__ import annotations

import json
import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np

from ._command import call
from ._errors import InputError, RunWarning
from ._results import Result
from ._state import PathLike, State


def _plain(value: object) -> object:
    """What JSON has no form for."""
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, complex):
        # A pair would count as two numbers wherever a list may stand.
        return f"{value.real}{value.imag:+}i"
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"a value of the type {type(value).__name__} has no meaning in a model")


def _text_of(model: Mapping[str, object]) -> str:
    """JSON with a line for each key and each term, so that a mistake is shown in its own."""
    dump = json.JSONEncoder(default=_plain, allow_nan=False, ensure_ascii=False).encode

    def entry(key: str, value: object) -> str:
        try:
            if key == "terms" and isinstance(value, (list, tuple)):
                return '"terms": [\n' + ",\n".join(map(dump, value)) + "\n]"
            return f"{dump(str(key))}: {dump(value)}"
        except (TypeError, ValueError) as cause:
            raise InputError(f"The model's key {key!r} cannot be written: {cause}.") from cause

    return "{\n" + ",\n".join(entry(key, value) for key, value in model.items()) + "\n}\n"


def _write(model: Mapping[str, object], folder: Path) -> Path:
    state = model.get("state")
    if isinstance(state, (list, tuple)) and len(state) == 1:
        [state] = state
    if isinstance(state, os.PathLike) or (
        isinstance(state, str) and state.endswith(".safetensors")
    ):
        state = {"file": state}
    if type(state).__module__.startswith("tenpy."):
        raise InputError("A state of TeNPy must be converted first, by State.from_tenpy(psi).")
    if isinstance(state, Result):
        raise InputError("A result is no state. Give result.state() as the start.")
    if isinstance(state, State):
        state.save(folder / "start.safetensors")
        model = {**model, "state": {"file": "start.safetensors"}}
    elif isinstance(state, Mapping) and isinstance(state.get("file"), (str, os.PathLike)):
        model = {**model, "state": {**state, "file": str(Path.cwd() / state["file"])}}
    path = folder / "model"
    path.write_text(_text_of(model), encoding="utf-8")
    return path


def _print(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def run(
    model: Mapping[str, object] | PathLike,
    out: PathLike | None = None,
    *,
    resume: bool = False,
    progress: bool | Callable[[str], object] = True,
    device: str | None = None,
    max_memory: int | float | str | None = None,
    scratch: PathLike | None = None,
    share: bool = False,
) -> Result:
    """Solves a model, which is a dict with the keys of a model file, or the path of one.

    The options are the flags of `unitensor run`. `progress` prints the run's lines to stderr, or
    gives each to a function. Ctrl-C stops the run, which leaves a checkpoint in `out`.

    Raises `InputError` for mistakes in the model, and `UnitensorError` for any other failure.
    """
    if not isinstance(model, (Mapping, str, os.PathLike)):
        raise InputError(f"The model must be a dict or a path, but is a {type(model).__name__}.")
    values = {"out": out, "device": device, "max-memory": max_memory, "scratch": scratch}
    flags = [f"--{name}={value}" for name, value in values.items() if value is not None]
    flags += [flag for flag, is_set in [("--resume", resume), ("--share", share)] if is_set]
    on_line = progress if callable(progress) else _print if progress else None
    with tempfile.TemporaryDirectory(prefix="unitensor-") as folder:
        path = _write(model, Path(folder)) if isinstance(model, Mapping) else model
        try:
            text = call(["run", "--json", *flags, "--", os.fspath(path)], on_line)
        except InputError as error:
            message = str(error).replace(folder + os.sep, "")
            raise InputError(message, mistakes=error.mistakes) from None
    data = json.loads(text)
    if progress is not True:
        for warning in data["warnings"]:
            warnings.warn(warning, RunWarning, stacklevel=2)
    return Result(data, None if out is None else Path(out).absolute())
