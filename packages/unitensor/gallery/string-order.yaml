title: String order in the Haldane chain

site: spin-1
length: 48
conserve: [Sz]
sector: { Sz: 1 } # aligns the free spins at the two ends

terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }

dmrg:
  truncate: { maxDim: 100 }

measure:
  local: [Sz]
  correlations:
    - [Sz, Sz] # decays exponentially
    # With exp(i pi Sz) on the sites in between, it stays at -0.3743.
    - { ops: [Sz, Sz], string: [[-1, 0, 0], [0, 1, 0], [0, 0, -1]] }
