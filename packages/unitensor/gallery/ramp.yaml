title: A ramp through the Ising transition

parameters: { g: 2, T: 8 } # the critical field is g = 1

site: spin-1/2
length: 32
state: { direction: [1, 0, 0] }

terms:
  - { on: bonds, coefficient: -4, ops: [Sz, Sz] }
  - { on: sites, coefficient: -2 * g, ops: [Sx] }

quench:
  parameters: { g: 2 * (1 - time / T) }
  time: T
  step: 0.1
  every: 2
  truncate: { maxDim: 32 }

measure:
  correlations: [[Sz, Sz]]
  observables: # the density of kinks, which falls as 1 / sqrt(T)
    kinks: [[0.5, Id, 0], { on: bonds, coefficient: -2 / 31, ops: [Sz, Sz] }]
  echo: true
