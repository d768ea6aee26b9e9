title: Bosons in a trap

parameters: { U: 8, trap: 0.04, L: 24 }

site: boson
nMax: 3 # the most bosons on a site
length: L
conserve: [N]
state: [1, 1, 0] # two bosons on every three sites

terms:
  - { on: bonds, coefficient: -1, ops: [Bdag, B], plusConjugate: true }
  - { on: sites, coefficient: U / 2, ops: [Bdag, Bdag, B, B] }
  - { on: sites, coefficient: trap * (i - (L - 1) / 2)^2, ops: [N] } # i is the number of the site

dmrg:
  truncate: { maxDim: 64 }

measure:
  local: [N]
  correlations: [[Bdag, B]]
