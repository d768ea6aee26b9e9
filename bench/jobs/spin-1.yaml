site: spin-1
length: 63
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
dmrg: { truncate: { maxDim: 200 } }
