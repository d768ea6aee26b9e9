site: spin-1/2
length: 6
conserve: [Sz]
state: [up, down]
parameters: { Delta: 1 }
terms:
  - { on: bonds, coefficient: Delta, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
dmrg: { truncate: { maxDim: 8 } }
quench:
  parameters: { Delta: 2 }
  apply: [S+, 2]
  method: tebd-fourth-order
  time: 1
  step: 0.05
  every: 4
measure: { local: [Sz] }
