title: A doped Hubbard chain

parameters: { t: 1, U: 4 }

site: electron
length: 16
conserve: [N, Sz]
state: [up, down, up, empty, down, up, down, empty] # three electrons on every four sites

# The signs of fermions are supplied.
terms:
  - { on: bonds, coefficient: -t, ops: [Cdagup, Cup], plusConjugate: true }
  - { on: bonds, coefficient: -t, ops: [Cdagdn, Cdn], plusConjugate: true }
  - { on: sites, coefficient: U, ops: [Nup, Ndn] }

dmrg:
  truncate: { maxDim: 128 }

measure:
  local: [Ntot]
  correlations: [[Sz, Sz], [Cdagup, Cup]]
  entropy: true
