site: spin-1/2
length: 32
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
quench: { time: 4, step: 0.1, every: 10, method: tebd, truncate: { maxDim: 128 } }
measure: { local: [Sz] }
