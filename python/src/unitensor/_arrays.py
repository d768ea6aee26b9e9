"""Turns the command's JSON into NumPy arrays."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np

if TYPE_CHECKING:
    import pandas

# What a key holds depends on the model, so results are typed no further than parsed JSON is.
Value = Any
Record = dict[str, Value]

# Imaginary parts below these are rounding errors. The second is a share of the largest real part.
_ABSOLUTE_ROUNDING, _RELATIVE_ROUNDING = 1e-14, 1e-12


class Records(list[Value]):
    """A list of like records. A position gives one, and a key gives its value in all, stacked."""

    @overload
    def __getitem__(self, key: SupportsIndex | str | tuple[Hashable, ...], /) -> Value: ...
    @overload
    def __getitem__(self, key: slice, /) -> Records: ...
    def __getitem__(self, key: SupportsIndex | str | tuple[Hashable, ...] | slice, /) -> Value:
        if isinstance(key, slice):
            return Records(super().__getitem__(key))
        if not isinstance(key, (str, tuple)):
            return super().__getitem__(key)
        if self and not any(isinstance(own, Records) or key in own for own in self):
            raise KeyError(key)
        return _stacked([own[key] if isinstance(own, Records) else own.get(key) for own in self])

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each record. In a scan, the column `point` has the position of its point."""
        import pandas

        return pandas.DataFrame(self._rows())

    def _rows(self) -> list[Record]:
        if any(isinstance(own, Records) for own in self):
            return [{"point": k} | row for k, own in enumerate(self) for row in own._rows()]
        return [dict(columns_of(own)) for own in self]


def columns_of(record: Mapping[Hashable, Value], prefix: str = "") -> Iterator[tuple[str, Value]]:
    """Nested keys are joined by dots."""
    for key, value in record.items():
        if isinstance(value, Mapping):
            yield from columns_of(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _stacked(values: list[Value]) -> Value:
    """Arrays become one, in which None is NaN, unless they differ in shape. Dicts go key by key."""
    given = [own for own in values if own is not None]
    if values and not given:
        return None
    if given and all(isinstance(own, dict) for own in given):
        keys = dict.fromkeys(key for own in given for key in own)
        return {key: _stacked([(own or {}).get(key) for own in values]) for key in keys}
    if given and all(isinstance(own, Records) for own in given):
        return Records(own or Records() for own in values)
    shapes = {None if isinstance(own, (str, list)) else np.shape(own) for own in given}
    if len(shapes) > 1 or None in shapes:
        return values
    missing = np.full(np.shape(given[0]) if given else (), np.nan)
    return np.array([missing if own is None else own for own in values])


def _numbers(re: Value, im: Value) -> Value:
    real, imaginary = np.array(re, dtype=float), np.nan_to_num(np.array(im, dtype=float))
    largest = np.abs(np.nan_to_num(real)).max(initial=0)
    rounding = max(_ABSOLUTE_ROUNDING, _RELATIVE_ROUNDING * largest)
    values = real + 1j * imaginary if np.abs(imaginary).max(initial=0) > rounding else real
    return values if values.ndim > 0 else values.item()


def _by(
    name_of: Callable[[Record], Hashable], value_key: str | None = None
) -> Callable[[Iterable[Record]], Value]:
    def convert(records: Iterable[Record]) -> Value:
        pairs = ((name_of(own), converted(own)) for own in records)
        return {name: own[value_key] if value_key else own for name, own in pairs}

    return convert


def _operators(record: Record) -> tuple[str, ...]:
    """With the string of a string order, or the axis of the plane, if there is one."""
    return (*record["ops"], *(record[key] for key in ("string", "axis") if key in record))


# The lists that become dicts, since their entries have names.
_NAMED = {
    "local": _by(lambda own: own["op"], "values"),
    "correlations": _by(_operators, "values"),
    "structureFactors": _by(_operators),
    "spectrum": _by(lambda own: tuple(own["charge"]), "values"),
    "densityMatrices": _by(lambda own: tuple(own["sites"]), "values"),
}
_LENGTHS = ("correlationLength", "extrapolatedCorrelationLength", "length")
# The keys within these are the user's own, and may be any of ours.
_OF_USERS = ("parameters", "observables", "pairCorrelations")
# JSON writes 2.0 as 2, so only under these keys is a whole number an integer.
_COUNTS = {
    *("sweep", "seed", "maxDim", "environmentDim", "finalEnvironmentDim", "parameters"),
    *("site", "sites", "pairs", "first", "last", "period", "sitesPerRung", "charge"),
}


def converted(data: Value, keeps_integers: bool = False) -> Value:
    if isinstance(data, list):
        if all(isinstance(own, str) for own in data):
            return data or Records()
        if isinstance(data[0], dict):
            return Records(map(converted, data))
        return _stacked([np.nan if own is None else converted(own, keeps_integers) for own in data])
    if not isinstance(data, dict):
        return float(data) if type(data) is int and not keeps_integers else data
    if data.keys() == {"re", "im"}:
        return _numbers(**data)
    record = {key: _entry(key, value) for key, value in data.items() if key not in ("re", "im")}
    if "re" in data:
        record["values"] = _numbers(data["re"], data["im"])
    # JSON has null for an infinite length, and also where no ground state was sought.
    if data.get("infinite") and data.get("sweeps"):
        for own in (record, *record.get("transferSpectrum", ())):
            own.update({key: np.inf for key in _LENGTHS if own.get(key, 0) is None})
    return record


def _entry(key: str, value: Value) -> Value:
    if key in _OF_USERS:
        return {name: converted(own, key in _COUNTS) for name, own in value.items()}
    if key in _NAMED:
        return _NAMED[key](value)
    if key in ("entropy", "charge") and value == []:
        return np.empty(0)
    return value if key == "warnings" else converted(value, key in _COUNTS)
