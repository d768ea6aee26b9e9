site: spin-1/2
length: 8
conserve: [Sz]
state: [up, down]
parameters: { Delta: 1 }
terms:
  - { on: bonds, coefficient: Delta, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
dmrg: { truncate: { maxDim: [4, 8, 16] } }
scan: { Delta: [0, 0.5] }
