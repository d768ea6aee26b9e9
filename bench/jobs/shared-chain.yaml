title: A Heisenberg chain for two ranks
site: spin-1/2
length: 200
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }
dmrg: { truncate: { maxDim: 256 } }
