import {
  contract,
  directSum,
  eig,
  eigh,
  expm,
  grad,
  hosvd,
  inner,
  inv,
  lanczos,
  lq,
  matrixPower,
  Network,
  polar,
  qdr,
  qr,
  randomizedSvd,
  scope,
  svd,
  UniTensor,
} from "unitensor";
import { cos, diag, kron, real, tensor } from "unitensor/core";
import { spin, spinBond } from "unitensor/operators";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { distance } from "./dense.ts";
import { flipped, forAllDraws } from "./random-tensors.ts";

const labels = ["x", "y"];
const tensorsIn = (result) =>
  result instanceof UniTensor
    ? [result]
    : Object.values(result)
        .flat()
        .filter((value) => value instanceof UniTensor);

/** One real number that depends on every entry of every tensor in the result. */
function lossOf(result) {
  const terms = tensorsIn(result).map((t, seed) => {
    const { charge, symmetries } = t;
    const weights = UniTensor.random({
      labels: t.labels,
      bonds: t.bonds,
      charge,
      symmetries,
      dtype: "complex128",
      seed,
    });
    return real(inner(weights, t));
  });
  return cos(terms.reduce((a, b) => a.add(b)).mul(0.1));
}

/** Compares the derivative along a random direction with a central difference. */
function check(draw, f, t) {
  const direction = draw.like(t, t.dtype);
  const x = t.add(direction.scale(0)).detach({ requiresGrad: true });
  const [gradient] = grad(lossOf(f(x)), [x]);
  expect([gradient.labels, gradient.bonds, gradient.charge, gradient.dtype]).toEqual([
    x.labels,
    x.bonds,
    x.charge,
    x.dtype,
  ]);
  const at = (step) => lossOf(f(t.add(direction.scale(step)))).item();
  const difference = (at(1e-6) - at(-1e-6)) / 2e-6;
  expect(
    Math.abs(real(inner(gradient, direction)).item() - difference) / (1 + Math.abs(difference)),
  ).toBeLessThan(1e-6);
}

const truncate = { maxDim: 2 };
const primed = (t, left) =>
  t.labels.filter((label) => !left.includes(label)).map((label) => `${label}'`);
test.each(
  Object.entries({
    rearranging: (t, left) =>
      t.fuse(left, "f").dagger().split("f").twist(left).permute(t.labels).conj(),
    slicing: (t, [leg]) => [
      t.slice({ [leg]: [0, -1, 0] }),
      t.slice({ [leg]: -1 }),
      directSum(t, t, { legs: [leg] }),
    ],
    arithmetic: (t) => t.add(t.pow(2)).map(cos).div(t.norm().add(1)),
    svd: (t, left) => svd(t, { left, labels }),
    "truncated svd": (t, left) => svd(t, { left, labels, truncate }),
    randomizedSvd: (t, left) => randomizedSvd(t, { left, labels, truncate, seed: 1 }),
    qr: (t, left) => qr(t, { left, label: "k" }),
    lq: (t, left) => lq(t, { left, label: "k" }),
    qdr: (t, left) => qdr(t, { left, labels }),
    polar: (t, left) => polar(t, { left, labels: primed(t, left) }),
    hosvd: (t, left) => hosvd(t, { groups: [left], labels: ["k"], truncate }),
  }),
)("the gradient through %s", (_, f) => {
  forAllDraws(40, (draw) => {
    const t = draw.tensor(draw.legs("a", 1, 3));
    const left = draw.shuffled(t.labels).slice(0, draw.integer(1, t.labels.length));
    check(draw, (x) => f(x, left), t);
  });
});

const hermitian = (t, legs) => {
  const matrix = t.toMatrix(legs);
  const bonds = legs.left.map((label) => t.bond(label));
  const adjoint = UniTensor.from(matrix, { labels: ["i", "j"] })
    .dagger()
    .toDense();
  return UniTensor.fromOperator(matrix.add(adjoint), { ...legs, bonds });
};
test.each(
  Object.entries({
    trace: (t, { left, right }) => left.reduce((rest, label, i) => rest.trace(label, right[i]), t),
    eigh: (t, legs) => eigh(hermitian(t, legs), { ...legs, labels, truncate }),
    eig: (t, legs) => eig(t.scale({ re: 1, im: 0.5 }).add(t.pow(2)), { ...legs, labels, truncate }),
    expm: (t, legs) => expm(t, { ...legs, scale: t.norm().mul(-0.02) }),
    inv: (t, legs) => inv(expm(t, { ...legs, scale: 0.2 }), legs),
    matrixPower: (t, legs) =>
      matrixPower(expm(hermitian(t, legs), { ...legs, scale: 0.1 }), { ...legs, exponent: 0.5 }),
  }),
)("the gradient through %s", (_, f) => {
  forAllDraws(25, (draw) => {
    const { t, ...legs } = draw.operator();
    check(draw, (x) => f(x, legs), t);
  });
});

test("the gradient through contractions, by each operand", () => {
  forAllDraws(100, (draw) => {
    const shared = draw.legs("s", 0, 2);
    const [a, b] = [
      draw.tensor([...draw.legs("a", 0, 2), ...shared]),
      draw.tensor([...draw.legs("b", 1, 2), ...flipped(shared)]),
    ];
    check(draw, (x) => contract(x, b), a);
    const closing = b.dagger().relabel((label) => (label === "b0" ? label : `${label}'`));
    const network = new Network({
      tensors: { a: a.labels, b: b.labels, c: closing.labels },
      order: ["a", ["c", "b"]],
    });
    check(draw, (x) => network.contract({ a, b: x, c: x.dagger() }), b);
  });
});

const site = spinBond(0.5);

test("the gradient of a Rayleigh quotient vanishes at the ground state, and only there", async () => {
  const [z, up, down] = ["z", "+", "-"].map((component) => spin(0.5, component));
  const exchange = kron(z, z).add(kron(up, down).add(kron(down, up)).mul(0.5));
  const sites = ["0", "1", "2", "3", "4", "5"];
  const terms = sites.map((p, i) =>
    UniTensor.fromOperator(exchange, {
      left: ["P", "Q"],
      right: [p, sites[(i + 1) % 6]],
      bonds: [site, site],
    }),
  );
  const apply = (v) =>
    terms
      .map((h) => contract(h, v).relabel({ P: h.labels[2], Q: h.labels[3] }))
      .reduce((a, b) => a.add(b));
  const slopeAt = (state) => {
    const v = state.detach({ requiresGrad: true });
    return grad(real(inner(v, apply(v)).div(inner(v, v))), [v])[0]
      .norm()
      .item();
  };
  const start = UniTensor.random({
    labels: sites,
    bonds: sites.map(() => site),
    dtype: "complex128",
    seed: 1,
  });
  const { values, vectors } = await lanczos(apply, start);
  expect(values[0]).toBeCloseTo(-1 - Math.sqrt(13) / 2, 12);
  expect(slopeAt(vectors[0])).toBeLessThan(1e-11);
  expect(slopeAt(start)).toBeGreaterThan(0.1);
});

test("gradients are whole where values coincide, or are zero, and the result is smooth", () => {
  const legs = { left: ["a"], right: ["b"] };
  const matrix = (values) => UniTensor.from(diag(tensor(values)), { labels: ["a", "b"] });
  forAllDraws(5, (draw) => {
    check(
      draw,
      (t) => matrixPower(hermitian(t, legs), { ...legs, exponent: -0.5 }),
      matrix([1, 1, 1 + 1e-9, 1 + 1e-6, 2]),
    );
    check(draw, (t) => polar(t, { left: ["a"], labels: ["k"] }), matrix([1, 1, 2]));
    check(
      draw,
      (t) => randomizedSvd(t, { left: ["a"], labels, truncate, oversampling: 0, seed: 1 }),
      matrix([2, 1, 0, 0, 0]),
    );
    check(draw, (t) => t.pow(1), matrix([1, 0]));
  });
  const singular = matrix([1, 0]).detach({ requiresGrad: true });
  expect(() => grad(lossOf(qr(singular, { left: ["a"], label: "k" })), [singular])).toThrow(
    /^grad: the gradient of qr needs/,
  );
});

test("grad mixes both kinds of tensor, takes cotangents, and differentiates twice", () => {
  const d = UniTensor.diagonal(tensor([1, 2]), {
    labels: ["a", "b"],
    bond: site,
    requiresGrad: true,
  });
  const factor = tensor(3, { requiresGrad: true });
  const [byD, byFactor] = grad(d.pow(3).scale(factor).trace("a", "b"), [d, factor], {
    createGraph: true,
  });
  expect([byD.diagonal().toArray(), byFactor.item()]).toEqual([[9, 36], 9]);
  expect(
    grad(byD, [d], { cotangent: d.detach().permute(["b", "a"]) })[0]
      .diagonal()
      .toArray(),
  ).toEqual([18, 72]);
  expect([d.requiresGrad, d.detach().requiresGrad]).toEqual([true, false]);
  expect(codeOf(() => grad(d.norm(), [d.detach()]))).toBe("NOT_DIFFERENTIABLE");
  expect(codeOf(() => grad(d, [d]))).toBe("NOT_DIFFERENTIABLE");
});

test("gradients of contractions stay on a device that cannot be read at once, and leave nothing", async () => {
  const { device, live } = testDevice();
  const make = (options) =>
    UniTensor.random({
      labels: ["a", "b", "c"],
      bonds: [site, site, site.flip()],
      charge: [1],
      seed: 1,
      ...options,
    });
  const gradient = scope(() => {
    const t = make({ device, requiresGrad: true });
    return grad(contract(t.dagger(), t.permute(["c", "a", "b"])), [t])[0];
  });
  expect(live.size).toBe(1);
  expect(distance(await gradient.read(), make().scale(2))).toBeLessThan(1e-15);
});
