site: spin-1/2
length: 32
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
dmrg: { truncate: { maxDim: 128 } }
dynamics: { ops: [Sz, Sz], site: 16, time: 10, step: 0.5 }
