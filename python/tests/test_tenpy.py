"""Each program measures the energy of the other's state, with a Hamiltonian of its own."""

import numpy as np
import pytest
import unitensor

tenpy = pytest.importorskip("tenpy")
types = tenpy.networks.site

LENGTH = 6
HOP = -1 + 0.4j
# TeNPy's names, where they differ.
NAMES = {"S+": "Sp", "S-": "Sm", "Cdag": "Cd", "Bdag": "Bd"}
NAMES |= {"Cup": "Cu", "Cdagup": "Cdu", "Cdn": "Cd", "Cdagdn": "Cdd", "Nupdn": "NuNd"}


def hops(create, annihilate, distances=(1, 2)):
    """Second neighbours show a wrong Jordan-Wigner string, and the phase a wrong conjugate."""
    pairs = [(i, i + r) for r in distances for i in range(LENGTH - r)]
    return [[HOP, create, i, annihilate, j] for i, j in pairs] + [
        [HOP.conjugate(), create, j, annihilate, i] for i, j in pairs
    ]


def ramp(name, sites=range(LENGTH)):
    return [[0.3 * (i + 1), name, i] for i in sites]


SPINS = hops("S+", "S-") + ramp("Sz")
ISING = [[1, a, i, b, i + 1] for i in range(5) for a in ("S+", "S-") for b in ("S+", "S-")]
ELECTRONS = hops("Cdagup", "Cup") + hops("Cdagdn", "Cdn")
PAIRS = [
    term for i in range(5) for term in ([1, "C", i, "C", i + 1], [1, "Cdag", i + 1, "Cdag", i])
]
CASES = {
    "spin-1/2": ("spin-1/2", {"Sz": 1}, SPINS, types.SpinHalfSite("Sz")),
    "spin-1/2 as a SpinSite": ("spin-1/2", {"Sz": 1}, SPINS, types.SpinSite(0.5, "Sz")),
    "no charges": ("spin-1", {}, SPINS + ramp("Sy"), types.SpinSite(1, None)),
    "parity": ("spin-1/2", {"parity": 1}, ISING + ramp("Sz"), types.SpinHalfSite("parity")),
    "spin-3/2": ("spin-3/2", {"parity": 1}, ISING + ramp("Sz"), types.SpinSite(1.5, "parity")),
    "fermion": ("fermion", {"N": 3}, hops("Cdag", "C") + ramp("N"), types.FermionSite("N")),
    "pairing": ("fermion", {"parity": 1}, hops("Cdag", "C") + PAIRS, types.FermionSite("parity")),
    "boson": ("boson", {"N": 4}, hops("Bdag", "B") + ramp("N"), types.BosonSite(2, "N")),
    "electron": (
        "electron",
        {"Sz": 0.5, "N": 7},
        ELECTRONS + ramp("Nupdn") + ramp("Sz"),
        types.SpinHalfFermionSite("N", "Sz"),
    ),
    "t-J": ("t-J", {"N": 4}, ELECTRONS + ramp("Sx"), types.SpinHalfHoleSite("N", None)),
    "SU(2)": ("electron", {"N": 5, "S": 0.5}, ELECTRONS + ramp("Nupdn"), None),
}


def energy_in_tenpy(psi, terms):
    products = [
        [(NAMES.get(op, op), i) for op, i in zip(t[1::2], t[2::2], strict=True)] for t in terms
    ]
    values = [psi.expectation_value_term(product) for product in products]
    return np.dot([term[0] for term in terms], values) / psi.norm**2


def energy_here(model, state):
    """A quench from the start reports the energy of that."""
    start = {"state": state, "sector": None, "quench": {"time": 0.01, "steps": 1}}
    conserve = state.description["chain"]["conserve"]
    return unitensor.run(model | start | {"conserve": conserve}, progress=False)["energy"]


@pytest.mark.parametrize("name", CASES)
def test_a_state_goes_to_tenpy_and_back_with_its_energy(name):
    kind, sector, terms, site = CASES[name]
    model = {"site": kind, "length": LENGTH, "conserve": list(sector), "sector": sector}
    model |= {"terms": terms, "dmrg": {"search": False}, "nMax": 2 if kind == "boson" else None}
    result = unitensor.run(model, "out")
    for sites in [None, [site] * LENGTH] if site else [None]:
        psi = result.state().to_tenpy(sites)
        psi.test_sanity()
        assert np.linalg.norm(psi.norm_test()) < 1e-12
        assert energy_in_tenpy(psi, terms) == pytest.approx(result["energy"], abs=1e-11)
    back = unitensor.State.from_tenpy(psi)
    assert set(back.description["chain"]["conserve"]) == {"Sz" if q == "S" else q for q in sector}
    assert energy_here(model, back) == pytest.approx(result["energy"], abs=1e-11)


def test_a_ground_state_of_tenpy_comes_here_and_goes_back_to_its_lattice():
    options = {"lattice": "Ladder", "L": 4, "bc_MPS": "finite", "U": 4.0, "t": 1.0}
    theirs = tenpy.FermiHubbardModel(options)
    start = [["up", "down"], ["down", "up"], ["up", "empty"], ["down", "up"]]
    psi = tenpy.MPS.from_lat_product_state(theirs.lat, start)
    settings = {"mixer": True, "trunc_params": {"chi_max": 40}, "max_trunc_err": None}
    tenpy.TwoSiteDMRGEngine(psi, theirs, settings).run()
    psi.canonical_form()
    energy = theirs.H_MPO.expectation_value(psi)
    ours = {
        "site": "electron",
        "lattice": {"kind": "ladder", "size": 4},
        "terms": [
            {"on": "bonds", "coefficient": -1, "ops": ["Cdag", "C"], "plusConjugate": True},
            {"on": "sites", "coefficient": 4, "ops": ["Nupdn"]},
        ],
    }
    state = unitensor.State.from_tenpy(psi)
    assert energy_here(ours, state) == pytest.approx(energy, abs=1e-11)
    again = state.to_tenpy(theirs)
    assert theirs.H_MPO.expectation_value(again) == pytest.approx(energy, abs=1e-11)
    assert abs(again.overlap(psi)) == pytest.approx(1)


def test_a_mixed_chain_takes_the_sites_that_are_given():
    sites = [types.SpinHalfFermionSite(), types.SpinHalfSite()]
    types.set_common_charges(sites)
    terms = [[1, a, i, b, i + 1] for i in range(5) for a, b in [("S+", "S-"), ("S-", "S+")]]
    terms += hops("Cdagup", "Cup", [2])[::2] + ramp("Sz")
    model = {"site": ["electron", "spin-1/2"], "length": LENGTH, "terms": terms}
    result = unitensor.run(model | {"conserve": ["N", "Sz"], "sector": {"N": 3, "Sz": 0}}, "out")
    with pytest.raises(unitensor.InputError, match="several kinds"):
        result.state().to_tenpy()
    psi = result.state().to_tenpy(sites * 3)
    assert energy_in_tenpy(psi, terms) == pytest.approx(result["energy"], abs=1e-11)
    back = unitensor.State.from_tenpy(psi)
    assert energy_here(model, back) == pytest.approx(result["energy"], abs=1e-11)


def test_what_cannot_be_converted_is_refused(heisenberg):
    tilted = heisenberg | {"conserve": [], "terms": [[1, "Sx", i] for i in range(8)]}
    state = unitensor.run(tilted, "out").state()
    for sites, message in [
        ([types.SpinHalfSite("Sz")] * 8, "no definite value"),
        ([types.SpinHalfSite(None)] * 7, "has 8 sites"),
        ([types.FermionSite(None)] * 8, "Site 0 is a spin-1/2"),
        ([types.ClockSite(2)] * 8, "no counterpart"),
        (types.SpinHalfSite(None), "list of sites"),
    ]:
        with pytest.raises(unitensor.InputError, match=message):
            state.to_tenpy(sites)
    lattice = tenpy.Chain(2, types.SpinHalfSite(), bc="periodic", bc_MPS="infinite")
    with pytest.raises(unitensor.InputError, match="finite"):
        unitensor.State.from_tenpy(tenpy.MPS.from_lat_product_state(lattice, [["up"]]))
    thermal = tenpy.PurificationMPS.from_infiniteT(lattice.mps_sites(), unit_cell_width=2)
    with pytest.raises(unitensor.InputError, match="PurificationMPS"):
        unitensor.State.from_tenpy(thermal)
    with pytest.raises(unitensor.InputError, match="from_tenpy"):
        unitensor.run(tilted | {"state": state.to_tenpy()})


def test_a_single_site_goes_to_tenpy():
    model = {"site": "spin-1", "length": 1, "state": "up", "terms": [[1, "Sx", 0]]}
    psi = unitensor.run(model, "out").state().to_tenpy()
    assert psi.expectation_value("Sx") == pytest.approx([-1])
