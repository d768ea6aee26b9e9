import { diagonal, tensor } from "unitensor/core";
import { InfiniteMps, lattice, Mpo, Mps, sites, tebd } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { exchange, heisenberg, range } from "../mps/models.ts";
import { solved } from "./cases.ts";
import { distance, entriesOf, expectClose, hop, inner, matrixOf, times, traceOf } from "./dense.ts";

const random = (kind, length, conserve, charge, seed = 1) =>
  Mps.random(sites(kind, length, { conserve }), { maxDim: 40, charge, seed, dtype: "complex128" });
const between = (bra, terms, ket) =>
  inner(bra.toDense(), times(matrixOf(ket.chain, terms), ket.toDense()));
const mean = (state, terms) => between(state, terms, state);

const fermions = random("fermion", 6, ["N"], [3]);
const spins = random("spin-1", 4, ["Sz"], [2]);

test("an operator may be a product of names, a list of rows or a tensor", () => {
  const square = [
    [1, 0, 0],
    [0, 0, 0],
    [0, 0, 1],
  ];
  const wanted = range(4).map((i) => mean(spins, [[1, "Sz", i, "Sz", i]]));
  for (const operator of ["Sz Sz", square, tensor(square)])
    expectClose(spins.local(operator), wanted);
  const create = [
    [0, 0],
    [1, 0],
  ];
  expectClose(fermions.correlations(create, "C"), fermions.correlations("Cdag", "C"));
  expectClose(fermions.expect([create, 4, "N C Cdag C", 1]), 0);
  expectClose(
    fermions.expect([create, 4, "C Cdag C", 1]),
    mean(fermions, [[1, "Cdag", 4, "C", 1]]),
  );
  expect(codeOf(() => spins.local(create))).toBe("UNKNOWN_OPERATOR");
  expect(
    codeOf(() =>
      fermions.local([
        [1, 1],
        [1, 0],
      ]),
    ),
  ).toBe("UNKNOWN_OPERATOR");
});

test.each([
  [spins, "S+", "S-", "Sz"],
  [fermions, "Cdag", "C", "N"],
])("correlations take a string", (state, a, b, string) => {
  const inside = (i, j) =>
    range(state.length)
      .filter((k) => (k - i) * (k - j) < 0)
      .flatMap((k) => [string, k]);
  const wanted = range(state.length).map((i) =>
    range(state.length).map((j) => mean(state, [[1, a, i, b, j, ...inside(i, j)]])),
  );
  expectClose(state.correlations(a, b, { string }), wanted);
});

test.each([
  [
    ["N", "Sz"],
    [4, 0],
  ],
  [
    ["N", "S"],
    [4, 2],
  ],
])("pair correlations are right where %j is conserved", (conserve, charge) => {
  const state = random("electron", 4, conserve, charge);
  const singlet = (i, j) => [
    [1, "Cup", i, "Cdn", j],
    [-1, "Cdn", i, "Cup", j],
  ];
  const pairs = [
    [0, 1],
    [2, 1],
    [0, 3],
  ];
  const images = pairs.map((pair) =>
    times(matrixOf(state.chain, singlet(...pair)), state.toDense()),
  );
  expectClose(
    state.pairCorrelations(singlet(0, 1), { rows: pairs, columns: pairs }),
    images.map((a) => images.map((b) => inner(a, b))),
  );
});

test("matrix elements between two states have their norms, their charges and the signs of fermions", () => {
  const bra = random("fermion", 6, ["N"], [4], 2).scale({ re: 2, im: 1 });
  for (const name of ["Cdag", "C", "N"])
    expectClose(
      bra.matrixElements(name, fermions),
      range(6).map((i) => between(bra, [[1, name, i]], fermions)),
    );
  const other = random("spin-1", 4, ["Sz"], [0]).apply(["S+", 1]).apply(["S+", 2]);
  expectClose(
    other.matrixElements("Sy", spins),
    range(4).map((i) => between(other, [[1, "Sy", i]], spins)),
  );
  const [a, b] = [1, 2].map((seed) => random("electron", 3, ["N", "S"], [3, 1], seed));
  expectClose(
    a.matrixElements("Nupdn", b),
    range(3).map((i) => between(a, [[1, "Nupdn", i]], b)),
  );
});

describe("density matrices and entropies", () => {
  test("that of separate sites gives the expectation values of fermionic operators on them", () => {
    const rho = fermions.densityMatrix([0, 2, 5]);
    for (const ops of [
      ["Cdag", "Id", "C"],
      ["C", "N", "Cdag"],
      ["N", "Cdag", "C"],
      ["Id", "Id", "Id"],
    ]) {
      const on = (places) => [[1, ...ops.flatMap((name, k) => [name, places[k]])]];
      expectClose(
        traceOf(times(rho, matrixOf(sites("fermion", 3), on([0, 1, 2])))),
        mean(fermions, on([0, 2, 5])),
      );
    }
  });

  test("that of a multiplet is the average over its members", () => {
    const triplet = random("spin-1/2", 6, ["S"], [2]);
    const members = [-1, 0, 1].map((Sz) =>
      triplet.conserving(["Sz"], { Sz }).densityMatrix([1, 2, 4]),
    );
    expect(
      distance(triplet.densityMatrix([1, 2, 4]), members.reduce((a, b) => a.add(b)).div(3)),
    ).toBeLessThan(1e-12);
  });

  test.each([
    random("spin-1/2", 8, ["S"], [2]),
    random("fermion", 8, ["N"], [4]),
    random("spin-1/2", 9, [], []).compress({ truncate: { maxDim: 2 } }).state,
  ])("the entropies of an interval are those of its density matrix", (state) => {
    for (const interval of [[3], [2, 3, 4, 5], [5, 6, 7], [0, 1, 2]]) {
      const rho = state.densityMatrix(interval);
      expectClose(state.entropy(interval, { renyi: 2 }), -Math.log(traceOf(times(rho, rho)).re));
      expectClose(
        state.entropy(interval, { renyi: 3 }),
        -Math.log(traceOf(times(rho, rho, rho)).re) / 2,
      );
    }
    for (const renyi of [0.5, 1, 2, Infinity])
      expectClose(state.entropy(3, { renyi }), state.entropy([2, 0, 1], { renyi }));
  });

  test("two spins of a singlet share 2 ln 2, also far apart", () => {
    const product = (names) =>
      Mps.product(sites("spin-1/2", 4, { conserve: ["Sz"] }), names.split(" "));
    const singlet = product("up up up down").add(product("down up up up").scale(-1));
    expectClose(
      [singlet.mutualInformation([0], [3]), singlet.mutualInformation([0], [1, 2])],
      [2 * Math.LN2, 0],
    );
  });

  test("an infinite state has them too", () => {
    const neel = InfiniteMps.product(sites("spin-1/2", 2), ["up", "down"]);
    expectClose(diagonal(neel.densityMatrix([-1, 2])).toArray(), [0, 0, 1, 0]);
    expectClose(neel.entropy([-1, 0, 1]), 0);
  });

  test("mistakes and limits are refused", () => {
    const long = Mps.product(sites("spin-1/2", 20), Array(20).fill("up"));
    expect([
      codeOf(() => long.densityMatrix(range(9))),
      codeOf(() => long.densityMatrix([2, 1])),
      codeOf(() => long.mutualInformation([1], [1])),
      codeOf(() => long.entropy(2, { renyi: 0 })),
      codeOf(() => long.entropy([20])),
      codeOf(() => long.pairCorrelations([[1, "Sz", 0, "Sz", 2]])),
      codeOf(() => fermions.correlations("N", "N", { string: "C" })),
    ]).toEqual([
      "LIMIT_EXCEEDED",
      "INVALID_ARGUMENT",
      "INVALID_ARGUMENT",
      "INVALID_ARGUMENT",
      "SITE_OUT_OF_RANGE",
      "INVALID_TERM",
      "INVALID_TERM",
    ]);
  });
});

test("the momentum distribution of a plane wave has one peak, at its own momentum", () => {
  const grid = lattice("triangular", { size: [3, 2], periodic: [true, true], shift: 1 });
  const [chain, [qx, qy]] = [sites("fermion", 6, { conserve: ["N"] }), grid.momenta()[3]];
  const terms = range(6).map((i) => {
    const angle = qx * grid.site(i).position[0] + qy * grid.site(i).position[1];
    return [{ re: Math.cos(angle), im: Math.sin(angle) }, "Cdag", i];
  });
  const wave = Mps.product(chain, [..."000000"]).apply(
    Mpo.fromTerms(chain, terms, { charge: [1] }),
  );
  // C†(q) C(q) has the phase exp(+iq·(r(i) − r(j))).
  const momenta = grid.momenta().map((q) => q.map((part) => -part));
  expectClose(
    wave.structureFactor("Cdag", "C", { lattice: grid, momenta }).values,
    [0, 0, 0, 1, 0, 0],
  );
});

describe.each([[[]], [["N", "Sz"]], [["N", "S"]]])(
  "sums and products of MPOs that conserve %j",
  (conserve) => {
    const chain = sites("electron", 3, { conserve });
    const lists = [
      [...hop(0, 2), [2, "Nupdn", 1], [0.3, "Id", 0]],
      [...exchange(0, 1), ...hop(1, 2, 0.5)],
    ];
    const [[a, b], [A, B]] = [
      lists.map((terms) => Mpo.fromTerms(chain, terms)),
      lists.map((terms) => matrixOf(chain, terms)),
    ];
    const z = { re: 0.5, im: -2 };

    test("have the matrices of their factors", () => {
      expect(distance(a.add(b.scale(z)).toDense(), A.add(B.mul(z)))).toBeLessThan(1e-12);
      expect(
        distance(a.matmul(b).scale(z).add(a).toDense(), times(A, B).mul(z).add(A)),
      ).toBeLessThan(1e-12);
      expect(
        distance(Mpo.fromDense(chain, A).add(b).matmul(a).toDense(), times(A.add(B), A)),
      ).toBeLessThan(1e-11);
    });

    test("stay sums of terms, which TEBD takes", async () => {
      const start = Mps.random(chain, {
        maxDim: 20,
        charge: conserve.length > 0 ? [3, 1] : [],
        seed: 1,
      });
      const both = Mpo.fromTerms(chain, [
        ...lists[0],
        ...lists[1].map(([c, ...rest]) => [-2 * c, ...rest]),
      ]);
      const [x, y] = await Promise.all(
        [a.add(b.scale(-2)), both].map((h) => tebd(h, start, { time: 0.2, steps: 2 })),
      );
      expectClose(x.state.overlap(y.state), 1);
    });
  },
);

test("MPOs of different charges or chains are not added", () => {
  const { chain } = fermions;
  const number = Mpo.fromTerms(chain, [["N", 0]]);
  expect(codeOf(() => number.add(Mpo.fromTerms(chain, [["C", 0]], { charge: [-1] })))).toBe(
    "CHARGE_MISMATCH",
  );
  expect(codeOf(() => number.matmul(Mpo.fromTerms(spins.chain, [["Sz", 0]])))).toBe(
    "CHAIN_MISMATCH",
  );
});

test.each(["Sz", "S"])(
  "a model file that conserves %s measures the Majumdar-Ghosh dimers",
  async (name) => {
    const found = await solved({
      ...{ site: "spin-1/2", length: 6, conserve: name, sector: { [name]: 0 } },
      terms: [...heisenberg(6), { on: "bonds", neighbour: 2, coefficient: 0.5, ops: ["S", "S"] }],
      measure: {
        observables: {
          dimer: [{ on: "bonds", coefficient: "(-1)^i", ops: ["S", "S"] }],
          one: [
            [
              [0, 1],
              [
                [1, 0],
                [0, 1],
              ],
              2,
            ],
          ],
        },
        pairCorrelations: { dimer: { terms: [[1, "S", 0, "S", 1]] } },
        structureFactors: [["S", "S"]],
        ...{
          renyi: 2,
          intervals: [[1, 4]],
          densityMatrices: [[2, 3]],
          mutualInformation: true,
          bondEnergies: true,
        },
      },
    });
    const close = (a, b) => expectClose(a, b, 1e-6);
    close([found.observables.dimer, found.observables.one], [-9 / 4, { re: 0, im: 1 }]);
    close(entriesOf(found.pairCorrelations.dimer)[0], [9 / 16, 0, 9 / 16, 0, 9 / 16]);
    close(
      found.structureFactors[0].re,
      range(6).map((k) => 0.75 * (1 - Math.cos((Math.PI * k) / 3))),
    );
    close(
      found.renyi[0].entropy,
      [1, 0, 1, 0, 1].map((x) => x * Math.LN2),
    );
    close(
      [found.intervals[0].entropy, found.intervals[0].renyi[0].entropy],
      [2 * Math.LN2, 2 * Math.LN2],
    );
    close(found.densityMatrices[0].re[1], [0, 0.5, -0.5, 0]);
    close(found.mutualInformation[0].slice(1), [2 * Math.LN2, 0, 0, 0, 0]);
    close(
      found.bondEnergies.map(({ energy }) => energy),
      [-0.75, 0, -0.75, 0, -0.75, 0, 0, 0, 0],
    );
  },
);

test("an observable is per site on an infinite chain, and zero where it breaks a symmetry", async () => {
  const terms = [{ on: "sites", coefficient: -1, ops: "Sz" }];
  const measure = { observables: { energy: terms, x: [["Sx", 0]] } };
  for (const infinite of [true, false]) {
    const { observables } = await solved({
      site: "spin-1/2",
      length: 3,
      infinite,
      conserve: "Sz",
      state: "up",
      terms,
      measure,
    });
    expectClose(Object.values(observables), [infinite ? -0.5 : -1.5, 0]);
  }
});
