title: A doped t-J chain, with SU(2)

parameters: { t: 1, J: 0.5 }

site: t-J
length: 24
conserve: [N, S]
sector: { N: 20, S: 0 }

terms:
  - { on: bonds, coefficient: -t, ops: [Cdag, C], plusConjugate: true } # summed over spin
  - { on: bonds, coefficient: J, ops: [S, S] }
  - { on: bonds, coefficient: -J / 4, ops: [Ntot, Ntot] }

dmrg:
  truncate: { maxDim: 256 }

measure:
  local: [Ntot]
  correlations: [[S, S], [Cdag, C]]
  spectrum: true # each multiplet once, under twice its spin
