title: An Ising chain with power-law couplings

parameters: { alpha: 2.5, h: 0.6 }

site: spin-1/2
length: 32
state: [up]

terms:
  - { on: pairs, coefficient: 1 / r^alpha, ops: [Sz, Sz] } # every two sites, r apart
  - { on: sites, coefficient: -h, ops: [Sx] }

dmrg:
  truncate: { maxDim: 32 }

measure:
  local: [Sx]
  correlations: [[Sz, Sz]]
  entropy: true
