title: The central charge of the critical Ising chain

# The entropy grows as (c / 6) ln ξ with the bond dimension, and c is 1/2.
scan:
  D: [8, 12, 16, 20, 24, 32]
warmStart: true

site: spin-1/2
infinite: true
length: 1
state: up

terms:
  - { on: bonds, coefficient: -4, ops: [Sz, Sz] }
  - { on: sites, coefficient: -2, ops: [Sx] }

dmrg:
  truncate: { maxDim: D }

measure:
  entropy: true
