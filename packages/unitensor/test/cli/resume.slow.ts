import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { seeded } from "#support/matrices.ts";
import { interrupted, sweepsIn, unitensor } from "./command.ts";
import { checkResumes, resumable } from "./resumable.ts";

const ring = `site: spin-1/2
lattice: { kind: chain, size: [24], periodic: [true] }
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
dmrg: { truncate: { maxDim: 64 } }`;

test("twenty runs, each killed at a random moment, repeat no sweep and end at the same energy", async () => {
  const at = scratchFolder();
  writeFileSync(at("ring.yaml"), ring);
  const whole = JSON.parse(unitensor(["run", at("ring.yaml"), "--json"]).stdout);
  const rest = whole.sweeps.slice(1).reduce((sum, { seconds }) => sum + 1000 * seconds, 0);
  const next = seeded(1);
  for (let trial = 0; trial < 20; trial++) {
    const args = ["run", at("ring.yaml"), "--json", "--out", at(`out${trial}`)];
    const killed = await interrupted(
      args,
      (stderr) => sweepsIn(stderr).length > 0,
      trial % 4 ? "SIGKILL" : "SIGTERM",
      Math.abs(next()) * rest,
    );
    const { stdout, stderr } = unitensor([...args, "--resume"]);
    const { energy, converged } = JSON.parse(stdout);
    expect(sweepsIn(stderr).filter((sweep) => sweepsIn(killed.stderr).includes(sweep))).toEqual([]);
    expect(converged).toBe(true);
    expect(Math.abs(energy - whole.energy)).toBeLessThan(1e-9);
  }
});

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
