import { readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { seeded } from "#support/matrices.ts";
import { interrupted, sweepsIn, unitensor } from "./command.ts";
import { longChain } from "./long-chain.ts";
import { checkResumes, resumable } from "./resumable.ts";

const ring = `site: spin-1/2
lattice: { kind: chain, size: [24], periodic: [true] }
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
dmrg: { truncate: { maxDim: 64 } }`;

test.each([
  ["twenty runs", ring, 20, []],
  ["ten runs past their memory budget", longChain, 10, ["--max-memory", "1MB"]],
])(
  "%s, each killed at a random moment, repeat no sweep and end at the same energy",
  async (_, model, trials, flags) => {
    const at = scratchFolder();
    writeFileSync(at("model.yaml"), model);
    const command = ["run", at("model.yaml"), "--json", "--scratch", at("scratch")];
    const whole = JSON.parse(unitensor(command).stdout);
    const rest = whole.sweeps.slice(1).reduce((sum, { seconds }) => sum + 1000 * seconds, 0);
    const next = seeded(1);
    for (let trial = 0; trial < trials; trial++) {
      const args = [...command, ...flags, "--out", at(`out${trial}`)];
      const killed = await interrupted(
        args,
        (stderr) => sweepsIn(stderr).length > 0,
        trial % 4 ? "SIGKILL" : "SIGTERM",
        Math.abs(next()) * rest,
      );
      const { stdout, stderr } = unitensor([...args, "--resume"]);
      const { energy, converged } = JSON.parse(stdout);
      expect(sweepsIn(stderr).filter((sweep) => sweepsIn(killed.stderr).includes(sweep))).toEqual(
        [],
      );
      expect(converged).toBe(true);
      expect(Math.abs(energy - whole.energy)).toBeLessThan(1e-9);
      expect(readdirSync(at("scratch"))).toEqual([]);
    }
  },
);

test.each(Object.entries(resumable))(
  "%s, killed at random and resumed, ends as an unbroken run does",
  (_, keys) => {
    const next = seeded(2);
    const stops = ["SIGINT", "SIGKILL", "SIGKILL"].map((signal) => [
      signal,
      0.55 + 0.2 * Math.tanh(next()),
      50 * Math.abs(next()),
    ]);
    return checkResumes(keys, stops);
  },
);
