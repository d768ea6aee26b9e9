import { existsSync, readFileSync } from "node:fs";
import { Reader } from "@unitensor/interop/formats";
import { bond, contract, svd, U1, UniTensor } from "unitensor";
import { abs, arange, cos, fromStorage, linalg, max, sort, sum } from "unitensor/core";
import { loadCytnx, saveCytnx } from "unitensor/io";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { outcomesOfMutations, scratchFolder } from "#support/files.ts";
import { readCytnx } from "../dist/io/cytnx/files.js";
import { Draw } from "./random-tensors.ts";
import { isDiagonal, samples } from "./saved-samples.ts";

// Cytnx's own files are not ours to ship, and are looked for beside the repository.
const folder = new URL("../../../../shared/data/cytnx/", import.meta.url);
const manifest =
  existsSync(folder) && JSON.parse(readFileSync(new URL("manifest.json", folder), "utf8"));
const open = (file) => loadCytnx(new URL(file, folder));
const NAMES = { FermionParity: "fParity", FermionNumber: "fNumber" };
const nameOf = ({ name }) => NAMES[name] ?? name;

function expectBond(leg, { dim, direction, charges = [], degeneracies, symmetries = [] }) {
  expect([leg.dim, leg.direction, leg.symmetries.map(nameOf)]).toEqual([
    dim,
    direction,
    symmetries,
  ]);
  if (symmetries.length > 0)
    expect(leg.sectors).toEqual(charges.map((charge, i) => ({ charge, dim: degeneracies[i] })));
}

describe.runIf(manifest)("Cytnx's files", () => {
  const files = (manifest.files ?? []).filter(({ file }) => !file.endsWith(".net"));

  test.each(files)("$file is as its manifest says", async (entry) => {
    const { kind, value, name, rowRank } = await open(entry.file);
    expect(kind).toBe(entry.kind);
    if (kind === "symmetry") return expect(nameOf(value)).toBe(entry.symmetry);
    if (kind === "bond") return expectBond(value, entry);
    if (kind === "unitensor") {
      expect([value.labels, name, rowRank, isDiagonal(value)]).toEqual([
        entry.labels,
        entry.name,
        entry.rowrank,
        entry.diagonal,
      ]);
      for (const [axis, leg] of value.bonds.entries()) expectBond(leg, entry.bonds[axis]);
    }
    const dense =
      kind === "unitensor" ? value.toDense() : kind === "storage" ? fromStorage(value) : value;
    expect([dense.dtype, dense.shape]).toEqual([entry.dtype, entry.shape]);
    const flat = dense.astype("complex128").reshape([dense.size]);
    const { re, im } = sum(flat.mul(cos(arange(flat.size).add(1)))).complexItem();
    const errors = [
      re - entry.checksum[0],
      im - entry.checksum[1],
      linalg.norm(flat).item() - entry.norm,
    ];
    return expect(Math.hypot(...errors)).toBeLessThanOrEqual(1e-13 * entry.norm);
  });

  test.each(
    files.filter(({ layout, contiguous }) => layout !== "versioned" && contiguous !== false),
  )("$file is written again byte for byte", async ({ file }) => {
    const path = scratchFolder()(file);
    const { kind, value, name, rowRank } = await open(file);
    await saveCytnx(path, value, kind === "unitensor" ? { name, rowRank } : {});
    expect(readFileSync(path).equals(readFileSync(new URL(file, folder)))).toBe(true);
  });

  function truncated(t, { rowrank, keepdim, min_blockdim: floors }) {
    const options = { left: t.labels.slice(0, rowrank), labels: ["l", "r"] };
    const charges = svd(t, options).s.bond("l").charges.map(String);
    const minPerSector = floors && ((charge) => floors[charges.indexOf(String(charge))]);
    return svd(t, { ...options, truncate: { maxDim: keepdim, minPerSector } });
  }
  const spectrum = (t, args) => truncated(t, args).s;
  const operations = {
    contract: (a, b, { labels }) =>
      contract(...[a, b].map((t, i) => t.relabel((label) => labels[i][t.labels.indexOf(label)]))),
    permute: (t, { order }) => t.permute(order.map((axis) => t.labels[axis])),
    trace: (t, { axes }) => t.trace(...axes.map((axis) => t.labels[axis])),
    twist: (t, { axis }) => t.twist([t.labels[axis]]),
    combine_bonds: (t, { labels }) => t.fuse(labels, "fused"),
    norm_squared: (t) => contract(t, t.dagger()),
    svd_values: spectrum,
    svd_truncate_values: spectrum,
    svd_truncate_reconstruct(t, args) {
      const { u, s, vh } = truncated(t, args);
      return contract(contract(u, s), vh);
    },
  };

  test.each(manifest.operations ?? [])(
    "$op gives $expected",
    async ({ op, inputs, args, expected, tolerance }) => {
      const [answer, ...operands] = await Promise.all(
        [expected, ...inputs].map(async (file) => (await open(file)).value),
      );
      const [found, wanted] = [operations[op](...operands, args), answer].map((t) =>
        op.endsWith("values") ? sort(abs(t.diagonal())) : t.toDense(),
      );
      expect(found.shape).toEqual(wanted.shape);
      expect(max(abs(found.sub(wanted))).item()).toBeLessThanOrEqual(
        tolerance * max(abs(wanted)).item(),
      );
    },
  );

  test.each([
    "made_fpar_F_permuted.cytnx",
    "made_u1_U_norm2_rank0.cytnx",
    "made_int32_permuted.cytn",
  ])("damaged copies of %s give only values or coded errors", (file) => {
    expectCodedRefusals(readFileSync(new URL(file, folder)));
  });
});

function expectCodedRefusals(bytes) {
  const codes = outcomesOfMutations(bytes, 2000, (damaged) =>
    readCytnx("test", Reader.of(damaged)),
  ).map(({ code }) => code);
  expect(codes.filter((code) => code === "CORRUPT_FILE").length).toBeGreaterThan(500);
}

test("every kind of tensor of charge zero comes back as it was, and damage to it is coded", async () => {
  const path = scratchFolder()("t.cytnx");
  for (let seed = 0; seed < 150; seed++) {
    const draw = new Draw(seed);
    const t = seed % 5 === 0 ? draw.diagonal() : draw.operator().t;
    await saveCytnx(path, t, { name: "ψ" });
    const { value, name } = await loadCytnx(path);
    const facts = (u) => [
      u.labels,
      isDiagonal(u),
      u.bonds.map(({ direction, sectors }) => [direction, sectors]),
      u.toDense().toArray(),
    ];
    expect([name, facts(value)]).toEqual(["ψ", facts(t)]);
    if (seed < 4) expectCodedRefusals(readFileSync(path));
  }
});

test("what Cytnx cannot hold is refused", async () => {
  const path = scratchFolder()("t.cytnx");
  const mixed = UniTensor.ones({
    labels: ["a", "b"],
    bonds: [bond({ dim: 2 }), bond({ dim: 2, direction: "in" })],
  });
  const values = [
    samples().fermionic,
    mixed,
    samples().dense.astype("int8"),
    samples().mps,
    arange(0),
  ];
  expect(await Promise.all(values.map((value) => rejectionOf(saveCytnx(path, value))))).toEqual([
    "CHARGE_MISMATCH",
    "LEG_DIRECTION",
    "DTYPE_MISMATCH",
    "INVALID_ARGUMENT",
    "INVALID_SHAPE",
  ]);
  expect(await rejectionOf(saveCytnx(path, U1, { name: "a" }))).toBe("UNKNOWN_OPTION");
  expect(existsSync(path)).toBe(false);
});
