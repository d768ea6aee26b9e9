site: boson
nMax: 4
length: 48
conserve: [N]
state: ["1"]
terms:
  - { on: bonds, coefficient: -1, ops: [Bdag, B], plusConjugate: true }
  - { on: sites, coefficient: 1.5, ops: [N, N] }
dmrg: { truncate: { maxDim: 200 } }
