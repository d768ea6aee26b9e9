import { bond, UniTensor, Zn } from "unitensor";
import { einsum, eye, linalg, ones, random, tensor, zeros } from "unitensor/core";
import { ctmrg, Peps, plane } from "unitensor/peps";
import { describe, expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import {
  bondCorrelation,
  CRITICAL,
  diagonalCorrelation,
  ising,
  isingState,
  LEGS,
  oneSite,
  onsager,
  tabulated,
  yang,
} from "./models.ts";

const truncate = { maxDim: 24 };
const near = (value, digits = 8) => expect.closeTo(value, digits);

describe("one layer", () => {
  test.each([0.3, 0.42, 0.46, 0.6])(
    "at β = %d, it has Onsager's free energy and Yang's magnetisation",
    async (beta) => {
      const [a, s] = ising(beta);
      const { logZ, environment, converged, warnings } = await ctmrg(a, {
        truncate: { maxDim: 32 },
      });
      expect([converged, warnings]).toEqual([true, []]);
      expect([
        logZ,
        environment.expect([s, [0, 0], s, [1, 0]]).re,
        Math.abs(environment.expect([s, [0, 0]]).re),
      ]).toEqual([onsager(beta), bondCorrelation(beta), yang(beta)].map((value) => near(value)));
    },
  );

  test("at the critical point, a few iterations give the free energy, and are not called converged", async () => {
    const { logZ, converged, stop, warnings } = await ctmrg(ising(CRITICAL)[0], {
      truncate,
      maxIterations: 300,
    });
    expect([logZ, converged, stop]).toEqual([near(onsager(CRITICAL), 6), false, "maxIterations"]);
    expect(warnings).toEqual([expect.stringContaining("has not converged in 300 iterations")]);
  });

  test("both diagonals have the exact correlation, and the correlation length is neared from below", async () => {
    const [a, s] = ising(0.35);
    const { environment } = await ctmrg(a, { truncate });
    for (const x of [1, -1])
      expect(environment.expect([s, [0, 0], s, [x, 1]]).re).toBeCloseTo(
        diagonalCorrelation(0.35),
        8,
      );
    const share = (await environment.correlationLength()) * (-Math.log(Math.tanh(0.35)) - 0.7);
    expect([share > 0.97, share < 1]).toEqual([true, true]);
  });

  test("no trace of the other ordered state is left to lengthen the correlations", async () => {
    const [a] = ising(0.6);
    const { environment } = await ctmrg([[a, a]], { truncate });
    expect(await environment.correlationLength()).toBeLessThan(
      1 / (2 * (1.2 + Math.log(Math.tanh(0.6)))),
    );
  });

  test.each(["float64", "complex128"])(
    "a cell of 3 × 2 with unequal couplings, in a random %s gauge",
    async (dtype) => {
      const [across, down] = [0.25, 0.45];
      const gauge = (x, y, axis) =>
        random
          .normal([2, 2], { seed: (x % 3) + 3 * (y % 2) + 6 * axis, dtype })
          .mul(0.2)
          .add(eye(2));
      const inGauge = (own, x, y) =>
        einsum(
          "uldr,Uu,Ll,dD,rR->ULDR",
          own,
          linalg.inv(gauge(x, y, 1)),
          linalg.inv(gauge(x, y, 0)),
          gauge(x, y + 1, 1),
          gauge(x + 1, y, 0),
        );
      const [a, s] = ising(across, down);
      const rows = [0, 1].map((y) => [0, 1, 2].map((x) => inGauge(a, x, y)));
      const { logZ, environment, converged } = await ctmrg(rows, { truncate: { maxDim: 16 } });
      const pair = (p, q) => environment.expect([inGauge(s, ...p), p, inGauge(s, ...q), q]);
      expect([converged, logZ, pair([2, 1], [3, 1]), pair([1, 1], [1, 2])]).toEqual([
        true,
        near(onsager(across, down)),
        { re: near(bondCorrelation(across, down), 7), im: near(0, 7) },
        { re: near(bondCorrelation(down, across), 7), im: near(0, 7) },
      ]);
    },
  );

  test("tensors with Z2 give the same as dense ones, also for charged insertions", async () => {
    const sectors = [0, 1].map((charge) => ({ charge: [charge], dim: 1 }));
    const leg = bond({ direction: "in", symmetries: [Zn(2)], sectors });
    const dense = ising(0.3, 0.4);
    const charged = dense.map((own, charge) =>
      UniTensor.from(own, {
        labels: LEGS,
        bonds: [leg, leg, leg.flip(), leg.flip()],
        charge: [charge],
      }),
    );
    const [plain, symmetric] = await Promise.all(
      [dense, charged].map(async ([a, s]) => {
        const { logZ, environment } = await ctmrg(a, { truncate });
        const lines = ["x", "y"].flatMap((axis) =>
          environment.correlations(s, s, { distance: 4, axis }),
        );
        return [logZ, ...lines.map(({ re }) => re), environment.expect([s, [0, 0]]).re];
      }),
    );
    expect(symmetric).toEqual(plain.map((value) => near(value)));
    expect([0, 1, 5].map((k) => symmetric[k])).toEqual(
      [onsager(0.3, 0.4), bondCorrelation(0.3, 0.4), bondCorrelation(0.4, 0.3)].map((value) =>
        near(value),
      ),
    );
  });

  /** The Ising model whose bonds along x, and perhaps along y, are antiferromagnetic. */
  const reversed = (beta, alongY) =>
    ising(beta).map((own) =>
      einsum("uldr,d,r->uldr", own, tensor([1, alongY ? -1 : 1]), tensor([1, -1])),
    );

  test.each([true, false])(
    "a cell of 2 × 2 ends in one ordered state of a checkerboard (%s) or of stripes",
    async (alongY) => {
      const [a, s] = reversed(0.5, alongY);
      const { logZ, environment, converged } = await ctmrg(
        [
          [a, a],
          [a, a],
        ],
        { truncate: { maxDim: 16 } },
      );
      const [first, right, below] = [
        [0, 0],
        [1, 0],
        [0, 1],
      ].map((at) => environment.expect([s, at]).re);
      expect([converged, logZ, Math.abs(first), right / first, below / first]).toEqual([
        true,
        ...[onsager(0.5), yang(0.5), -1, alongY ? -1 : 1].map((value) => near(value)),
      ]);
    },
  );

  test.each([0.02, 1e-5])("a field of ±%d gives the stable phase, in two bases", async (field) => {
    const [a, s] = ising(1);
    const turn = tensor([
      [0.6, 0.8],
      [-0.8, 0.6],
    ]);
    for (const sign of [1, -1]) {
      const own = a.mul(Math.cosh(field)).add(s.mul(sign * Math.sinh(field)));
      for (const network of [own, einsum("uldr,uU,lL,dD,rR->ULDR", own, turn, turn, turn, turn)]) {
        const { logZ } = await ctmrg(network, { truncate: { maxDim: 8 } });
        expect((logZ - onsager(1)) / field).toBeCloseTo(yang(1), 3);
      }
    }
  });

  test("of several frozen states, that with the largest weight is taken", async () => {
    const frozen = tabulated([3, 3, 3, 3], (u, ...others) =>
      others.every((k) => k === u) ? [1, 1.5, 2][u] : 0,
    );
    expect((await ctmrg(frozen, { truncate })).logZ).toBeCloseTo(Math.LN2, 10);
  });

  test("a cell that cannot hold the order is reported", async () => {
    const { converged, stop, warnings } = await ctmrg(reversed(0.6, false)[0], {
      truncate: { maxDim: 8 },
    });
    expect([converged, stop, warnings.join()]).toEqual([
      false,
      "oscillating",
      expect.stringContaining("unit cell"),
    ]);
  });

  test.each(["float64", "complex128"])(
    "large %s corners, which are factorised in part, give the same",
    async (dtype) => {
      // Three copies of the model on top of each other have legs of 8 states.
      const [[a], [b], [c]] = [ising(0.1), ising(0.15), ising(0.05)];
      const stack = einsum("uldr,ULDR,wxyz->uUwlLxdDyrRz", a, b, c).reshape([8, 8, 8, 8]);
      const { logZ, converged } = await ctmrg(stack.astype(dtype), { truncate: { maxDim: 20 } });
      expect([converged, logZ]).toEqual([
        true,
        near(onsager(0.1) + onsager(0.15) + onsager(0.05), 9),
      ]);
    },
  );
});

describe("two layers", () => {
  test.each([{ symmetry: "C4v" }, {}, { rotateSublattice: true }])(
    "the Ising state has the classical correlations, with %j",
    async (options) => {
      const state = Peps.fromTensors(oneSite, isingState(0.35), options);
      const { logZ, environment } = await ctmrg(state, { truncate });
      const sign = options.rotateSublattice ? -1 : 1;
      const pair = (at) => environment.expect([4, "Sz", [0, 0], "Sz", at]).re;
      expect([logZ, pair([1, 0]), pair([0, -1]), pair([1, 1]), pair([-1, 1])]).toEqual(
        [
          onsager(0.35),
          ...Array(2).fill(sign * bondCorrelation(0.35)),
          ...Array(2).fill(diagonalCorrelation(0.35)),
        ].map((value) => near(value)),
      );
    },
  );

  test.each(["x", "y"])(
    "AKLT chains along %s have their exact correlations, with Sz conserved",
    async (axis) => {
      const cell = plane("spin-1", [1, 1], { conserve: ["Sz"] });
      const site = cell.chain.bond(0);
      const [up] = site.chargeAt(0);
      const legOf = (...charges) =>
        bond({
          direction: "in",
          symmetries: site.symmetries,
          sectors: charges.map((charge) => ({ charge: [charge], dim: 1 })),
        });
      const [along, across] = [legOf(-up / 2, up / 2), legOf(0)];
      const entries = { "001": Math.SQRT2, 100: 1, 111: -1, 210: -Math.SQRT2 };
      const labels =
        axis === "x" ? ["left", "right", "up", "down"] : ["up", "down", "left", "right"];
      const a = UniTensor.from(
        tabulated([3, 2, 2, 1, 1], (s, l, r) => entries[`${s}${l}${r}`] ?? 0),
        { labels: ["site", ...labels], bonds: [site, along, along.flip(), across, across.flip()] },
      );
      const { environment } = await ctmrg(Peps.fromTensors(cell, a), { truncate });
      const line = (first, second, own) =>
        environment.correlations(first, second, { distance: 3, axis: own }).map(({ re }) => re);
      const exact = (factor) => [1, 2, 3].map((r) => near(factor * (-1 / 3) ** r, 10));
      expect([
        line("Sz", "Sz", axis),
        line("S+", "S-", axis),
        line("S", "S", axis),
        line("Sz", "Sz", axis === "x" ? "y" : "x"),
      ]).toEqual([4 / 3, 8 / 3, 4, 0].map(exact));
    },
  );

  test("a product state of several kinds of site has the values of its sites", async () => {
    const cell = plane(["spin-1/2", "spin-1", "boson"], [3, 1], { nMax: 2 });
    const state = Peps.product(cell, [[{ direction: [0, 1, 0] }, "down", "2"]]);
    const { environment } = await ctmrg(state, { truncate });
    expect(environment.expect(["Sy", [3, 5], "Sz", [4, 4]])).toEqual({
      re: near(-0.5),
      im: near(0),
    });
    expect(environment.expectPerSite([["N", [-1, 0]], [6]]).re).toBeCloseTo(8 / 3, 12);
    expect(await environment.correlationLength()).toBe(0);
  });
});

describe("bad input", () => {
  const [a, s] = ising(0.3);

  test.each([
    ["INVALID_ARGUMENT", a, {}],
    ["INVALID_ARGUMENT", a, { truncate: { minSingularValue: 1e-8 } }],
    ["UNKNOWN_OPTION", a, { truncate, chi: 4 }],
    ["INVALID_ARGUMENT", [[a, a], [a]], { truncate }],
    ["INVALID_ARGUMENT", [], { truncate }],
    ["INVALID_ARGUMENT", "a", { truncate }],
    ["LEG_MISMATCH", ones([2, 2, 2]), { truncate }],
    ["LEG_MISMATCH", ones([2, 2, 3, 2]), { truncate }],
    ["LEG_MISMATCH", UniTensor.from(a, { labels: ["u", "l", "d", "r"] }), { truncate }],
    ["NOT_FINITE", zeros([2, 2, 2, 2]), { truncate }],
    ["NOT_FINITE", a.div(0), { truncate }],
    [
      "NOT_FINITE",
      tabulated([2, 2, 2, 2], (u, l, d, r) => Number(u + l === 0 && d + r === 2)),
      { truncate },
    ],
    ["LIMIT_EXCEEDED", a, { truncate: { maxDim: 1e6 } }],
    ["ABORTED", a, { truncate, signal: AbortSignal.abort() }],
  ])("ctmrg refuses case %# with %s", async (code, network, options) => {
    expect(await rejectionOf(ctmrg(network, options))).toBe(code);
  });

  test("a measurement refuses what it cannot reach", async () => {
    const { environment } = await ctmrg(a, { truncate });
    const terms = [
      [s, [0, 0], s, [2, 0]],
      [s, [0, 0], s, [0, 0]],
      [s, 0],
      [ones([3, 3, 3, 3]), [0, 0]],
    ];
    expect(terms.map((term) => codeOf(() => environment.expect(term)))).toEqual([
      "NOT_NEIGHBOURS",
      "INVALID_TERM",
      "INVALID_TERM",
      "LEG_MISMATCH",
    ]);
  });
});
