site: spin-1/2
length: 6
conserve: [Sz]
state: [up, down]
parameters: { Delta: 0.5 }
terms:
  - { on: bonds, coefficient: Delta, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
quench: { time: 1, step: 0.05, every: 4, truncate: { maxDim: 8 } }
measure: { local: [Sz], entropy: true }
