title: A domain wall melts in the XXZ chain

parameters: { Delta: 0.5 }

site: spin-1/2
length: 20
conserve: [Sz]
state: [{ up: 10 }, { down: 10 }]

terms:
  - { on: bonds, coefficient: Delta, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }

# This evolves the start. With parameters of its own, such as { Delta: 2 }, a quench
# would find the ground state first, and evolve that under the new values.
quench:
  time: 8
  step: 0.1
  every: 2 # steps between measurements
  truncate: { maxDim: 64 }

measure:
  local: [Sz]
  entropy: true
