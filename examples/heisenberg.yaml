# The spin-1/2 Heisenberg chain with open ends. The Bethe ansatz gives E = -44.127739893296.
site: spin-1/2
length: 100
conserve: [Sz]
state: [up, down] # repeated to fill the chain; it fixes the total Sz
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
dmrg:
  truncate: { maxDim: [16, 32, 64, 128, 256] }
