title: The infinite spin-1 Heisenberg chain

site: spin-1
infinite: true
length: 2 # the cell that repeats
conserve: [Sz]
state: [up, down]

terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }

dmrg:
  truncate: { maxDim: 64 }

measure:
  correlations: [[Sz, Sz]]
  distance: 40 # how far they go
  entropy: true
  spectrum: true # every level is degenerate, as the Haldane phase demands
