title: The spin gap of a ladder, with SU(2)

site: spin-1/2
lattice: { kind: ladder, size: [16] }
conserve: [S] # the total spin

# The difference between the first two energies is the gap to the lowest triplet.
scan: { spin: [0, 1, 2] }
sector: { S: spin }

terms:
  - { on: bonds, coefficient: 1, ops: [S, S] } # the scalar product

dmrg:
  truncate: { maxDim: 200 } # states, which make about 50 multiplets

measure:
  correlations: [[S, S]]
  entropy: true
