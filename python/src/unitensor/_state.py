from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from . import _format, _tenpy
from ._arrays import Record
from ._command import call
from ._errors import InputError
from ._tensor import Tensor

if TYPE_CHECKING:
    from tenpy.models.lattice import Lattice
    from tenpy.networks.mps import MPS
    from tenpy.networks.site import Site

PathLike = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class State:
    """What a file of unitensor holds. `kind` is `mps`, `infinite-mps`, `peps`, `mpo` or `unitensor`.

    `description` has the file's `chain`, and its `schmidtValues` or `plane` if it has those.
    """

    kind: str
    tensors: list[Tensor] = field(repr=False)
    description: Record

    def save(self, path: PathLike) -> None:
        """Writes a file that a model can start from."""
        _format.write(Path(path), self.kind, self.tensors, self.description)

    def conserving(self, conserve: Sequence[str]) -> State:
        """The same state with only these quantities, or with `Sz` in place of `S`.

        Of a multiplet, it is the member with Sz = S. This calls the `unitensor` command.
        """
        names = conserve if isinstance(conserve, str) else ",".join(conserve)
        with tempfile.TemporaryDirectory(prefix="unitensor-") as folder:
            old, new = (os.path.join(folder, f"{name}.safetensors") for name in ("old", "new"))
            self.save(old)
            call(["convert", old, new, f"--conserve={names}"])
            return load(new)

    def to_tenpy(self, sites: Lattice | Sequence[Site] | None = None) -> MPS:
        """A finite state as TeNPy's, in canonical form, on the sites of a model, a lattice or a list.

        Without those, the sites conserve what the state does, as far as TeNPy's can.
        """
        chain = self.description.get("chain", {})
        if self.kind != "mps" or "ancillas" in chain:
            what = "has ancillas" if self.kind == "mps" else f"is of the kind {self.kind}"
            raise InputError(f"Only a finite pure state can go to TeNPy, but this {what}.")
        if "SU2" in self.tensors[0].symmetries:
            abelian = ["Sz" if name == "S" else name for name in chain["conserve"]]
            return self.conserving(abelian).to_tenpy(sites)
        return _tenpy.to_tenpy(self.tensors, chain, sites)

    @staticmethod
    def from_tenpy(psi: MPS) -> State:
        """TeNPy's finite state, with those of its charges that have a name here."""
        tensors, chain = _tenpy.from_tenpy(psi)
        return State("mps", tensors, {"chain": chain})


def load(path: PathLike) -> State:
    """Reads a state, an operator or a tensor that unitensor has saved, and checks its checksum."""
    return State(*_format.read(Path(path)))
