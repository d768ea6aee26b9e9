import { bond, contract, qr, svd, U1, UniTensor } from "unitensor";
import { eye, linalg, tensor } from "unitensor/core";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { asMatrix, distance } from "./dense.ts";
import { forAllDraws } from "./random-tensors.ts";

const labels = ["l", "r"];
const isometryError = (q) => q.adjoint().times(q).distance(Matrix.identity(q.columns));
const isZero = (charge) => charge.every((value) => value === 0);

function forAllSplits(numRuns, check) {
  forAllDraws(numRuns, (draw) => {
    const t = draw.tensor(draw.legs("a", 1, 4));
    check(t, draw.shuffled(t.labels).slice(0, draw.integer(0, t.labels.length)), draw);
  });
}

test("svd has the singular values of the dense form, and the promised legs", () => {
  forAllSplits(400, (t, left, draw) => {
    const { u, s, vh, singularValues, discardedWeight } = svd(t, { left, labels });
    const dense = linalg.svd(asMatrix(t, left).toTensor("complex128")).s.toArray();
    expect(
      Math.max(...dense.map((value, i) => Math.abs(value - (singularValues[i] ?? 0)))),
    ).toBeLessThan(1e-13);
    expect(distance(t, contract(contract(u, s), vh))).toBeLessThan(1e-13);
    expect(
      Math.max(isometryError(asMatrix(u, left)), isometryError(asMatrix(vh, ["r"]).adjoint())),
    ).toBeLessThan(1e-13);

    expect([u.labels, s.labels, vh.labels]).toEqual([
      [...left, "l"],
      labels,
      ["r", ...t.labels.filter((label) => !left.includes(label))],
    ]);
    expect([isZero(u.charge), isZero(s.charge), vh.charge, s.dtype, discardedWeight]).toEqual([
      true,
      true,
      t.charge,
      "float64",
      0,
    ]);
    const directions = [u.bond("l"), ...s.bonds, vh.bond("r")].map(({ direction }) => direction);
    expect(directions).toEqual(draw.directed ? ["out", "in", "out", "in"] : Array(4).fill("none"));
    const charges = u.bond("l").sectors.map(({ charge }) => charge);
    expect(charges).toEqual(charges.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]));
  });
});

test("a truncated svd is the best approximation of its rank", () => {
  forAllSplits(300, (t, left, draw) => {
    const maxDim = draw.integer(1, 4);
    const { u, s, vh, discardedWeight } = svd(t, { left, labels, truncate: { maxDim } });
    const lost = Math.hypot(
      ...linalg.svd(asMatrix(t, left).toTensor("complex128")).s.toArray().slice(maxDim),
    );
    expect(s.shape[0]).toBeLessThanOrEqual(maxDim);
    expect(
      t
        .sub(contract(u, contract(s, vh)))
        .norm()
        .item(),
    ).toBeCloseTo(lost, 12);
    expect(discardedWeight * t.norm().item() ** 2).toBeCloseTo(lost ** 2, 11);
  });
});

test("qr gives an isometry and the tensor back", () => {
  forAllSplits(300, (t, left) => {
    const { q, r } = qr(t, { left, label: "k" });
    expect(distance(t, contract(q, r))).toBeLessThan(1e-13);
    expect(isometryError(asMatrix(q, left))).toBeLessThan(1e-13);
    expect([isZero(q.charge), r.charge, q.labels.at(-1), r.labels[0]]).toEqual([
      true,
      t.charge,
      "k",
      "k",
    ]);
  });
});

test("a diagonal factor behaves as the ordinary tensor with its entries", () => {
  forAllSplits(150, (t, left) => {
    const s = svd(t, { left, labels }).s.scale({ re: 1, im: 2 });
    const whole = UniTensor.from(s.toDense(), { labels, bonds: s.bonds });
    const operations = [
      (x) => x.dagger(),
      (x) => x.permute(["r", "l"]),
      (x) => x.add(x),
      (x) => x.add(whole),
      (x) => contract(x, x.dagger()),
      (x) => contract(x, x.relabel({ l: "r", r: "x" })),
      (x) => qr(x, { left: ["r"], label: "k" }).r,
    ];
    for (const operation of operations)
      expect(distance(operation(s), operation(whole))).toBeLessThan(1e-11);
  });
});

describe("truncate", () => {
  const spectra = [
    [8, 4, 1],
    [4, 2],
    [0.5, 0],
  ];
  const leg = bond({
    direction: "in",
    symmetries: [U1],
    sectors: spectra.map((values, q) => ({ charge: [q], dim: values.length })),
  });
  const t = UniTensor.from(eye(7).mul(tensor(spectra.flat())), {
    labels: ["a", "b"],
    bonds: [leg, leg.flip()],
  });

  test.each([
    [{}, [8, 4, 4, 2, 1, 0.5, 0]],
    [{ maxDim: 3 }, [8, 4, 4]],
    [{ minSingularValue: 2 }, [8, 4, 4, 2]],
    [{ minSingularValue: 100 }, [8]],
    [{ minSingularValue: 100, minDim: 0 }, []],
    [{ minSingularValue: 100, minDim: 3, maxDim: 2 }, [8, 4]],
    [{ maxDiscardedWeight: 0 }, [8, 4, 4, 2, 1, 0.5]],
    [{ maxDiscardedWeight: 1.3 / 101.25 }, [8, 4, 4, 2]],
    [{ maxDiscardedWeight: 1.2 / 101.25 }, [8, 4, 4, 2, 1]],
    [{ maxDim: 4, minPerSector: 1 }, [8, 4, 4, 0.5]],
    [{ maxDim: 2, minPerSector: 1 }, [8, 4]],
    [{ minSingularValue: 100, minPerSector: 1 }, [8, 4, 0.5]],
    [{ maxDim: 2, keepMultiplets: 1e-9 }, [8]],
    [{ maxDim: 3, keepMultiplets: 1e-9 }, [8, 4, 4]],
    [{ maxDim: 2, keepMultiplets: 0.6 }, [8, 4]],
    [{ minSingularValue: 5, minDim: 2, keepMultiplets: 1e-9 }, [8, 4, 4]],
  ])("%j keeps %j", (truncate, kept) => {
    const { s, singularValues, discardedValues, discardedWeight } = svd(t, {
      left: ["a"],
      labels,
      truncate,
    });
    expect([singularValues, s.shape[0], discardedValues.length]).toEqual([
      kept,
      kept.length,
      7 - kept.length,
    ]);
    expect(discardedWeight).toBeCloseTo(1 - Math.hypot(...kept) ** 2 / 101.25, 14);
  });

  test.each([1e-170, 1e170])("weights do not depend on a scale of %d", (scale) => {
    const { discardedWeight } = svd(t.scale(scale), {
      left: ["a"],
      labels,
      truncate: { maxDiscardedWeight: 0.013 },
    });
    expect(discardedWeight).toBeCloseTo(1.25 / 101.25, 14);
  });

  test.each([
    ["UNKNOWN_OPTION", { truncate: { cutoff: 1e-8 } }],
    ["INVALID_ARGUMENT", { truncate: { maxDim: 0 } }],
    ["INVALID_ARGUMENT", { truncate: { minSingularValue: Number.NaN } }],
    ["INVALID_ARGUMENT", { labels: ["l"] }],
    ["LEG_DUPLICATE", { labels: ["l", "b"] }],
    ["LEG_MISSING", { left: ["c"] }],
  ])("%s for %j", (code, options) => {
    expect(codeOf(() => svd(t, { left: ["a"], labels, ...options }))).toBe(code);
  });

  test("NaN is refused", () => {
    expect(codeOf(() => svd(t.scale(Number.NaN), { left: ["a"], labels }))).toBe("NOT_FINITE");
    expect(codeOf(() => qr(t.scale(Infinity), { left: ["a"], label: "k" }))).toBe("NOT_FINITE");
  });
});
