title: The Heisenberg antiferromagnet on the infinite square lattice

site: spin-1/2
lattice: { kind: square, size: [1, 1] } # the cell that repeats

terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }

peps:
  bondDim: 2 # gives −0.66023; 3 gives −0.668, in under a minute
  symmetry: C4v # one tensor with the symmetry of the square
  rotateSublattice: true # lets that tensor describe Néel order

measure:
  local: [Sz]
  correlations: [[S, S]]
  distance: 10
