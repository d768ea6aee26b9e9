site: spin-1/2
length: 6
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 0.7310585, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.4142136, ops: [S+, S-], plusConjugate: true }
  - { on: sites, coefficient: 0.1732051, ops: Sz }
quench: { time: 1, step: 0.05, every: 4, from: state, apply: [S+, 3], truncate: { maxDim: 8 } }
measure: { local: [Sz], entropy: true }
