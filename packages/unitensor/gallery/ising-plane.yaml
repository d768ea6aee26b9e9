title: The transverse-field Ising model on the infinite square lattice

scan:
  h: [2, 2.5, 2.8, 3, 3.2, 3.5] # the order vanishes near 3.04

site: spin-1/2
lattice: { kind: square, size: [1, 1] }

terms: # in Pauli matrices, −ZZ − h X
  - { on: bonds, coefficient: -4, ops: [Sz, Sz] }
  - { on: sites, coefficient: -2 * h, ops: [Sx] }

peps: { bondDim: 2, symmetry: C4v }

measure:
  local: [Sz, Sx]
