/** It outgrows a budget of 1 MB from its third sweep on. */
export const longChain = `site: spin-1/2
length: 48
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }
dmrg: { truncate: { maxDim: 64 } }
measure: { local: [Sz], entropy: true }`;

export const withoutTimes = (json) =>
  JSON.parse(json, (key, value) => (key === "seconds" ? undefined : value));
