title: A Heisenberg chain of 20 spins

site: spin-1/2
length: 20
conserve: [Sz]
state: [up, down] # the start, repeated

# H = sum of S(i) . S(i+1)
terms:
  - { on: bonds, coefficient: 1, ops: [Sx, Sx] }
  - { on: bonds, coefficient: 1, ops: [Sy, Sy] }
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }

dmrg:
  truncate: { maxDim: 64 } # larger is more accurate

measure:
  correlations: [[Sz, Sz]]
  entropy: true
