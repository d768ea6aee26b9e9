import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { arange } from "unitensor/core";
import { loadTensor, loadTensors, saveTensors } from "unitensor/interop";
import { load, saveCytnx } from "unitensor/io";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { samples } from "../saved-samples.ts";
import { unitensor } from "./command.ts";

const stored = (name) =>
  fileURLToPath(new URL(`../data/version-1/${name}.safetensors`, import.meta.url));

test("inspect says what a file holds, and its text stays text", async () => {
  const path = scratchFolder();
  expect(JSON.parse(unitensor(["inspect", stored("mpo"), "--json"]).stdout)).toMatchObject({
    kind: "mpo",
    site: "spin-1",
    length: 3,
    conserve: ["Sz"],
  });
  expect(unitensor(["inspect", stored("fermionic")]).stdout).toMatch(
    /^Format: unitensor, version 1\n.*complex128.*ψ/s,
  );
  await saveTensors(
    path("a.safetensors"),
    { "\u001b[2J\u009bx": arange(6).reshape([2, 3]) },
    { metadata: { by: "\u202e" } },
  );
  expect(unitensor(["inspect", path("a.safetensors")]).stdout).toBe(
    'Format: safetensors\n"\\u001b[2J\ufffdx": float64 [2, 3]\nmetadata "by": "\ufffd"\n',
  );
});

test("convert takes an array through every format", async () => {
  const path = scratchFolder();
  writeFileSync(path("in"), "h;E\n1,5;2\n3;-4\n");
  const names = ["in", "a.npy", "a.cytn", "a.safetensors", "a.npz", "a.csv", "a.bin"];
  for (const [i, name] of names.slice(1).entries())
    expect(unitensor(["convert", path(names[i]), path(name)]).status).toBe(0);
  unitensor([
    "convert",
    path("a.bin"),
    path("b.npy"),
    "--raw",
    "--dtype",
    "float64",
    "--shape",
    "2,2",
  ]);
  expect((await loadTensor(path("b.npy"))).toArray()).toEqual([
    [1.5, 2],
    [3, -4],
  ]);
  expect([...(await loadTensors(path("a.npz"))).keys()]).toEqual(["arr_0"]);
});

test("convert takes a UniTensor from Cytnx's format to ours, or to its dense form", async () => {
  const path = scratchFolder();
  const { diagonal } = samples();
  await saveCytnx(path("t.cytnx"), diagonal);
  unitensor(["convert", path("t.cytnx"), path("t.safetensors")]);
  expect((await load(path("t.safetensors"))).sub(diagonal).norm().item()).toBe(0);
  expect(unitensor(["convert", path("t.cytnx"), path("t.npy")]).stderr).toContain("dense form");
  expect((await loadTensor(path("t.npy"))).toArray()).toEqual(diagonal.toDense().toArray());
});

test("bad input exits with 2, names the flag that mends it, and replaces nothing", async () => {
  const path = scratchFolder();
  writeFileSync(path("pairs.csv"), "1,5\n2,5\n");
  writeFileSync(path("old.npy"), "old");
  await saveTensors(path("two.npz"), { a: arange(1), b: arange(2) });
  for (const [args, advice] of [
    [["inspect", path("pairs.csv")], '--delimiter "," or --decimal ","'],
    [["inspect", path("missing")], "no such file"],
    [["convert", path("two.npz"), path("one.npy")], "--name"],
    [["convert", path("two.npz"), path("old.npy"), "--name", "b"], "--force"],
    [["convert", stored("mps"), path("state.npy")], ".safetensors"],
  ]) {
    const { status, stderr } = unitensor(args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(advice)]);
  }
  expect(readFileSync(path("old.npy"), "utf8")).toBe("old");
  unitensor(["convert", path("two.npz"), path("old.npy"), "--name", "b", "--force"]);
  expect((await loadTensor(path("old.npy"))).toArray()).toEqual([0, 1]);
});
