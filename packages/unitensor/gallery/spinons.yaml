title: The two-spinon continuum of the Heisenberg chain

site: spin-1/2
length: 48
conserve: [S]
sector: { S: 0 }

terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }

dmrg:
  truncate: { maxDim: 256 }

# The weight of S(q, ω) lies between (π/2) |sin q| and π sin(q/2).
dynamics:
  ops: [S, S]
  time: 15 # before the spinons, at the speed π/2, reach the ends
  steps: 40
