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

# An imaginary part is rounding if it is below the first, or the second times the real parts.
_ROUNDING = (1e-14, 1e-12)
_SCALARS = (bool, int, float, complex, str, type(None), np.generic)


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
        """A row for each record, and a column for each of its single values."""
        import pandas

        return pandas.DataFrame([dict(columns_of(own)) for own in self])


def columns_of(record: Mapping[Hashable, Value], prefix: str = "") -> Iterator[tuple[str, Value]]:
    for key, value in record.items():
        if isinstance(value, _SCALARS):
            yield f"{prefix}{key}", value
        elif isinstance(value, Mapping):
            yield from columns_of(value, f"{prefix}{key}.")


def _stacked(values: list[Value]) -> Value:
    """One array, in which None is NaN, unless the values differ in shape or are records."""
    given = [own for own in values if own is not None]
    if any(isinstance(own, (Mapping, list)) for own in given):
        blank: Record | None = {} if all(isinstance(own, Mapping) for own in given) else None
        return Records(blank if own is None else own for own in values)
    if any(isinstance(own, str) for own in given):
        return values
    shapes = {np.shape(own) for own in given}
    if len(shapes) > 1:
        return values
    missing = np.full(next(iter(shapes), ()), np.nan)
    return np.array([missing if own is None else own for own in values])


def _numbers(re: Value, im: Value) -> Value:
    real, imaginary = np.array(re, dtype=float), np.nan_to_num(np.array(im, dtype=float))
    rounding = max(_ROUNDING[0], _ROUNDING[1] * np.abs(np.nan_to_num(real)).max(initial=0))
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
# The keys within these are the user's own, and may be any of ours.
_OF_USERS = ("parameters", "observables", "pairCorrelations")


def converted(data: Value) -> Value:
    if isinstance(data, list):
        if all(isinstance(own, str) for own in data):
            return data or Records()
        return _stacked([converted(own) for own in data])
    if not isinstance(data, dict):
        return data
    if data.keys() == {"re", "im"}:
        return _numbers(**data)
    record = {key: _entry(key, value) for key, value in data.items() if key not in ("re", "im")}
    if "re" in data:
        record["values"] = _numbers(data["re"], data["im"])
    return record


def _entry(key: str, value: Value) -> Value:
    if key in _OF_USERS:
        return {name: converted(own) for name, own in value.items()}
    if key in _NAMED:
        return _NAMED[key](value)
    if key in ("entropy", "charge") and value == []:
        return np.empty(0)
    return value if key == "warnings" else converted(value)
