site: electron
length: 4
conserve: [N, Sz]
state: [up, down]
parameters: { U: 4 }
terms:
  - { on: bonds, coefficient: -1, ops: [Cdagup, Cup], plusConjugate: true }
  - { on: bonds, coefficient: -1, ops: [Cdagdn, Cdn], plusConjugate: true }
  - { on: sites, coefficient: U, ops: [Nup, Ndn] }
dmrg: { truncate: { maxDim: [2, 4, 8, 16] } }
measure:
  local: [Nupdn]
  correlations: [[Cdagup, Cup]]
  entropy: true
  spectrum: true
  variance: true
