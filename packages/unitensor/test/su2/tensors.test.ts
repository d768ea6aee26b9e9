import {
  bond,
  contract,
  directSum,
  eig,
  eigh,
  expm,
  formatBlocks,
  grad,
  hosvd,
  inner,
  inv,
  lanczos,
  lq,
  matrixPower,
  Network,
  outer,
  polar,
  qdr,
  qr,
  randomizedSvd,
  SU2,
  svd,
  U1,
  UniTensor,
} from "unitensor";
import { eye, linalg, matmul, ones, real, tensor, vecdot } from "unitensor/core";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import * as coefficients from "../../dist/symmetry/su2.js";
import { indicesOf } from "../dense.ts";
import { flipped } from "../random-tensors.ts";
import {
  abelian,
  clebschGordan,
  denseOfBlocks,
  expectClose,
  expectSame,
  forAllSpinDraws,
  projections,
  statesOf,
  treeAmplitude,
} from "./reference.ts";

const spins = (direction, ...sectors) =>
  bond({
    direction,
    symmetries: [SU2],
    sectors: sectors.map(([j, dim = 1]) => ({ charge: [j], dim })),
  });
const exchange = tensor([
  [1, 0, 0, 0],
  [0, -1, 2, 0],
  [0, 2, -1, 0],
  [0, 0, 0, 1],
]).div(4);
const between = (a, b) => projections(a + b).filter((c) => c >= Math.abs(a - b));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const expectLists = (found, expected, digits = 10) =>
  expect(found).toEqual(expected.map((value) => expect.closeTo(value, digits)));

describe("the coefficients", () => {
  const { sixJ } = coefficients;

  test("Clebsch-Gordan coefficients are those that lowering gives", () => {
    for (const [a, b] of indicesOf([8, 7]))
      for (const c of between(a, b))
        for (const ma of projections(a))
          expectLists(
            projections(b).map((mb) => coefficients.clebschGordan(a, ma, b, mb, c)),
            projections(b).map((mb) => clebschGordan(a, ma, b, mb, c, ma + mb)),
            13,
          );
  });

  test("6j symbols have their known values", () => {
    expectLists(
      [
        sixJ(2, 2, 2, 2, 2, 2),
        sixJ(1, 1, 2, 1, 1, 0),
        sixJ(4, 4, 4, 4, 4, 4),
        sixJ(2, 2, 6, 2, 2, 2),
      ],
      [1 / 6, 1 / 2, -3 / 70, 0],
      15,
    );
  });

  test.each([
    [1, 2, 3, 2],
    [7, 12, 9, 10],
    [31, 44, 59, 60],
    [60, 60, 60, 60],
    [59, 60, 60, 59],
    [1001, 2, 1, 1000],
  ])("6j symbols with the doubled spins %i, %i, %i and %i obey their sum rules", (a, b, c, d) => {
    const xs = between(a, b).filter((x) => between(c, d).includes(x));
    const ps = between(a, d).filter((p) => between(c, b).includes(p));
    expect(Math.min(xs.length, ps.length)).toBeGreaterThan(1);
    for (const p of ps) {
      const orthogonality = ps.map(
        (q) =>
          (p + 1) * sum(xs.map((x) => (x + 1) * sixJ(a, b, x, c, d, p) * sixJ(a, b, x, c, d, q))),
      );
      expectLists(
        orthogonality,
        ps.map((q) => Number(p === q)),
        13,
      );
      for (const q of between(a, c).filter((own) => between(b, d).includes(own))) {
        const racah = xs.map(
          (x) =>
            (-1) ** ((p + q + x) / 2) * (x + 1) * sixJ(a, b, x, c, d, p) * sixJ(a, b, x, d, c, q),
        );
        expect(sum(racah)).toBeCloseTo(sixJ(a, c, q, b, d, p), 14);
      }
    }
  });

  test("6j symbols obey the pentagon rule of Biedenharn and Elliott at j = 30", () => {
    const [a, b, c, d, e, f, p, q, r] = [60, 58, 57, 59, 60, 54, 51, 47, 60];
    const phase = (x) => (-1) ** ((a + b + c + d + e + f + p + q + r + x) / 2);
    const terms = between(a, b).map(
      (x) =>
        phase(x) *
        (x + 1) *
        sixJ(a, b, x, c, d, p) *
        sixJ(c, d, x, e, f, q) *
        sixJ(e, f, x, b, a, r),
    );
    expect(sum(terms) / (sixJ(p, q, r, e, a, d) * sixJ(p, q, r, f, b, c))).toBeCloseTo(1, 11);
  });
});

describe("the dense form", () => {
  test("is the blocks times Clebsch-Gordan coefficients, and converts back", () => {
    let filled = 0;
    forAllSpinDraws(120, (draw) => {
      const t = draw.tensor(draw.legs("a", 0, 6));
      const dense = t.toDense();
      expectClose(dense.astype("complex128").reshape([-1]), tensor(denseOfBlocks(t)));
      expect(t.norm().item()).toBeCloseTo(linalg.norm(dense.reshape([-1])).item(), 11);
      const { labels, bonds, charge, symmetries } = t;
      expectSame(UniTensor.from(dense, { labels, bonds, charge, symmetries }), t);
      expectSame(
        UniTensor.fromBlocks(draw.shuffled(t.blocks()), { labels, bonds, charge, symmetries }),
        t,
      );
      for (let k = 0; k < 6; k++) {
        const index = t.shape.map((dim) => draw.integer(0, dim - 1));
        const named = Object.fromEntries(labels.map((label, axis) => [label, index[axis]]));
        const entry = dense.slice(...index);
        expectClose(tensor(t.get(named), { dtype: t.dtype }), entry);
        expect(t.allows(named)).toBe(linalg.norm(entry.reshape([1])).item() > 1e-13);
      }
      if (labels.length > 3 && t.norm().item() > 0) filled++;
    });
    expect(filled).toBeGreaterThan(25);
  });

  test("of a diagonal tensor has one value for each multiplet", () => {
    const leg = spins("out", [1, 2], [0], [2]);
    const values = tensor([4, 4, 9, 9, 1, 16, 16, 16]);
    const t = UniTensor.diagonal(values, { labels: ["l", "r"], bond: leg });
    expect([leg.dim, leg.dimOf([1]), leg.chargeAt(5), leg.dual().charges]).toEqual([
      8,
      2,
      [2],
      leg.charges,
    ]);
    expectClose(t.toDense(), eye(8).mul(values));
    expectClose(t.diagonal(), values);
    expectClose(t.pow(0.5).diagonal(), tensor([2, 2, 3, 3, 1, 4, 4, 4]));
    expectClose(UniTensor.identity({ labels: ["l", "r"], bond: leg }).toDense(), eye(8));
    expect(
      codeOf(() =>
        UniTensor.diagonal(values.add(tensor([1, 0, 0, 0, 0, 0, 0, 0])), {
          labels: ["l", "r"],
          bond: leg,
        }),
      ),
    ).toBe("FORBIDDEN_ENTRY");
  });

  test("of S·S has the triplet and the singlet as eigenvalues", () => {
    const half = spins("in", [1]);
    const legs = { left: ["P", "Q"], right: ["p", "q"] };
    const h = UniTensor.fromOperator(exchange, { ...legs, bonds: [half, half] });
    expectLists(eigh(h, { ...legs, labels: ["l", "r"] }).eigenvalues, [-0.75, 0.25, 0.25, 0.25]);
    expect(formatBlocks(h)).toMatch(/tree[\s\S]*\(2\)/);
  });
});

describe("each operation agrees with the dense form", () => {
  test("permute, dagger, conj, twist and arithmetic", () => {
    forAllSpinDraws(120, (draw) => {
      const t = draw.tensor(draw.legs("a", 0, 6));
      const [twin, other, order] = [abelian(t), draw.like(t), draw.shuffled(t.labels)];
      expectSame(t.permute(order), twin.permute(order));
      expectSame(t.dagger(), twin.dagger());
      expectSame(t.conj().twist(order.slice(1)), twin.conj().twist(order.slice(1)));
      expectSame(t.scale(2).sub(other), twin.scale(2).sub(abelian(other)));
      expectClose(inner(t, other), inner(twin, abelian(other)));
    });
  });

  test("contract and outer", () => {
    forAllSpinDraws(150, (draw) => {
      draw.largestSpin = draw.choice([2, 2, 3]);
      const most = draw.largestSpin === 2 ? 3 : 2;
      const shared = draw.legs("s", 0, most);
      const a = draw.tensor([...shared, ...draw.legs("a", 0, most)]);
      const b = draw.tensor([...flipped(shared), ...draw.legs("b", 0, most)]);
      expectSame(
        (shared.length > 0 ? contract : outer)(a, b),
        contract(abelian(a), abelian(b)),
        1e-10,
      );
    });
  });

  test("trace", () => {
    forAllSpinDraws(80, (draw) => {
      const [rest, leg] = [draw.legs("a", 0, 4), draw.bond()];
      const t = draw.tensor([...rest, ["x", leg], ["y", leg.flip()]]);
      expectSame(t.trace("x", "y"), abelian(t).trace("x", "y"));
    });
  });

  test("fuse is a Clebsch-Gordan transform, which split undoes and which keeps contractions", () => {
    forAllSpinDraws(100, (draw) => {
      draw.largestSpin = 2;
      const shared = draw.legs("s", 1, 3);
      const names = draw.shuffled(shared.map(([label]) => label));
      const a = draw.tensor([...shared, ...draw.legs("a", 0, 3)]);
      const b = draw.tensor([...flipped(shared), ...draw.legs("b", 0, 2)]);
      const fused = a.fuse(names, "f");
      expectSame(fused.split("f").permute(a.labels), a);
      expectSame(fused.dagger().split("f").permute(a.dagger().labels), a.dagger());
      expectSame(contract(fused, b.fuse(names, "f")), contract(abelian(a), abelian(b)), 1e-10);
    });
    for (const directions of indicesOf([2, 2])) {
      const [first, second] = directions.map((own, i) => spins(["in", "out"][own], [[3], [2]][i]));
      const whole = first.fuse(second);
      const map = UniTensor.identity({ labels: ["f", "g"], bond: whole }).split("f", ["a", "b"]);
      const dual = [false, directions[0] !== directions[1]];
      const expected = projections(3).map((ma) =>
        projections(2).map((mb) =>
          statesOf(whole).map(({ j, m }) => {
            const { amplitude, total } = treeAmplitude([3, 2], [3, j], [ma, mb], dual);
            return total === m ? amplitude : 0;
          }),
        ),
      );
      expectClose(map.toDense(), tensor(expected));
    }
  });

  test("directSum, slice and truncate", () => {
    forAllSpinDraws(50, (draw) => {
      const t = draw.tensor(draw.legs("a", 1, 4));
      const [label] = draw.shuffled(t.labels);
      const other = draw.like(t);
      expectSame(
        directSum(t, other, { legs: [label] }),
        directSum(abelian(t), abelian(other), { legs: [label] }),
      );
      const states = statesOf(t.bond(label));
      const firsts = [...states.keys()].filter((i) => states[i].m === states[i].j);
      const chosen = draw
        .shuffled(firsts)
        .slice(0, 2)
        .flatMap((i) => projections(states[i].j).map((_, k) => i + k));
      expectSame(t.slice({ [label]: chosen }), abelian(t).slice({ [label]: chosen }));
      const singlet = firsts.find((i) => states[i].j === 0);
      if (singlet !== undefined)
        expectSame(t.slice({ [label]: singlet }), abelian(t).slice({ [label]: singlet }));
      const count = draw.integer(states[0].j + 1, states.length);
      const whole = [...firsts, states.length].findLast((i) => i <= count);
      expectSame(t.truncate(label, count), abelian(t).truncate(label, whole));
    });
  });

  test("a network", () => {
    forAllSpinDraws(40, (draw) => {
      const [x, y, z, p, q] = Array.from({ length: 5 }, () => draw.bond());
      const [A, B, C] = [
        { p, x, z: z.flip() },
        { x: x.flip(), y, q },
        { y: y.flip(), z },
      ].map((legs) => draw.tensor(Object.entries(legs)));
      const network = new Network({
        tensors: { A: A.labels, B: B.labels, C: C.labels },
        output: ["q", "p"],
      });
      const expected = network.contract({ A: abelian(A), B: abelian(B), C: abelian(C) });
      expectSame(network.contract({ A, B, C }), expected, 1e-10);
    });
  });

  test("a network in slices", () => {
    const leg = spins("in", [0, 2], [1, 2], [2, 2]);
    const wires = { A: "abc", B: "ade", C: "bdf", D: "cef" };
    const each = (make) =>
      Object.fromEntries(Object.entries(wires).map(([name, own], i) => [name, make([...own], i)]));
    const tensors = each((labels, seed) => {
      const isFirst = (label) =>
        Object.values(wires).findIndex((own) => own.includes(label)) === seed;
      return UniTensor.random({
        labels,
        bonds: labels.map((label) => (isFirst(label) ? leg : leg.flip())),
        seed,
      });
    });
    const network = new Network({ tensors: each((labels) => labels), output: [] });
    const maxBytes = 0.8 * network.explain(tensors).peakBytes;
    expect(network.explain(tensors, { maxBytes }).slices).toBeGreaterThan(1);
    expectSame(
      network.contract(tensors, { maxBytes }),
      network.contract(each((_, i) => abelian(Object.values(tensors)[i]))),
    );
  });

  test("the factorisations", () => {
    forAllSpinDraws(70, (draw) => {
      const t = draw.tensor(draw.legs("a", 2, 6));
      if (t.norm().item() === 0) return;
      const left = draw.shuffled(t.labels).slice(0, draw.integer(1, t.labels.length - 1));
      const labels = ["l", "r"];
      const expectProduct = (...factors) =>
        expectSame(factors.reduce((a, b) => contract(a, b)).permute(t.labels), t, 1e-10);
      const expectIsometry = (q) => {
        const matrix = q.toDense().reshape([-1, q.shape.at(-1)]);
        expectClose(
          matmul(q.conj().toDense().reshape(matrix.shape).permute([1, 0]), matrix),
          eye(matrix.shape[1]),
        );
      };
      const { u, s, vh, singularValues } = svd(t, { left, labels });
      const large = (values) => values.filter((value) => value > 1e-11);
      expectLists(large(singularValues), large(svd(abelian(t), { left, labels }).singularValues));
      expectProduct(u, s, vh);
      expectIsometry(u);
      expectLists(
        large(
          randomizedSvd(t, { left, labels, truncate: { maxDim: 1e3 }, seed: 1 }).singularValues,
        ),
        large(singularValues),
      );
      const { q, r } = qr(t, { left, label: "k" });
      expectProduct(q, r);
      expectIsometry(q);
      expectProduct(...Object.values(lq(t, { left, label: "k" })));
      expectProduct(...Object.values(qdr(t, { left, labels })));
      const { core, factors } = hosvd(t, { groups: [left], labels: ["h"] });
      expectProduct(factors[0], core);
      if (t.labels.length - left.length > 2) return;
      const fresh = t.labels.slice(left.length).map((_, i) => `k${i}`);
      const parts = polar(t, { left, labels: fresh });
      expectProduct(parts.isometry, parts.positive);
    });
  });

  test("truncation keeps whole multiplets, and weighs each by its states", () => {
    const leg = spins("in", [0, 2], [2, 2], [4]);
    const values = [0.9, 0.3, ...Array(3).fill(0.8), ...Array(3).fill(0.1), ...Array(5).fill(0.5)];
    const t = UniTensor.diagonal(tensor(values), { labels: ["a", "b"], bond: leg });
    const total = sum(values.map((value) => value ** 2));
    for (const [truncate, count] of [
      [{ maxDim: 8 }, 4],
      [{ maxDim: 9 }, 9],
      [{ maxDim: 12 }, 10],
      [{ maxDiscardedWeight: 0.025 / total }, 13],
      [{ maxDiscardedWeight: 0.031 / total }, 10],
      [{ minSingularValue: 0.6 }, 4],
      [{ minSingularValue: 1, minDim: 5 }, 9],
      [{ minSingularValue: 1, minPerSector: 1 }, 9],
    ]) {
      const { u, s, vh, singularValues, discardedWeight } = svd(t, {
        left: ["a"],
        labels: ["l", "r"],
        truncate,
      });
      expectLists(singularValues, values.toSorted((a, b) => b - a).slice(0, count));
      expect(u.bond("l").dim).toBe(count);
      expect(discardedWeight).toBeCloseTo(
        contract(contract(u, s), vh).sub(t).norm().item() ** 2 / total,
        13,
      );
    }
  });

  test("functions and eigenvalues of operators", () => {
    forAllSpinDraws(40, (draw) => {
      draw.largestSpin = 2;
      const kets = draw.legs("a", 1, 3);
      const [left, right] = [kets.map(([label]) => label), kets.map(([label]) => `${label}'`)];
      const all = draw.shuffled([...kets, ...flipped(kets).map(([, leg], i) => [right[i], leg])]);
      const t = UniTensor.random({
        labels: all.map(([label]) => label),
        bonds: all.map(([, leg]) => leg),
        seed: 3,
      });
      const [legs, twin, labels] = [{ left, right }, abelian(t), ["l", "r"]];
      expectSame(expm(t, { ...legs, scale: 0.3 }), expm(twin, { ...legs, scale: 0.3 }), 1e-9);
      expectSame(
        matrixPower(t, { ...legs, exponent: 2 }),
        matrixPower(twin, { ...legs, exponent: 2 }),
        1e-9,
      );
      const matrix = t.toMatrix(legs);
      expectClose(matmul(inv(t, legs).toMatrix(legs), matrix), eye(matrix.shape[0]), 1e-8);
      const moduli = (own) =>
        eig(own, { ...legs, labels }).eigenvalues.map(({ re, im }) => Math.hypot(re, im));
      expectLists(moduli(t), moduli(twin), 8);
      const symmetric = matrix.add(matrix.permute([1, 0]));
      const h = UniTensor.fromOperator(symmetric, { ...legs, bonds: kets.map(([, leg]) => leg) });
      const { eigenvalues, vectors, values } = eigh(h, { ...legs, labels });
      expectLists(eigenvalues, linalg.eigh(symmetric).values.toArray());
      const columns = vectors.toDense().reshape(matrix.shape);
      expectClose(matmul(symmetric, columns), columns.mul(values.diagonal()), 1e-10);
    });
  });

  test("gradients", () => {
    forAllSpinDraws(25, (draw) => {
      const shared = draw.legs("s", 1, 2);
      const a = draw.tensor([...shared, ...draw.legs("a", 1, 2)]).detach({ requiresGrad: true });
      const b = draw.tensor([...flipped(shared), ...draw.legs("b", 1, 2)]);
      if (contract(a, b).norm().item() === 0) return;
      const left = a.labels.filter((label) => label[0] === "a");
      const lossOf = (x) => {
        const product = contract(x, b);
        const { s } = svd(product.permute(product.labels.toReversed()), {
          left,
          labels: ["l", "r"],
        });
        const dense = product.toDense().reshape([-1]);
        return real(vecdot(dense, dense))
          .add(real(s.pow(3).norm()))
          .add(x.fuse(left, "f").norm());
      };
      const [gradient] = grad(lossOf(a), [a]);
      const direction = draw.like(a, a.dtype);
      const [up, down] = [1e-5, -1e-5].map((step) =>
        lossOf(a.detach().add(direction.scale(step))).item(),
      );
      expect(inner(gradient, direction).complexItem().re / ((up - down) / 2e-5)).toBeCloseTo(1, 5);
    });
  });

  test("Lanczos finds the lowest multiplet of each spin", async () => {
    const half = spins("in", [1]);
    const h = UniTensor.fromOperator(exchange, {
      left: ["P", "Q"],
      right: ["p", "q"],
      bonds: [half, half],
    });
    const labels = [..."abcd"];
    const onPair = (v, i) => {
      const [x, y] = [labels[i], labels[(i + 1) % 4]];
      return contract(h, v.relabel({ [x]: "p", [y]: "q" })).relabel({ P: x, Q: y });
    };
    for (const [j, energy] of [
      [0, -2],
      [2, -1],
      [4, 1],
    ]) {
      const start = UniTensor.random({
        labels: [...labels, "total"],
        bonds: [half, half, half, half, spins("out", [j])],
        seed: 1,
      });
      const { values } = await lanczos(
        (v) => labels.map((_, i) => onPair(v, i)).reduce((x, y) => x.add(y)),
        start,
      );
      expect(values[0]).toBeCloseTo(energy, 10);
    }
  });
});

test("a call that has no meaning is refused, and says what to use", () => {
  const half = spins("in", [1]);
  const legs = { labels: [..."abcd"], bonds: [half, half, half.flip(), half.flip()] };
  const t = UniTensor.random({ ...legs, seed: 1 });
  const charges = { a: [1], b: [1], c: [1], d: [1] };
  for (const call of [
    () => SU2.add(1, 1),
    () => t.withEntry({ a: 0, b: 0, c: 0, d: 0 }, 1),
    () => t.map((x) => x),
    () => t.pow(2),
    () => t.slice({ a: 0 }),
    () => t.slice({ a: [1, 0] }),
    () => t.block(charges),
    () => UniTensor.ones(legs),
    () => UniTensor.zeros({ ...legs, charge: [2] }),
  ])
    expect(codeOf(call)).toBe("NOT_ABELIAN");
  expect(codeOf(() => UniTensor.from(ones([2, 2, 2, 2]), legs))).toBe("FORBIDDEN_ENTRY");
  for (const call of [
    () => spins("in", [-1]),
    () => spins("in", [1e6]),
    () =>
      bond({
        direction: "in",
        symmetries: [SU2, U1, SU2],
        sectors: [{ charge: [0, 0, 0], dim: 1 }],
      }),
    () => UniTensor.fromBlocks([{ charges, tree: [4], values: ones([1, 1, 1, 1]) }], legs),
    () => UniTensor.zeros({ ...legs, dtype: "int32" }),
  ])
    expect(codeOf(call)).toBe("INVALID_ARGUMENT");
  const many = Array.from({ length: 60 }, (_, i) => `${i}`);
  expect(codeOf(() => UniTensor.zeros({ labels: many, bonds: many.map(() => half) }))).toBe(
    "LIMIT_EXCEEDED",
  );
});
