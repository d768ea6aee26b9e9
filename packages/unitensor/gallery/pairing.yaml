title: Pair correlations of a doped t-J ladder

site: t-J
lattice: { kind: ladder, size: 16 }
conserve: [N, S]
sector: { N: 28, S: 0 }

terms:
  - { on: bonds, coefficient: -1, ops: [Cdag, C], plusConjugate: true }
  - { on: bonds, coefficient: 0.5, ops: [S, S] }
  - { on: bonds, coefficient: -0.5 / 4, ops: [Ntot, Ntot] }

dmrg:
  truncate: { maxDim: 400 }

measure:
  local: [Ntot]
  pairCorrelations:
    singlet: # removes a singlet from the sites 0 and 1 of a bond
      terms: [[sqrt(1/2), Cup, 0, Cdn, 1], [-sqrt(1/2), Cdn, 0, Cup, 1]]
      direction: 1 # the rungs
