site: spin-1/2
infinite: true
length: 2
conserve: [Sz]
state: [up, down]
terms:
  - [0.5, S+, 0, S-, 1]
  - [0.5, S-, 0, S+, 1]
  - [0.25, S+, 1, S-, 2]
  - [0.25, S-, 1, S+, 2]
dmrg: { truncate: { maxDim: [4, 8, 16] } }
measure: { local: [Sz], entropy: true }
