title: The J1-J2 model on a square cylinder

parameters: { J2: 0.2 }

site: spin-1/2
lattice: # or ladder, triangular, honeycomb or kagome
  kind: square
  size: [6, 4]
  periodic: [false, true]
conserve: [Sz]
state: [up, down, up, down, down, up, down, up] # sites count around the cylinder first

terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
  - { on: bonds, neighbour: 2, coefficient: J2, ops: [Sz, Sz] } # the diagonals
  - { on: bonds, neighbour: 2, coefficient: J2 / 2, ops: [S+, S-], plusConjugate: true }

dmrg:
  truncate: { maxDim: 128 } # it must grow exponentially with the circumference

measure:
  correlations: [[Sz, Sz]]
  entropy: true
  variance: true
