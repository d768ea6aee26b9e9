import { createHash } from "node:crypto";
import { concat, random } from "@unitensor/core-tensor";
import { expect, test } from "vitest";

// The first digits of the SHA-1 of what the first release drew.
test.each([
  ["uniform", {}, "3f126ab28b8f"],
  ["uniform", { low: -2, high: 5, dtype: "float32" }, "c048e7b6a273"],
  ["uniform", { dtype: "float16" }, "14dbb140d32a"],
  ["normal", {}, "82b29860e827"],
  ["normal", { mean: 1, std: 3, dtype: "complex64" }, "f597dd3ebe64"],
  ["integers", { low: -5, high: 100 }, "2c2888fc5750"],
  ["integers", { high: 3000000000 }, "0880dc839aa4"],
  ["integers", { high: 1099511627776 }, "64bf685f5f66"],
  ["integers", { high: 256, dtype: "uint8" }, "74042d7058b1"],
])("random.%s with %j keeps its released numbers", (name, options, digest) => {
  const digestOf = (x) => createHash("sha1").update(x.toBytes()).digest("hex").slice(0, 12);
  expect(digestOf(random[name]([3001], { seed: 7, ...options }))).toBe(digest);
  const generator = new random.Generator(7);
  const parts = [1, 0, 1024, 1975, 1].map((length) =>
    random[name]([length], { generator, ...options }),
  );
  expect(digestOf(concat(parts))).toBe(digest);
});

test("integers pass over the draws that would favour some", () => {
  // The first two words of this state are all ones.
  const state = [0, 0x831c71c7 | 0, 0, 5];
  const generator = new random.Generator();
  const draw = (shape, high) =>
    random.integers(shape, { generator, high, dtype: "uint64" }).toArray();
  generator.state = state;
  expect(draw([], 2n ** 64n)).toBe(2n ** 64n - 1n);
  const next = draw([3], 2n ** 64n);
  generator.state = state;
  expect(draw([3], 1000)).toEqual(next.map((bits) => bits % 1000n));
});

test.each(["uniform", "normal"])("a long narrow %s has the numbers of short ones", (name) => {
  const options = { dtype: "complex64", generator: new random.Generator(3) };
  const parts = Array.from({ length: 5 }, () => random[name]([9001], options));
  expect(random[name]([45_005], { dtype: "complex64", seed: 3 }).toTypedArray()).toEqual(
    concat(parts).toTypedArray(),
  );
});
