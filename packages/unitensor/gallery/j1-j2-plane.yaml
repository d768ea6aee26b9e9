title: Stripe order in the J1–J2 model on the infinite square lattice

parameters: { J2: 0.8 } # below about 0.5, the order is a checkerboard

site: spin-1/2
lattice: { kind: square, size: [2, 2] }
state: [up, up, down, down] # the start, column by column

terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }
  - { on: bonds, neighbour: 2, coefficient: J2, ops: [S, S] }

peps: { bondDim: 2 }

measure:
  local: [Sz]
  correlations: [[Sz, Sz]]
