import { readFileSync } from "node:fs";
import { UniTensor } from "unitensor";
import { arange } from "unitensor/core";
import { encodeSafetensors } from "unitensor/interop";
import { decode, encode, load, save } from "unitensor/io";
import { dmrg, InfiniteMpo, idmrg, Mpo, Mps, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf, errorOf, rejectionOf } from "#support/errors.ts";
import { outcomesOfMutations, scratchFolder } from "#support/files.ts";
import { prefixOfPythonWith, runPython } from "#support/python.ts";
import { testDevice } from "#support/test-device.ts";
import { heisenberg, neel, withConjugate } from "./mps/models.ts";
import { forAllDraws } from "./random-tensors.ts";
import { isDiagonal, samples } from "./saved-samples.ts";

const stored = (name) => new URL(`data/version-1/${name}.safetensors`, import.meta.url);

/** All that a user can tell of a value. */
function factsOf(value) {
  if (!(value instanceof UniTensor)) {
    const [kind, { conserve }] = [String(value.chain), value.chain];
    return [
      value.constructor.name,
      kind,
      conserve,
      Array.from({ length: value.length }, (_, i) => factsOf(value.tensor(i))),
    ];
  }
  const bondFacts = (leg) => [leg.direction, leg.sectors, leg.parts?.map(bondFacts)];
  const { labels, dtype, charge, symmetries, bonds } = value;
  return [
    labels,
    dtype,
    charge,
    symmetries.map(({ name }) => name),
    isDiagonal(value),
    bonds.map(bondFacts),
    value.toDense().toArray(),
  ];
}

test.each(Object.entries(samples()))(
  "the %s file of version 1 opens whole",
  async (name, expected) => {
    const found = await load(stored(name));
    expect(factsOf(found)).toEqual(factsOf(expected));
    if (name === "fused") expect(factsOf(found.split("ab"))).toEqual(factsOf(expected.split("ab")));
  },
);

test("the infinite state of version 1 opens whole, and iDMRG goes on from it", async () => {
  // Free fermions that hop by 1 within a cell and by 0.5 between cells, whose exact values these are.
  const energy = -0.531772204987;
  const hops = [0.467107729, -0.112592926, 0.041689965];
  const state = await load(stored("infinite-mps"), { kind: "infinite-mps" });
  expect([String(state.chain), state.bondDims]).toEqual([
    "2 fermion sites, conserving N",
    [16, 16],
  ]);
  const terms = [1, 0.5].flatMap((t, i) => withConjugate([-t, "Cdag", i, "C", i + 1]));
  const h = InfiniteMpo.fromTerms(state.chain, terms);
  expect(state.expect(h).re).toBeCloseTo(energy, 8);
  expect([1, 3, 5].map((j) => state.expect([1, "Cdag", 0, "C", j]).re)).toEqual(
    hops.map((hop) => expect.closeTo(hop, 6)),
  );
  // These are what the release measured, since truncation moves them from the exact values.
  expect([state.entropy(1), state.entropy(2), await state.correlationLength()]).toEqual([
    expect.closeTo(0.6989874279, 8),
    expect.closeTo(0.1776858284, 8),
    expect.closeTo(2.639836, 4),
  ]);
  const resumed = await idmrg(h, state, { truncate: { maxDim: 16 }, maxSweeps: 1 });
  expect(resumed.energy).toBeCloseTo(energy, 6);
});

test("every kind of tensor comes back as it was", () => {
  forAllDraws(300, (draw) => {
    let t = draw.any(0, 5);
    if (t.labels.length > 2 && draw.choice([true, false]))
      t = t.fuse(t.labels.slice(0, 2), "fused");
    if (t.dtype === "float64")
      t = t.astype(draw.choice(["float64", "float32", "bfloat16", "int16", "complex64"]));
    expect(factsOf(decode(encode(t)))).toEqual(factsOf(t));
  });
});

test("DMRG goes on from saved files with the same bits, also from another device", async () => {
  const path = scratchFolder();
  const chain = sites("spin-1/2", 10, { conserve: ["Sz"] });
  const h = Mpo.fromTerms(chain, heisenberg(10));
  const options = { truncate: { maxDim: 8 }, maxSweeps: 1, mixer: false };
  const { state } = await dmrg(h, Mps.product(chain, neel(10)), options);
  await save(path("h"), h);
  await save(path("state"), state.to(testDevice().device));
  const resumed = await dmrg(
    await load(path("h"), { kind: "mpo" }),
    await load(path("state"), { kind: "mps" }),
    options,
  );
  expect(resumed.energy).toBe((await dmrg(h, state, options)).energy);
  expect(await rejectionOf(load(path("h"), { kind: "mps" }))).toBe("WRONG_KIND");
});

test.runIf(prefixOfPythonWith("safetensors"))(
  "the manual's Python reads the numbers, and checks them",
  () => {
    const manual = readFileSync(new URL("../../../docs/file-format.md", import.meta.url), "utf8");
    const [, code] = /^```python\n(.*?)^```/ms.exec(manual);
    const printed = runPython(
      `${code}\nimport sys\nprint(json.dumps([[block.real.tolist(), block.imag.tolist()] for block in read(sys.argv[1])[0].values()]))`,
      stored("fermionic").pathname,
    );
    const parts = (values, part) =>
      JSON.parse(JSON.stringify(values.toArray(), (_, value) => value[part] ?? value));
    expect(JSON.parse(printed, (_, value) => (value === 0 ? 0 : value))).toEqual(
      samples()
        .fermionic.blocks()
        .map(({ values }) => [parts(values, "re"), parts(values, "im")]),
    );
  },
);

test.each(["fused", "mpo"])("damage to the %s file is refused, or changes nothing", (name) => {
  const bytes = readFileSync(stored(name));
  const whole = factsOf(decode(bytes));
  const accepted = outcomesOfMutations(bytes, 2000, decode).filter(({ value }) => value);
  expect(accepted.length).toBeLessThan(200);
  for (const { value } of accepted) expect(factsOf(value)).toEqual(whole);
});

test("newer files, other files and other values are refused by name", async () => {
  const newer = Buffer.from(
    readFileSync(stored("mps")).toString("latin1").replace('"version":"1"', '"version":"3"'),
    "latin1",
  );
  expect(errorOf(() => decode(newer))).toMatchObject({
    code: "UNSUPPORTED_FILE",
    message: expect.stringContaining("Upgrade"),
  });
  expect(codeOf(() => decode(encodeSafetensors({ a: arange(3) })))).toBe("WRONG_KIND");
  expect(codeOf(() => decode(newer, { kind: "state" }))).toBe("INVALID_ARGUMENT");
  expect(await rejectionOf(save(scratchFolder()("t"), arange(3)))).toBe("INVALID_ARGUMENT");
});
