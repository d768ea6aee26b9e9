title: The magnons of the infinite spin-1 chain, and the Haldane gap

site: spin-1
infinite: true
length: 2
conserve: [S]
sector: { S: 0 }

terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }

dmrg:
  truncate: { maxDim: 96 }

excitations:
  momenta: { from: 0, to: pi, count: 17 } # the gap of 0.41048 is at π
  charge: { S: 1 } # triplets

measure:
  transferSpectrum: true # with it comes an extrapolated correlation length
