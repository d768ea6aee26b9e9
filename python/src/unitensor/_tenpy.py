"""Converts finite states to and from TeNPy's.

Both programs order the modes of fermions alike, so only the order of a site's states and the names
of the charges differ. Each tensor passes through its dense form, in which no charges are needed.
"""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ._arrays import Record
from ._errors import InputError
from ._tensor import Array, Bond, Charge, Tensor

if TYPE_CHECKING:
    from tenpy.models.lattice import Lattice
    from tenpy.networks.mps import MPS
    from tenpy.networks.site import Site

# A row for each state, and a column for each conserved quantity.
Charges = NDArray[np.int64]

_LABELS = {
    "fermion": ["empty", "full"],
    "electron": ["empty", "up", "down", "full"],
    "t-J": ["empty", "up", "down"],
}
# By TeNPy's name and modulus of a charge, our name and that of its symmetry.
_QUANTITIES = {
    ("2*Sz", 1): ("Sz", "U1"),
    ("N", 1): ("N", "U1"),
    ("parity_N", 2): ("parity", "Z2"),
    ("parity_Sz", 2): ("parity", "Z2"),
}


def _kind_of(site: Site) -> str:
    from tenpy.networks import site as types

    if isinstance(site, (types.SpinHalfSite, types.SpinSite)):
        return f"spin-{Fraction(site.dim - 1, 2)}"
    kinds = {
        types.FermionSite: "fermion",
        types.SpinHalfFermionSite: "electron",
        types.SpinHalfHoleSite: "t-J",
        types.BosonSite: "boson",
    }
    for type_, kind in kinds.items():
        if isinstance(site, type_):
            return kind
    raise InputError(
        f"TeNPy's {type(site).__name__} has no counterpart among unitensor's sites. "
        f"Use SpinHalfSite, SpinSite or one of {', '.join(own.__name__ for own in kinds)}."
    )


def _order_of(site: Site) -> list[int]:
    """For each of our states of a site, its position among TeNPy's."""
    kind = _kind_of(site)
    if kind.startswith("spin-"):
        return [int(k) for k in np.argsort(-site.Sz.to_ndarray().diagonal())]
    labels = _LABELS.get(kind, [str(n) for n in range(site.dim)])
    return [site.state_labels[label] for label in labels]


def _site_for(kind: str, conserve: Sequence[str], n_max: int | None) -> Site:
    from tenpy.networks import site as types

    def first(*names: str) -> str:
        return next((name for name in names if name in conserve), "None")

    if kind == "spin-1/2":
        return types.SpinHalfSite(first("Sz", "parity"))
    if kind.startswith("spin-"):
        return types.SpinSite(float(Fraction(kind.removeprefix("spin-"))), first("Sz", "parity"))
    if kind == "fermion":
        return types.FermionSite(first("N", "parity"))
    if kind == "boson":
        return types.BosonSite(n_max, first("N", "parity"))
    type_ = types.SpinHalfFermionSite if kind == "electron" else types.SpinHalfHoleSite
    return type_(first("N", "parity"), first("Sz"))


def _with_charges(
    tensors: Iterable[Array], sites: Iterable[Charges], moduli: Sequence[int]
) -> Iterator[tuple[Array, Charges, Charges]]:
    """Each tensor with the charges of its left and right bond, whose states are sorted by those.

    A state's charge follows from any entry that leads to it. States that none leads to are dropped.
    """
    left: Charges = np.zeros((1, len(moduli)), np.int64)
    kept = np.arange(1)
    for i, (given, site) in enumerate(zip(tensors, sites, strict=True)):
        matrix = given[kept].reshape(-1, given.shape[2])
        rows = _reduced(left[:, None] + site, moduli).reshape(len(matrix), len(moduli))
        reached = np.flatnonzero(matrix.any(axis=0))
        if len(reached) == 0:
            raise InputError(f"The state is zero from site {i} on.")
        right = rows[np.abs(matrix[:, reached]).argmax(axis=0)]
        order = np.lexsort([reached, *right.T[::-1]])
        kept, right = reached[order], right[order]
        matrix = matrix[:, kept]
        if matrix[(rows[:, None] != right).any(axis=2)].any():
            raise InputError(
                f"At site {i}, the state has no definite value of what the sites conserve. "
                "Give sites that conserve no more than the state does."
            )
        yield matrix.reshape(len(left), len(site), len(right)), left, right
        left = right


def _reduced(charges: Charges, moduli: Sequence[int]) -> Charges:
    """TeNPy's modulus 1 stands for none."""
    by = np.array(moduli, np.int64)
    return np.where(by > 1, charges % by, charges)


def to_tenpy(
    tensors: Sequence[Tensor], chain: Record, given: Lattice | Sequence[Site] | None
) -> MPS:
    from tenpy.linalg import np_conserved as npc
    from tenpy.networks.mps import MPS

    pattern = chain["site"] if isinstance(chain["site"], list) else [chain["site"]]
    if not all(isinstance(kind, str) for kind in pattern):
        raise InputError("A site of your own has no counterpart in TeNPy. Use the state's blocks.")
    if given is None and len(set(pattern)) > 1:
        raise InputError("The chain has several kinds of site. Give TeNPy's sites or lattice.")
    if given is None:
        given = [_site_for(pattern[0], chain["conserve"], chain.get("nMax"))] * len(tensors)
    given = getattr(given, "lat", given)
    sites = given.mps_sites() if hasattr(given, "mps_sites") else given
    if not isinstance(sites, (list, tuple)):
        raise InputError(
            f"Give a model, a lattice or a list of sites, not a {type(given).__name__}."
        )
    if len(sites) != len(tensors):
        raise InputError(f"The state has {len(tensors)} sites, but TeNPy's are {len(sites)}.")
    for i, (site, kind, tensor) in enumerate(zip(sites, itertools.cycle(pattern), tensors)):
        if (_kind_of(site), site.dim) != (kind, tensor.bonds[1].dim):
            raise InputError(
                f"Site {i} is a {kind} with {tensor.bonds[1].dim} states, "
                f"but TeNPy's is a {_kind_of(site)} with {site.dim}."
            )

    info = sites[0].leg.chinfo
    dense = (
        tensor.to_dense()[:, np.argsort(_order_of(site))]
        for tensor, site in zip(tensors, sites, strict=True)
    )
    charged = _with_charges(dense, (site.leg.to_qflat() for site in sites), info.mod)
    arrays = []
    for site, (values, left, right) in zip(sites, charged, strict=True):
        ends = [npc.LegCharge.from_qflat(info, own).bunch()[1] for own in (left, right)]
        arrays.append(
            npc.Array.from_ndarray(
                values.astype(np.result_type(values, float)),
                [ends[0], site.leg, ends[1].conj()],
                qtotal=info.make_valid(None),
                cutoff=0,
                labels=["vL", "p", "vR"],
            )
        )
    # TeNPy has this argument from 1.1 on.
    has_width = "unit_cell_width" in inspect.signature(MPS).parameters
    width = getattr(given, "mps_unit_cell_width", len(sites))
    more = {"unit_cell_width": width} if has_width else {}
    placeholders = [np.ones(own.shape[0]) for own in arrays] + [np.ones(1)]
    if len(sites) == 1:
        norm = npc.norm(arrays[0])
        return MPS(sites, [arrays[0] / norm], placeholders, norm=norm, **more)
    psi = MPS(sites, arrays, placeholders, form=None, **more)
    psi.canonical_form(renormalize=False)
    return psi


def _bond_of(direction: str, charges: Charges) -> Bond:
    runs = itertools.groupby(tuple(own) for own in charges.tolist())
    return Bond(direction, tuple((charge, len(list(states))) for charge, states in runs))


def _tensor_of(
    values: Array, charges: Sequence[Charges], symmetries: Sequence[str], moduli: Sequence[int]
) -> Tensor:
    left, site, right = map(_bond_of, ("in", "in", "out"), charges)
    blocks: dict[tuple[Charge, ...], Array] = {}
    for a, b in itertools.product(*(sorted(dict(own.sectors)) for own in (left, site))):
        c = tuple(_reduced(np.array([a, b], np.int64).sum(axis=0), moduli).tolist())
        if len(right.positions(c)) > 0:
            blocks[a, b, c] = values[
                np.ix_(left.positions(a), site.positions(b), right.positions(c))
            ]
    zero = (0,) * len(moduli)
    labels = ("left", "site", "right")
    return Tensor(labels, (left, site, right), tuple(symmetries), zero, values.dtype, blocks)


def from_tenpy(psi: MPS) -> tuple[list[Tensor], Record]:
    from tenpy.networks.mps import MPS
    from tenpy.networks.purification_mps import PurificationMPS

    if not isinstance(psi, MPS) or isinstance(psi, PurificationMPS):
        raise InputError(f"Only an MPS can come from TeNPy, but this is a {type(psi).__name__}.")
    if psi.bc != "finite":
        raise InputError(f"Only a finite state can come from TeNPy, but its bc is {psi.bc!r}.")
    kinds = [_kind_of(site) for site in psi.sites]
    n_max = {site.dim - 1 for site, kind in zip(psi.sites, kinds, strict=True) if kind == "boson"}
    if len(n_max) > 1:
        raise InputError("All bosonic sites must have the same Nmax.")
    names = list(zip(psi.chinfo.names, psi.chinfo.mod.tolist(), strict=True))
    # Our parity counts particles wherever a site has any.
    has_particles = not all(kind.startswith("spin-") for kind in kinds)
    columns = [
        k
        for k, name in enumerate(names)
        if name in _QUANTITIES
        and names.count(name) == 1
        and not (has_particles and name[0] == "parity_Sz")
    ]
    moduli = [names[k][1] for k in columns]
    conserve, symmetries = ([_QUANTITIES[names[k]][part] for k in columns] for part in (0, 1))

    def charges_of(site: Site) -> Charges:
        own: Charges = site.leg.to_qflat()[_order_of(site)][:, columns]
        # Our parity of spins counts from up.
        return _reduced(own - own[0] * (np.array(moduli, np.int64) > 1), moduli)

    def dense_at(i: int) -> Array:
        form = None if None in psi.form else "B" if i > 0 else "Th"
        values: Array = psi.get_B(i, form).transpose(["vL", "p", "vR"]).to_ndarray()
        return values[:, _order_of(psi.sites[i])] * (psi.norm if i == 0 else 1)

    sites = [charges_of(site) for site in psi.sites]
    charged = _with_charges(map(dense_at, range(psi.L)), sites, moduli)
    tensors = [
        _tensor_of(values, (left, site, right), symmetries, moduli)
        for site, (values, left, right) in zip(sites, charged, strict=True)
    ]
    chain: Record = {"site": kinds if len(set(kinds)) > 1 else kinds[0], "conserve": conserve}
    if n_max:
        chain["nMax"] = n_max.pop()
    return tensors, chain
