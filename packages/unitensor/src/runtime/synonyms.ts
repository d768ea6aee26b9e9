/** What TeNPy, ITensor, MPSKit and papers call things. These only give hints, and are never accepted. */
import type { Synonyms } from "@unitensor/core-storage/validation";

/** For options, and for the keys of a model file, where a name with points is nested. */
export const KEY_SYNONYMS: Synonyms = {
  "dmrg.truncate.maxDim": "chi chi_max chi_list bond_dim max_bond_dim max_bond truncdim",
  "dmrg.truncate.minDim": "chi_min",
  "dmrg.truncate.maxDiscardedWeight": "cutoff trunc_cut truncerr",
  "dmrg.truncate.minSingularValue": "svd_min truncbelow",
  "dmrg.truncate.keepMultiplets": "degeneracy_tol",
  "dmrg.truncate": "trunc trunc_params truncation trscheme",
  "dmrg.maxSweeps": "nsweeps sweeps n_sweeps maxiter",
  "dmrg.tolerance": "tol max_E_err energy_tol",
  "dmrg.mixer": "noise mixer_params",
  "dmrg.method": "active_sites nsite",
  "dmrg.eigensolver": "lanczos_params",
  "dmrg.eigensolver.krylovDim": "eigsolve_krylovdim N_max",
  dmrg: "dmrg_params algorithm_params solver",
  "lattice.periodic": "bc bc_x bc_y pbc boundary yperiodic",
  size: "Lx Ly Nx Ny L shape length",
  kind: "type name lattice",
  length: "L N Lx sites n_sites num_sites size",
  infinite: "bc_MPS",
  site: "sites siteinds site_type",
  nMax: "dim maxOcc",
  conserve: "conserve_qns conserve_sz cons_N cons_Sz symmetry qns",
  state: "init initial initial_state product_state psi0 start",
  terms: "hamiltonian opsum ampo",
  parameters: "params model_params",
  scan: "sweep",
  coefficient: "coef coeff strength prefactor J weight value",
  ops: "op operator operators opname",
  plusConjugate: "hc h.c. plus_hc add_hc explicit_plus_hc hermitian conjugate conj",
  neighbour: "neighbor order range distance",
  order: "neighbour neighbor",
  "quench.time": "tmax t_final final_time ttotal",
  "quench.step": "dt tau time_step",
  "quench.steps": "N_steps dt tau time_step",
  quench: "tdvp tebd evolve evolution time_evolution",
  sites: "nsite active_sites",
  "measure.local": "expect expectation_value",
  "measure.correlations": "correlation_matrix correlation_function",
  "measure.entropy": "entanglement entanglement_entropy",
  measure: "measurements observables",
};

export const OPERATOR_SYNONYMS: Synonyms = {
  "S+": "Sp Splus Sigmap S⁺",
  "S-": "Sm Sminus Sigmam S⁻",
  Sx: "X Sigmax σx",
  Sy: "Y Sigmay σy",
  Sz: "Z Sigmaz σz",
  Id: "I identity",
  B: "A",
  Bdag: "Bd Adag Ad B† a† B+",
  Cdag: "Cd c† C+",
  Cup: "Cu c↑",
  Cdn: "Cd Cdown c↓",
  Cdagup: "Cdu Cupdag c†↑",
  Cdagdn: "Cdd Cdagdown Cdndag c†↓",
  Nup: "Nu n↑",
  Ndn: "Nd Ndown n↓",
  Ntot: "N",
  Nupdn: "NuNd NupNdn n↑↓",
  N: "Ntot",
};

export const STATE_SYNONYMS: Synonyms = {
  up: "↑ u Z+",
  down: "↓ dn d Z-",
  empty: "emp vac 0",
  full: "UpDn ↑↓ double 2",
  0: "empty emp vac Z0",
  1: "full occ occupied",
};

export const SITE_SYNONYMS: Synonyms = {
  "spin-1/2": "qubit spin spin-half spin-0.5 SpinHalf SpinHalfSite S=1/2 S=½ 1/2",
  "spin-1": "S=1 SpinOne",
  "spin-3/2": "S=3/2 spin-1.5",
  fermion: "FermionSite spinless",
  electron: "SpinHalfFermionSite SpinHalfFermion hubbard",
  boson: "BosonSite qudit",
};

export const QUANTITY_SYNONYMS: Synonyms = {
  N: "Nf Ntot number particles",
  Sz: "2*Sz spin magnetization",
  parity: "NfParity SzParity",
};

/** For the constants and functions of an expression. */
export const EXPRESSION_SYNONYMS: Synonyms = {
  pi: "π",
  I: "im",
  log: "ln",
  atan: "arctan",
  conj: "conjugate",
  random: "rand",
};
