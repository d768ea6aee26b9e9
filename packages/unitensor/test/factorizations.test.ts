import {
  bond,
  contract,
  hosvd,
  lq,
  polar,
  qdr,
  qr,
  randomizedSvd,
  svd,
  truncateSpectrum,
  U1,
  UniTensor,
} from "unitensor";
import { eye, linalg, ones, tensor } from "unitensor/core";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { withSingularValues } from "#support/hard-matrices.ts";
import { Matrix } from "#support/matrices.ts";
import { asMatrix, asOperator, distance } from "./dense.ts";
import { forAllDraws } from "./random-tensors.ts";

const labels = ["l", "r"];
const isometryError = (q) => q.adjoint().times(q).distance(Matrix.identity(q.columns));
const isZero = (charge) => charge.every((value) => value === 0);

function forAllSplits(numRuns, check) {
  forAllDraws(numRuns, (draw) => {
    const t = draw.any(1).relabel((label) => `old ${label}`);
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

test("lq gives a lower triangle and an isometry", () => {
  forAllSplits(200, (t, left) => {
    const { l, q } = lq(t, { left, label: "k" });
    expect(distance(t, contract(l, q))).toBeLessThan(1e-13);
    expect(isometryError(asMatrix(q, ["k"]).adjoint())).toBeLessThan(1e-13);
    expect([isZero(l.charge), q.charge]).toEqual([true, t.charge]);
    if (t.symmetries.length === 0)
      expect(
        asMatrix(l, left)
          .map((x, i, j) => (j > i ? x : 0))
          .largest(),
      ).toBe(0);
  });
});

test("qdr takes the diagonal out of the triangle, also a zero one", () => {
  forAllSplits(200, (t, left) => {
    const { q, d, r } = qdr(t, { left, labels });
    expect(distance(t, contract(q, contract(d, r)))).toBeLessThan(1e-13);
    expect(isometryError(asMatrix(q, left))).toBeLessThan(1e-13);
    const triangle = asMatrix(r, ["r"]);
    if (t.symmetries.length === 0)
      expect(
        triangle
          .map((x, i, j) => (j <= i ? x : 0))
          .distance(Matrix.of(triangle.rows, triangle.columns, (i, j) => Number(i === j))),
      ).toBeLessThan(1e-15);
  });
  const singular = UniTensor.from(
    tensor([
      [0, 1],
      [0, 2],
    ]),
    { labels: ["a", "b"] },
  );
  const { q, d, r } = qdr(singular, { left: ["a"], labels });
  expect(distance(singular, contract(contract(q, d), r))).toBeLessThan(1e-15);
});

test("polar gives a partial isometry and a positive operator", () => {
  forAllSplits(200, (t, left) => {
    const right = t.labels.filter((label) => !left.includes(label));
    const fresh = right.map((label) => `${label}'`);
    const { isometry, positive } = polar(t, { left, labels: fresh });
    expect([isometry.labels, positive.labels]).toEqual([
      [...left, ...fresh],
      [...fresh, ...right],
    ]);
    expect(distance(t, contract(isometry, positive))).toBeLessThan(1e-12);
    const [w, p, m] = [
      asOperator(isometry, left, fresh),
      asOperator(positive, fresh, right),
      asOperator(t, left, right),
    ];
    expect(w.times(w.adjoint()).times(w).distance(w)).toBeLessThan(1e-13);
    expect(p.times(p).distance(m.adjoint().times(m))).toBeLessThan(1e-11);
    expect(linalg.eigh(p.toTensor("complex128")).values.get([0])).toBeGreaterThan(-1e-13);
  });
});

test("hosvd gives the tensor back, within its bound where it truncates", () => {
  forAllSplits(200, (t, first, draw) => {
    const others = t.labels.filter((label) => !first.includes(label));
    const groups = [first, others.slice(0, 1)];
    const truncate = draw.choice([{}, { maxDim: 2 }, [{ maxDim: 1 }, {}]]);
    const { core, factors, singularValues, discardedWeights } = hosvd(t, {
      groups,
      labels,
      truncate,
    });
    expect(core.labels).toEqual([...labels, ...others.slice(1)]);
    expect(singularValues.map(({ length }) => length)).toEqual(core.shape.slice(0, 2));
    const error = t
      .sub(contract(factors[0], contract(factors[1], core)))
      .norm()
      .item();
    const bounds = [Math.max(...discardedWeights), discardedWeights[0] + discardedWeights[1]].map(
      (weight) => Math.sqrt(weight) * t.norm().item(),
    );
    expect(error).toBeGreaterThan(bounds[0] - 1e-12);
    expect(error).toBeLessThan(bounds[1] + 1e-12);
  });
});

test("randomizedSvd equals svd where its sketch is wide enough", () => {
  forAllSplits(150, (t, left, draw) => {
    const options = { left, labels, truncate: { maxDim: draw.integer(1, 4) } };
    const [exact, sketched] = [
      svd(t, options),
      randomizedSvd(t, { ...options, oversampling: 30, seed: 1 }),
    ];
    const product = ({ u, s, vh }) => contract(u, contract(s, vh));
    expect(distance(product(exact), product(sketched))).toBeLessThan(1e-10);
    expect(sketched.discardedWeight).toBeCloseTo(exact.discardedWeight, 12);
  });
});

test("randomizedSvd finds the largest values of a large matrix, and counts the weight of all others", () => {
  const values = Array.from({ length: 100 }, (_, i) => 0.6 ** i);
  const t = UniTensor.from(withSingularValues(150, 100, values, true, 1).toTensor("complex128"), {
    labels: ["a", "b"],
  });
  const options = { left: ["a"], labels, seed: 1 };
  const { singularValues, discardedWeight } = randomizedSvd(t, {
    ...options,
    truncate: { maxDim: 5 },
  });
  expect(singularValues).toEqual(values.slice(0, 5).map((value) => expect.closeTo(value, 12)));
  expect(discardedWeight).toBeCloseTo(0.36 ** 5, 13);
  expect(codeOf(() => randomizedSvd(t, options))).toBe("INVALID_ARGUMENT");
});

test.each([
  ["INVALID_ARGUMENT", (t) => polar(t, { left: ["a"], labels })],
  ["LEG_DUPLICATE", (t) => polar(t, { left: ["a"], labels: ["b"] })],
  ["LEG_DUPLICATE", (t) => hosvd(t, { groups: [["a"], ["a"]], labels })],
  ["INVALID_ARGUMENT", (t) => hosvd(t, { groups: ["a", "b"], labels })],
  ["INVALID_ARGUMENT", (t) => hosvd(t, { groups: [["a"], ["b"]], labels, truncate: [{}] })],
  ["LEG_DUPLICATE", (t) => lq(t, { left: ["a"], label: "b" })],
  ["NOT_FINITE", (t) => lq(t.div(0), { left: ["a"], label: "k" })],
])("%s: %s", (code, call) => {
  expect(codeOf(() => call(UniTensor.from(ones([2, 2]), { labels: ["a", "b"] })))).toBe(code);
});

test("a diagonal factor behaves as the ordinary tensor with its entries", () => {
  forAllSplits(150, (t, left) => {
    const s = svd(t, { left, labels }).s.scale({ re: 1, im: 2 });
    const whole = UniTensor.from(s.toDense(), { labels, bonds: s.bonds });
    const operations = [
      (x) => x.dagger(),
      (x) => x.permute(["r", "l"]),
      (x) => x.add(x),
      (x) => x.add(x.permute(["r", "l"])),
      (x) => x.permute(["r", "l"]).pow(-0.5),
      (x) => x.twist(["r"]),
      (x) => x.trace("r", "l"),
      (x) => x.fuse(["r", "l"], "f"),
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
    [{ maxDim: 3, minPerSector: ([charge]) => (charge === 1 ? 2 : 0) }, [8, 4, 2]],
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
    ["INVALID_ARGUMENT", { truncate: { minPerSector: () => -1 } }],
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

test("truncateSpectrum keeps the largest magnitudes, by the rules of truncation", () => {
  const values = [0.1, -0.8, 0.5, -0.5, 0.05];
  const squares = 0.01 + 0.64 + 0.5 + 0.0025;
  expect(truncateSpectrum(values, { maxDim: 3 })).toEqual({
    kept: [1, 3, 2],
    discardedWeight: expect.closeTo(0.0125 / squares, 14),
  });
  expect(truncateSpectrum(values, { maxDim: 2, keepMultiplets: 1e-9 }).kept).toEqual([1]);
  expect(truncateSpectrum(Float32Array.from(values), { minSingularValue: 0.07 }).kept).toHaveLength(
    4,
  );
  expect(truncateSpectrum([], {})).toEqual({ kept: [], discardedWeight: 0 });
  const bad = [
    [[Number.NaN], {}],
    [["1"], {}],
    [values, { maxDim: 0 }],
  ];
  expect(bad.map((args) => codeOf(() => truncateSpectrum(...args)))).toEqual([
    "NOT_FINITE",
    "INVALID_ARGUMENT",
    "INVALID_ARGUMENT",
  ]);
});
