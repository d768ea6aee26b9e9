site: spin-1/2
length: 32
conserve: [Sz]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
thermal: { betas: [8], truncate: { maxDim: 128 } }
