from __future__ import annotations

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ._arrays import Record, Value, columns_of, converted
from ._errors import InputError, UnitensorError
from ._state import PathLike, State, load

if TYPE_CHECKING:
    import pandas

# The top of a scan says these of all its points together.
_OF_SCAN = ("converged", "warnings", "seconds")


class Result(dict[str, Value]):
    """The keys of `unitensor run --json`, with NumPy arrays for its lists of numbers.

    In a scan, each key of a point has the values of all points along its first axis.
    `folder` is that of the run, if it had one.
    """

    def __init__(self, data: Record, folder: Path | None = None) -> None:
        super().__init__(converted(data))
        self.folder = folder
        self._checksum = folder and _checksum_of(folder)
        if "scanned" in self:
            points = self["points"]
            keys = dict.fromkeys(key for point in points for key in point)
            self.update({key: points[key] for key in keys if key not in _OF_SCAN})

    @property
    def _points(self) -> list[Record]:
        return list(self["points"]) if "scanned" in self else [self]

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each point, with its parameters and all its single values."""
        import pandas

        return pandas.DataFrame([_row_of(point) for point in self._points])

    def state(self, name: str = "ground", point: int | None = None) -> State:
        """A state in the run's folder, such as `excited-1` or `evolved`.

        In a scan, `point` is the position among the points.
        """
        if self.folder is None:
            raise InputError("Only a run with a folder keeps its states. Give run one as out.")
        if _checksum_of(self.folder) != self._checksum:
            raise UnitensorError(
                f"Another run has used {self.folder} since this one. Read it with open_run. "
                "Results that the later run has replaced are in its folders earlier-1 and so on.",
                "FILE_ACCESS",
            )
        if point is None and "scanned" in self:
            raise InputError("A scan has a state for each point. Give its position as point.")
        count = len(self._points)
        if not isinstance(point or 0, (int, np.integer)) or not -count <= (point or 0) < count:
            raise InputError(f"point is {point!r}, but must be a position from 0 to {count - 1}.")
        parameters = self._points[point or 0]["parameters"]
        scanned = {key: parameters[key] for key in self.get("scanned", ())}
        folder = _folder_of(self.folder, scanned)
        names = sorted(path.stem for path in folder.glob("*.safetensors"))
        if name not in names:
            raise UnitensorError(f"{folder} has no state {name!r}, but has {names}.", "FILE_ACCESS")
        return load(folder / f"{name}.safetensors")

    def __repr__(self) -> str:
        return f"<Result of {self['title']!r}, with the keys {', '.join(self)}>"


def _row_of(point: Record) -> Record:
    left_out = ("parameters", "title", "model", "versions")
    columns = columns_of({key: own for key, own in point.items() if key not in left_out})
    row = {name: own for name, own in columns if not isinstance(own, (list, np.ndarray))}
    for level, own in enumerate(point["excited"], 1):
        row[f"excited-{level}.energy"] = own["energy"]
    # A parameter may be named like a column.
    names = {key: f"parameters.{key}" if key in row else key for key in point["parameters"]}
    return {names[key]: own for key, own in point["parameters"].items()} | row


def _folder_of(run: Path, scanned: Record) -> Path:
    if not scanned:
        return run
    for folder in run.glob("points/*"):
        pairs = [pair.partition("=") for pair in folder.name.split(",")]
        if pairs[0][1]:
            # A folder of the user's own, such as a copy, has no number there.
            with suppress(ValueError):
                if {name: float(value) for name, _, value in pairs} == scanned:
                    return folder
        # A name that would be too long is a digest.
        elif (folder / "point.json").exists():
            parameters = _read(folder / "point.json")["result"]["parameters"]
            if scanned.items() <= parameters.items():
                return folder
    raise UnitensorError(f"{run} has no folder for the point {scanned}.", "FILE_ACCESS")


def _checksum_of(run: Path) -> int | None:
    """It changes whenever a run goes on in that folder."""
    path = run / "results.json"
    return zlib.crc32(path.read_bytes()) if path.exists() else None


def _read(path: Path) -> Record:
    try:
        data: Record = json.loads(path.read_bytes())
    except OSError as cause:
        raise UnitensorError(f"{path}: {cause.strerror}.", "FILE_ACCESS") from cause
    except ValueError as cause:
        raise UnitensorError(f"{path} is damaged: {cause}.", "CORRUPT_FILE") from cause
    return data


def open_run(folder: PathLike) -> Result:
    """The results in the folder of a finished run, which needs no `unitensor` command."""
    path = Path(folder).absolute()
    if (path / "run.json").exists() and not (path / "results.json").exists():
        raise UnitensorError(
            f"The run in {path} has not finished. Resume it, or read its checkpoints with load.",
            "FILE_ACCESS",
        )
    return Result(_read(path / "results.json"), path)
