// Past a budget, every number must be the one that a run in memory gives.

import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { scope } from "@unitensor/core-tensor";
import { encode, load, save } from "unitensor/io";
import { dmrg, Mpo, Mps, sites, tdvp, tebd, thermal } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { scratchFolder } from "#support/files.ts";

const LENGTH = 48;
const MAX_BYTES = 1e6;

function heisenberg(conserve) {
  const chain = sites("spin-1/2", LENGTH, { conserve });
  const terms = Array.from({ length: LENGTH - 1 }, (_, i) => [1, "S", i, "S", i + 1]);
  const start = conserve.includes("S")
    ? Mps.inSector(chain, { S: 0 })
    : Mps.product(
        chain,
        Array.from({ length: LENGTH }, (_, i) => (i % 2 ? "down" : "up")),
      );
  return { h: Mpo.fromTerms(chain, terms), start };
}

const measured = (state, h) => ({
  energy: state.expect(h),
  variance: state.variance(h),
  bond: state.expect(["S", 3, "S", 4]),
  entropy: state.entropy(LENGTH / 2),
  norm: state.norm(),
  bytes: encode(state),
});

test.each([
  [[], 28],
  [["Sz"], 64],
  [["S"], 128],
])("DMRG that conserves %j gives the same bits past its budget", async (conserve, maxDim) => {
  const { h, start } = heisenberg(conserve);
  const folder = scratchFolder()("new");
  const options = { truncate: { maxDim }, variance: true, maxSweeps: 6 };
  const { state: wanted, ...plain } = await dmrg(h, start, {
    ...options,
    memory: { maxBytes: Infinity },
  });
  const files = [];
  const { state, ...result } = await dmrg(h, start, {
    ...options,
    memory: { maxBytes: MAX_BYTES, folder },
    onSweep: () => files.push(readdirSync(folder).length),
  });
  const withoutTimes = ({ sweeps, ...rest }) => [rest, sweeps.map(({ seconds, ...own }) => own)];
  expect(withoutTimes(result)).toEqual(withoutTimes(plain));
  expect(files.at(-1)).toBe(1);
  expect(measured(state, h)).toEqual(measured(wanted, h));
  const [found, expected] = [state, wanted].map((own) => own.correlations("S", "S").flat());
  for (const [i, { re }] of found.entries()) expect(re).toBeCloseTo(expected[i].re, 13);
  expect(state.tensor(5).toDense().toArray()).toEqual(wanted.tensor(5).toDense().toArray());
});

test("a state past the budget is on disk until it is disposed of, also one that is loaded or derived", async () => {
  const { h, start } = heisenberg(["Sz"]);
  const at = scratchFolder();
  const memory = { maxBytes: MAX_BYTES, folder: at("scratch") };
  const files = async () => {
    // Reads ahead may be under way.
    await new Promise((resolve) => setTimeout(resolve, 50));
    return readdirSync(memory.folder).length;
  };
  const { state, energy } = await dmrg(h, start, { truncate: { maxDim: 64 }, memory });
  await save(at("state.safetensors"), state);
  const others = [
    await load(at("state.safetensors"), { kind: "mps", memory }),
    state.canonical(7),
    scope(() => state.add(state).normalized()),
  ];
  expect(state.local("Sz")).toHaveLength(LENGTH);
  state.dispose();
  expect(codeOf(() => state.norm())).toBe("DISPOSED");
  for (const other of others) {
    expect(await files()).toBe(1);
    expect(other.expect(h).re).toBeCloseTo(energy, 10);
    other.dispose();
  }
  expect(await files()).toBe(0);
});

test("a run goes on from a checkpoint on disk, and avoids a state there", async () => {
  const { h, start } = heisenberg(["Sz"]);
  const run = async (memory) => {
    const options = { truncate: { maxDim: 56 }, memory };
    const checkpoints = [];
    await dmrg(h, start, {
      ...options,
      maxSweeps: 3,
      onCheckpoint: (own) => checkpoints.push(own),
    });
    const last = checkpoints.at(-1);
    const ground = await dmrg(h, last.state, { ...options, after: last.sweeps });
    const excited = await dmrg(h, start, { ...options, orthogonalTo: [ground.state] });
    return [ground.energy, excited.energy];
  };
  expect(await run({ maxBytes: MAX_BYTES, folder: scratchFolder()("") })).toEqual(
    await run({ maxBytes: Infinity }),
  );
});

test.each([tdvp, tebd].map((method) => [method.name, method]))(
  "%s gives the same bits past its budget",
  async (_, method) => {
    const { h, start } = heisenberg(["Sz"]);
    const ground = (await dmrg(h, start, { truncate: { maxDim: 56 } })).state.apply(["Sz", 11]);
    const folder = scratchFolder()("");
    const options = { time: 0.3, steps: 3, truncate: { maxDim: 56 } };
    const wanted = await method(h, ground, { ...options, memory: { maxBytes: Infinity } });
    const { state } = await method(h, ground, {
      ...options,
      memory: { maxBytes: MAX_BYTES, folder },
    });
    expect(readdirSync(folder)).toHaveLength(1);
    expect(encode(state)).toEqual(encode(wanted.state));
  },
);

test("cooling gives the same numbers past its budget", async () => {
  const { h } = heisenberg(["Sz"]);
  const folder = scratchFolder()("");
  const options = { betas: [1], truncate: { maxDim: 40, minSingularValue: 1e-14 } };
  const [wanted] = await thermal(h, { ...options, memory: { maxBytes: Infinity } });
  const [found] = await thermal(h, { ...options, memory: { maxBytes: 2 * MAX_BYTES, folder } });
  expect(readdirSync(folder)).toHaveLength(1);
  expect(found.logZ).toBe(wanted.logZ);
});

test("a run removes the files of killed ones on this machine, and no others", async () => {
  const { h, start } = heisenberg(["Sz"]);
  const at = scratchFolder();
  const { pid: ended } = spawnSync(process.execPath, ["-e", ""]);
  const nameOf = (host, pid) => `unitensor-${encodeURIComponent(host)}-${pid}-1f.scratch`;
  const kept = [nameOf(hostname(), process.pid), nameOf("elsewhere", ended), "notes.scratch"];
  for (const name of [...kept, nameOf(hostname(), ended)]) writeFileSync(at(name), "");
  await dmrg(h, start, { truncate: { maxDim: 4 }, memory: { folder: at("") } });
  expect(readdirSync(at("")).sort()).toEqual(kept.sort());
});

test("a budget below one step, a bad folder and bad options are refused", async () => {
  const { h, start } = heisenberg(["Sz"]);
  const at = scratchFolder();
  writeFileSync(at("file"), "");
  const run = (memory) => dmrg(h, start, { truncate: { maxDim: 64 }, memory });
  await expect(run({ maxBytes: 5e4, folder: at("small") })).rejects.toThrow(
    /One step needs .* 50000/,
  );
  const bad = [
    { folder: at("file/inner") },
    { maxBytes: 0 },
    { maxBytes: "4GB" },
    { folder: 3 },
    { maxBytes: Infinity, folder: 3 },
    "4GB",
    4e9,
  ];
  for (const memory of bad) expect(await rejectionOf(run(memory))).toBe("INVALID_ARGUMENT");
  expect(await rejectionOf(run({ bytes: 1 }))).toMatch(/UNKNOWN_OPTION|INVALID_ARGUMENT/);
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(readdirSync(at("small"))).toEqual([]);
});
