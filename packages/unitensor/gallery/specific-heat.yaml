title: The specific heat of the Heisenberg chain

site: spin-1/2
length: 32
conserve: [S]

terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }

# Without a sector, the trace goes over all states.
thermal:
  betas: [0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6, 8]
  truncate: { maxDim: 128 }

measure:
  structureFactors: [[S, S]]
