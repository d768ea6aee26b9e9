export const model = `site: spin-1/2
length: 4
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
  - [0, Sz, 0]
dmrg:
  truncate:
    maxDim: [16, 256]
`;
export const FOUR_SITES = -(3 + 2 * Math.sqrt(3)) / 4;
