from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class UnitensorError(Exception):
    """Its `code` is stable, and is one of the manual's. Its wording is not."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


class Mistake(NamedTuple):
    """One fault of a model. Lines and columns count from 1."""

    line: int
    column: int
    message: str


class InputError(UnitensorError, ValueError):
    """Input that the user must correct. For a model, it has all the `mistakes`."""

    def __init__(
        self, message: str, code: str = "BAD_INPUT", mistakes: Sequence[Mistake] = ()
    ) -> None:
        super().__init__(message, code)
        self.mistakes = tuple(mistakes)


class RunWarning(UserWarning):
    """Says why a result may be wrong."""
