title: A half-filled Kondo chain, with SU(2)

parameters: { t: 1, JK: 2 }

site: [electron, spin-1/2] # each electron is followed by its local moment
length: 24
conserve: [N, S]
sector: { N: 12, S: 0 }

# A term acts only where the sites have its operators, so only the electrons hop.
terms:
  - { on: bonds, neighbour: 2, coefficient: -t, ops: [Cdag, C], plusConjugate: true }
  - { on: bonds, coefficients: [JK, 0], ops: [S, S] }

dmrg:
  truncate: { maxDim: 200 }

measure:
  local: [Nupdn]
  correlations: [[S, S]]
  entropy: true
