title: The central charge of the critical Ising chain

# The entropy grows as (c / 6) ln ξ with the bond dimension, and c is 1/2.
scan:
  D: [8, 12, 16, 24, 32]

site: spin-1/2
infinite: true
length: 1
conserve: [parity] # at no bond dimension can the state then break its symmetry
state: up

terms:
  - { on: bonds, coefficient: -4, ops: [Sx, Sx] }
  - { on: sites, coefficient: -2, ops: [Sz] }

dmrg:
  truncate: { maxDim: D }

measure:
  entropy: true
