// Faults that users have met in other tensor libraries, each with its right answer.
import {
  bond,
  contract,
  expm,
  expmMultiply,
  FermionParity,
  findOrder,
  lanczos,
  Network,
  randomizedSvd,
  scope,
  svd,
  U1,
  UniTensor,
} from "unitensor";
import { arange, diag, eye, matmul, ones, tensor, zeros } from "unitensor/core";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { testDevice } from "#support/test-device.ts";
import { asMatrix, distance } from "./dense.ts";

const near = (values, digits = 14) => values.map((value) => expect.closeTo(value, digits));
const sectors = (dims, symmetry = U1) =>
  bond({
    direction: "in",
    symmetries: [symmetry],
    sectors: dims.map((dim, charge) => ({ charge: [charge], dim })),
  });
const matrix = (dense, leg) =>
  UniTensor.from(dense, { labels: ["a", "b"], bonds: leg && [leg, leg.flip()] });
const split = (t, truncate, method = svd) =>
  method(t, { left: ["a"], labels: ["l", "r"], truncate });
const legs = { left: ["a"], right: ["b"] };

test("the discarded values of a block SVD are those that were dropped", () => {
  const result = split(matrix(diag(tensor([4, 1, 3, 2])), sectors([2, 2])), { maxDim: 2 });
  expect(result).toMatchObject({ singularValues: [4, 3], discardedValues: [2, 1] });
});

test("with a tie at the cut, kept and discarded values partition the spectrum", () => {
  const { s, singularValues, discardedValues } = split(
    matrix(diag(tensor([2, 2, 2, 1])), sectors([1, 1, 1, 1])),
    { maxDim: 2 },
  );
  expect([s.diagonal().toArray(), singularValues, discardedValues]).toEqual([
    [2, 2],
    [2, 2],
    [2, 1],
  ]);
});

test("complex64 keeps a value far above the threshold", () => {
  const t = matrix(diag(tensor([1, { re: 0, im: 0.5 }], { dtype: "complex64" })));
  expect(split(t, { maxDim: 2, minSingularValue: 1e-5 }).singularValues).toEqual([1, 0.5]);
});

test("integers have a truncated SVD", () => {
  const result = split(matrix(arange(1, 7, { dtype: "int64" }).reshape([3, 2])), { maxDim: 1 });
  expect(result).toMatchObject({
    singularValues: near([9.525518], 6),
    discardedValues: near([0.514301], 6),
  });
});

test.each([svd, randomizedSvd])("the right factor serves alone, from %o", (method) => {
  const { singularValues, vh } = split(matrix(diag(tensor([3, 2, 1]))), { maxDim: 2 }, method);
  expect([singularValues, vh.toDense().toArray()]).toEqual([
    near([3, 2]),
    [near([1, 0, 0]), near([0, 1, 0])],
  ]);
});

test("the SVD of all ones converges, and that of NaN is refused", () => {
  expect(split(matrix(ones([8, 8]))).singularValues).toEqual(near([8, 0, 0, 0, 0, 0, 0, 0]));
  expect(codeOf(() => split(matrix(ones([8, 8])).withEntry({ a: 3, b: 4 }, Number.NaN)))).toBe(
    "NOT_FINITE",
  );
});

test("a tensor that was never written to has orthonormal factors", () => {
  const { u, vh, singularValues } = split(
    UniTensor.zeros({ labels: ["a", "b"], bonds: [bond({ dim: 2 }), bond({ dim: 2 })] }),
  );
  expect(singularValues).toEqual([0, 0]);
  for (const factor of [asMatrix(u, ["a"]), asMatrix(vh, ["r"])])
    expect(factor.adjoint().times(factor).distance(Matrix.identity(2))).toBe(0);
});

test("the SVD of a dagger is that of its copy", () => {
  const adjoint = matrix(
    tensor([
      [0, 2],
      [1, 0],
    ]),
  ).dagger();
  const [result, ofCopy] = [
    adjoint,
    UniTensor.from(adjoint.toDense(), { labels: adjoint.labels }),
  ].map((t) => split(t));
  expect(result.singularValues).toEqual([2, 1]);
  for (const name of ["u", "s", "vh"])
    expect([result[name].labels, distance(result[name], ofCopy[name])]).toEqual([
      ofCopy[name].labels,
      0,
    ]);
});

test("permuting a relabelled tensor leaves the first alone", () => {
  const a = matrix(arange(6).reshape([2, 3]));
  const b = a.relabel({ a: "x", b: "y" }).permute(["y", "x"]);
  expect([a.shape, a.get({ a: 0, b: 1 }), b.shape]).toEqual([[2, 3], 1, [3, 2]]);
});

const hypercube = () =>
  UniTensor.from(arange(16).reshape([2, 2, 2, 2]), { labels: ["a", "b", "c", "d"] });

test("a truncated SVD leaves its input's shape and values", () => {
  const t = hypercube();
  split(t, { maxDim: 1 });
  expect(t.toDense().toArray()).toEqual(hypercube().toDense().toArray());
});

test("after fusing the row legs, the one fused leg is the rows", () => {
  const fused = hypercube().fuse(["a", "b"], "a");
  expect([fused.labels, split(fused).u.shape]).toEqual([
    ["a", "c", "d"],
    [4, 4],
  ]);
});

test("sums and slices keep their labels", () => {
  const t = matrix(ones([2, 2]));
  expect([t.add(t).labels, hypercube().slice({ b: 0 }).labels]).toEqual([
    ["a", "b"],
    ["a", "c", "d"],
  ]);
});

test("symmetric tensors that share no label have an outer product", () => {
  const [first, second] = [
    ["a", "b"],
    ["c", "d"],
  ].map((labels) => UniTensor.identity({ labels, bond: sectors([1, 1]) }));
  const product = contract(first, second);
  expect([product.labels, product.norm().item()]).toEqual([["a", "b", "c", "d"], 2]);
  expect(
    distance(
      product,
      new Network({ tensors: { first: ["a", "b"], second: ["c", "d"] } }).contract({
        first,
        second,
      }),
    ),
  ).toBe(0);
});

test("exp(0 H) leaves a doubly occupied pair of fermionic sites with its sign", () => {
  const mode = sectors([1, 1], FermionParity);
  const pair = { left: ["P", "Q"], right: ["p", "q"] };
  const full = UniTensor.zeros({ labels: pair.right, bonds: [mode, mode] }).withEntry(
    { p: 1, q: 1 },
    1,
  );
  for (const right of [
    ["p", "q"],
    ["q", "p"],
  ]) {
    const h = UniTensor.random({
      labels: ["P", "Q", ...right],
      bonds: [mode, mode, mode.flip(), mode.flip()],
      seed: 1,
    });
    expect(contract(expm(h, { ...pair, scale: 0 }), full).get({ P: 1, Q: 1 })).toBe(1);
  }
});

test("the exponential of a real matrix without eigenvectors is real and right", () => {
  expect(
    expm(matrix(eye(2, { k: 1 })), legs)
      .toDense()
      .toArray(),
  ).toEqual([
    [1, 1],
    [0, 1],
  ]);
});

test("exp(a H + b) keeps b where a is zero", () => {
  const shifted = matrix(ones([2, 2]))
    .scale(0)
    .add(UniTensor.identity({ labels: ["a", "b"], bond: bond({ dim: 2 }) }));
  expect(expm(shifted, legs).toDense().toArray()).toEqual([near([Math.E, 0]), near([0, Math.E])]);
});

test("Lanczos may start on an eigenvector", async () => {
  const { values, vectors } = await lanczos((v) => v.mul(3), ones([2]));
  expect([values, Math.hypot(...vectors[0].toArray())]).toEqual([near([3]), expect.closeTo(1, 14)]);
});

test("the Krylov exponential works in one dimension", async () => {
  const { vector } = await expmMultiply((v) => matmul(tensor([[2]]), v), ones([1]), {
    scale: -0.5,
  });
  expect(vector.toArray()).toEqual(near([Math.exp(-1)]));
});

test("a network of exactly two tensors", () => {
  const t = matrix(ones([2, 3]));
  expect(
    new Network({ tensors: { A: ["1", "2"], B: ["1", "2"] } }).contract({ A: t, B: t }).item(),
  ).toBe(6);
});

test("the optimal order is no dearer than the greedy one", () => {
  const inputs = [[..."bgk"], [..."bkd"], [..."bk"]];
  const { path, cost } = findOrder({
    inputs,
    output: [..."bgd"],
    sizes: { b: 2, g: 2, k: 8, d: 4 },
  });
  expect([path[0], cost]).toEqual([[0, 2], 160]);
});

test("a search under a tight limit on memory ends, with slices", () => {
  const inputs = [[..."ab"], [..."bc"], [..."ca"]];
  const order = findOrder({ inputs, output: [], sizes: { a: 4, b: 4, c: 4 } }, { maxSize: 2 });
  expect([order.peakSize, order.sliced.length]).toEqual([1, 2]);
});

test("a network of identities is the identity, whatever the order of their legs", () => {
  const identity = matrix(eye(2), sectors([1, 1]));
  const chain = new Network({ tensors: { A: ["a", "i"], B: ["i", "j"], C: ["j", "b"] } });
  for (const order of [
    ["a", "b"],
    ["b", "a"],
  ]) {
    const bound = [identity.permute(order), ["a", "b"]];
    expect(distance(identity, chain.contract({ A: bound, B: bound, C: bound }))).toBe(0);
  }
});

test("repeated contractions hold no more memory than the first", () => {
  const { device, live, prepared } = testDevice();
  const t = UniTensor.from(zeros([20, 20, 20], { device }), { labels: ["a", "b", "c"] });
  const held = () => {
    scope(() => void contract(t, t.relabel({ c: "d" })));
    return live.size + prepared.size;
  };
  expect(new Set(Array.from({ length: 1000 }, held)).size).toBe(1);
});
