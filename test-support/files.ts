import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UnitensorError } from "@unitensor/core-tensor";
import { onTestFinished } from "vitest";
import { seeded } from "./matrices.ts";

/** Gives paths in a new folder, which goes when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "unitensor-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return (name = "") => join(folder, name);
}

/** Damaged copies of a file: cut short, lengthened, or with some bytes changed, dropped or repeated. */
export function* mutationsOf(bytes, count, seed = 1) {
  const next = seeded(seed);
  const below = (limit) => Math.floor(((next() + 1) / 2) * limit);
  // Headers are at the start, and a zip's directory is at the end.
  const place = () =>
    [
      below(Math.min(bytes.length, 200)),
      below(bytes.length),
      Math.max(0, bytes.length - 1 - below(150)),
    ][below(3)];
  const overwritten = (at, values) => bytes.map((byte, i) => values[i - at] ?? byte);
  const kinds = [
    (at) => bytes.slice(0, at),
    (at) => overwritten(at, [bytes[at] ^ (1 << below(8))]),
    (at) => overwritten(at, [below(256)]),
    (at) => overwritten(at, [[0, 1, 2, 0x39, 0x7f, 0xff][below(6)]]),
    (at) => overwritten(at, Array(1 + below(8)).fill([0xff, 0x39, 0][below(3)])),
    (at) => Uint8Array.from([...bytes.subarray(0, at), ...bytes.subarray(at + 1 + below(8))]),
    (at) => Uint8Array.from([...bytes.subarray(0, at + 1 + below(8)), ...bytes.subarray(at)]),
  ];
  for (let i = 0; i < count; i++) yield kinds[i % kinds.length](place());
}

/** What each damaged copy decodes to, or the code of its refusal. Any other error is thrown. */
export function outcomesOfMutations(bytes, count, decode) {
  return Array.from(mutationsOf(Uint8Array.from(bytes), count), (damaged) => {
    try {
      return { value: decode(damaged) };
    } catch (error) {
      if (error instanceof UnitensorError) return { code: error.code };
      throw error;
    }
  });
}
