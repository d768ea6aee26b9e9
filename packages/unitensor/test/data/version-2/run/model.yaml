site: electron
length: 8
conserve: [N, S]
sector: { N: 7, S: 0.5 }
terms:
  - { on: bonds, coefficient: -1, ops: [Cdag, C], plusConjugate: true }
  - { on: bonds, neighbour: 2, coefficient: 0.25, ops: [Cdag, C], plusConjugate: true }
  - { on: sites, coefficient: 6, ops: [Nupdn] }
dmrg: { truncate: { maxDim: 600 } }
