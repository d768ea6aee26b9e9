title: The spin-1/2 Heisenberg chain

site: spin-1/2
length: 40 # with open ends
conserve: [Sz]
state: [up, down] # the start, repeated to fill the chain; it fixes the total Sz

# H = sum of S(i) . S(i+1). S+ S- and its conjugate make up Sx Sx + Sy Sy.
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }

dmrg:
  truncate: { maxDim: 64 } # the one setting that matters: larger is more accurate, and slower

measure:
  local: [Sz]
  correlations: [[Sz, Sz]]
  entropy: true
  spectrum: true
