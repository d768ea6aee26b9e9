title: The transverse-field Ising chain across its transition

# Every value is one run. Under mpirun, the ranks share them.
scan:
  h: { from: 0.2, to: 0.8, step: 0.05 } # the transition is at 0.5

site: spin-1/2
length: 24
conserve: [parity] # the number of down spins is even or odd for good
state: [up]

terms:
  - { on: bonds, coefficient: -1, ops: [Sx, Sx] }
  - { on: sites, coefficient: -h, ops: [Sz] } # a coefficient may be any expression

dmrg:
  truncate: { maxDim: 32 }
excited: 1 # also the next state of the same parity, which gives a gap

measure:
  local: [Sz]
  correlations: [[Sx, Sx]]
  entropy: true
