title: The central charge of the critical Ising chain

# The entropy grows as (c / 6) ln ξ with the bond dimension, and c is 1/2.
scan:
  D: { from: 6, to: 32, step: 2 } # the points scatter about the line, so it takes many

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
