title: A Heisenberg chain that outgrows 400 MB
site: spin-1/2
length: 400
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }
dmrg:
  {
    truncate: { maxDim: [32, 64, 128, 256, 512, 512], minSingularValue: 1e-14 },
    maxSweeps: 6,
    tolerance: 0,
  }
measure: { local: [Sz], entropy: true }
