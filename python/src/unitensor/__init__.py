"""Runs unitensor's lattice models, and reads their results and states."""

from ._arrays import Records
from ._errors import InputError, Mistake, RunWarning, UnitensorError
from ._results import Result, open_run
from ._run import run
from ._state import State, load
from ._tensor import Bond, Tensor

__all__ = [
    "Bond",
    "InputError",
    "Mistake",
    "Records",
    "Result",
    "RunWarning",
    "State",
    "Tensor",
    "UnitensorError",
    "load",
    "open_run",
    "run",
]
