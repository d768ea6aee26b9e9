import { writeFileSync } from "node:fs";
import { scratchFolder } from "#support/files.ts";
import { launch } from "#support/mpi.ts";
import { bin, unitensor } from "./command.ts";

const heisenberg = "terms: [{ on: bonds, coefficient: 1, ops: [S, S] }]";
const measure = "measure: { local: [Sz], entropy: true }";

/** Each has at least 32 sites, which four ranks can share. */
export const models = {
  chain: `site: spin-1/2
length: 40
conserve: [Sz]
state: [up, down]
${heisenberg}
dmrg: { truncate: { maxDim: 64 } }
${measure}`,
  "chain with SU(2) and a total spin": `site: spin-1/2
length: 36
conserve: [S]
sector: { S: 1 }
${heisenberg}
dmrg: { truncate: { maxDim: 192 } }
measure: { entropy: true }`,
  cylinder: `site: spin-1/2
lattice: { kind: square, size: [8, 4], periodic: [false, true] }
conserve: [Sz]
sector: { Sz: 0 }
${heisenberg}
dmrg: { truncate: { maxDim: 400 } }
${measure}`,
  "cylinder with SU(2)": `site: spin-1/2
lattice: { kind: square, size: [8, 4], periodic: [false, true] }
conserve: [S]
sector: { S: 0 }
${heisenberg}
dmrg: { truncate: { maxDim: 800 } }
measure: { entropy: true }`,
  "Ising chain without symmetry": `site: spin-1/2
length: 40
state: [up]
terms:
  - { on: bonds, coefficient: -4, ops: [Sz, Sz] }
  - { on: sites, coefficient: -2.4, ops: [Sx] }
  - { on: sites, coefficient: -0.1, ops: [Sz] }
dmrg: { truncate: { maxDim: 32 } }
${measure}`,
  "chain in a strong random field": `site: spin-1/2
length: 40
conserve: [Sz]
sector: { Sz: 0 }
terms:
  - { on: bonds, coefficient: 1, ops: [S, S] }
  - { on: sites, coefficient: 8 * (random(i) - 0.5), ops: [Sz] }
dmrg: { truncate: { maxDim: 32 } }
${measure}`,
  "fermions with complex hopping": `site: fermion
length: 33
conserve: [N]
sector: { N: 13 }
terms:
  - { on: bonds, coefficient: [-1, 0.3], ops: [Cdag, C], plusConjugate: true }
  - { on: bonds, coefficient: 0.5, ops: [N, N] }
dmrg: { truncate: { maxDim: 64 } }
measure: { local: [N], entropy: true, variance: true }`,
};

/** A model in a folder of its own, and the ways to run it. */
export function setUp(text) {
  const at = scratchFolder();
  writeFileSync(at("model.yaml"), text);
  const args = ["run", at("model.yaml"), "--json"];
  const parsed = ({ status, stdout, stderr }) => ({
    status,
    stderr,
    result: status === 0 && JSON.parse(stdout),
  });
  return {
    at,
    shareArgs: [bin, ...args, "--share"],
    alone: (...flags) => parsed(unitensor([...args, ...flags])),
    shared: (launcher, ranks, ...flags) =>
      parsed(launch(launcher, ranks, [bin, ...args, "--share", ...flags])),
  };
}

/** The largest difference between the measurements of two results. */
export function differenceOf(a, b) {
  const [x, y] = [a, b].map(({ entropy, local }) => [...entropy, ...local.flatMap(({ re }) => re)]);
  return Math.max(...x.map((value, i) => Math.abs(value - y[i])));
}
