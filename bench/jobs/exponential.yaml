site: spin-1/2
infinite: true
length: 2
conserve: [Sz]
state: [up, down]
terms:
  - { on: pairs, coefficient: exp(1 - r), ops: [Sz, Sz] }
  - { on: pairs, coefficient: exp(1 - r) / 2, ops: [S+, S-], plusConjugate: true }
dmrg: { truncate: { maxDim: 32 } }
