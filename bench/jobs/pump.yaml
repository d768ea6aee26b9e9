parameters:
  t2: -(9 + 4i * sqrt(3)) / 36
scan:
  quanta: { from: 0, to: 1, step: 0.25 }
warmStart: true
site: fermion
infinite: true
lattice: { kind: honeycomb, size: [1, 3], periodic: [false, true], flux: [0, -2 * pi * quanta] }
conserve: [N]
state: ["0", "1"]
terms:
  - { on: bonds, coefficient: -1, ops: [Cdag, C], plusConjugate: true }
  - {
      on: bonds,
      displacement: [-1, 1],
      basis: [0, 0],
      coefficient: t2,
      ops: [Cdag, C],
      plusConjugate: true,
    }
  - {
      on: bonds,
      displacement: [1, 0],
      basis: [0, 0],
      coefficient: t2,
      ops: [Cdag, C],
      plusConjugate: true,
    }
  - {
      on: bonds,
      displacement: [0, -1],
      basis: [0, 0],
      coefficient: t2,
      ops: [Cdag, C],
      plusConjugate: true,
    }
  - {
      on: bonds,
      displacement: [1, -1],
      basis: [1, 1],
      coefficient: t2,
      ops: [Cdag, C],
      plusConjugate: true,
    }
  - {
      on: bonds,
      displacement: [-1, 0],
      basis: [1, 1],
      coefficient: t2,
      ops: [Cdag, C],
      plusConjugate: true,
    }
  - {
      on: bonds,
      displacement: [0, 1],
      basis: [1, 1],
      coefficient: t2,
      ops: [Cdag, C],
      plusConjugate: true,
    }
dmrg: { truncate: { maxDim: 28 }, tolerance: 1e-5 }
measure: { spectrum: true }
