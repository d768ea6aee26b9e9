"""A symmetric tensor as NumPy blocks."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ._errors import UnitensorError

Array = NDArray[np.number]
Charge = tuple[int, ...]


@dataclass(frozen=True)
class Bond:
    """The states of a leg. Each sector is a charge, with its number of states or multiplets."""

    direction: str
    sectors: tuple[tuple[Charge, int], ...]
    fused: object = field(default=None, repr=False, compare=False)

    @property
    def dim(self) -> int:
        return sum(dim for _, dim in self.sectors)

    def positions(self, charge: Charge) -> NDArray[np.intp]:
        """Where the states of a charge lie along the leg."""
        is_own = np.array([own == charge for own, _ in self.sectors], dtype=bool)
        return np.flatnonzero(np.repeat(is_own, [dim for _, dim in self.sectors]))


@dataclass(frozen=True, eq=False)
class Tensor:
    """`blocks` has an array for each tuple of the charges on the legs.

    With SU(2), that tuple ends with the block's fusion tree. A diagonal tensor has the diagonals.
    """

    labels: tuple[str, ...]
    bonds: tuple[Bond, ...]
    symmetries: tuple[str, ...]
    charge: Charge
    dtype: np.dtype[np.number]
    blocks: dict[tuple[Charge, ...], Array] = field(repr=False)
    diagonal: bool = False

    def to_dense(self) -> Array:
        """All entries, with an axis for each leg."""
        if "SU2" in self.symmetries:
            raise UnitensorError(
                "With SU(2), the blocks hold a number for each multiplet. "
                "Take a member of the state first, as with state.conserving(['Sz']).",
                "NOT_ABELIAN",
            )
        dense = np.zeros([bond.dim for bond in self.bonds], self.dtype)
        for charges, block in self.blocks.items():
            places = [bond.positions(own) for bond, own in zip(self.bonds, charges, strict=True)]
            dense[tuple(places) if self.diagonal else np.ix_(*places)] = block
        return dense
