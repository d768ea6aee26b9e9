import { conj, eye, linalg, matmul, tensor, vecdot } from "unitensor/core";
import { dmrg, InfiniteMpo, InfiniteMps, idmrg, Mpo, Mps, sites, tdvp, tebd } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { exchange, heisenberg, matrixOfTerms, range, withConjugate } from "../mps/models.ts";
import { expectClose } from "./reference.ts";

const dot = (i, j, weight = 1) => [weight, "S", i, "S", j];
const hop = (i, j, weight = -1) =>
  ["up", "dn"].flatMap((s) => withConjugate([weight, `Cdag${s}`, i, `C${s}`, j]));
const chirality = (i, j, k, weight) =>
  ["xyz", "yzx", "zxy", "yxz", "xzy", "zyx"].map(([a, b, c], n) => [
    n < 3 ? weight : -weight,
    `S${a}`,
    i,
    `S${b}`,
    j,
    `S${c}`,
    k,
  ]);
const productOf = (first, second, weight = 1) =>
  first.flatMap(([a, ...x]) => second.map(([b, ...y]) => [weight * a * b, ...x, ...y]));
const bonds = (length, make) => range(length - 1).flatMap((i) => make(i, i + 1));
const denseOf = (chain, terms) => matrixOfTerms(chain, terms).toTensor("complex128");
const expectNumber = ({ re, im }, expected) =>
  expect([re, im]).toEqual([expect.closeTo(expected.re, 10), expect.closeTo(expected.im, 10)]);
const meanIn = (vector, matrix) => vecdot(vector, matmul(matrix, vector)).complexItem();

const models = [
  {
    name: "spins with chirality and a ring exchange",
    chain: sites("spin-1/2", 6, { conserve: ["S"] }),
    terms: [
      ...heisenberg(6),
      ...chirality(0, 2, 3, 0.7),
      ...chirality(5, 1, 4, -0.4),
      ...productOf(exchange(0, 3), exchange(1, 5), 0.9),
    ],
    charges: [[0], [2], [4], [6]],
  },
  {
    name: "mixed spins with (S·S)²",
    chain: sites(["spin-1", "spin-3/2", "spin-1/2"], 4, { conserve: ["S"] }),
    terms: [
      ...heisenberg(4),
      ...exchange(0, 3, 0.3),
      ...bonds(4, (i, j) => productOf(exchange(i, j), exchange(i, j), 0.2)),
    ],
    charges: [[0], [2], [6]],
  },
  {
    name: "a Kondo chain with complex hops",
    chain: sites(["electron", "spin-1/2"], 5, { conserve: ["N", "S"] }),
    terms: [
      ...hop(0, 2),
      ...hop(2, 4),
      ...hop(4, 0, { re: 0.3, im: 0.4 }),
      ...exchange(0, 1, 1.5),
      ...exchange(2, 3),
      ...exchange(1, 4, 0.2),
      [3, "Nup", 2, "Ndn", 2],
      [0.5, "Nup", 0],
      [0.5, "Ndn", 0],
      [0.4, "Ntot", 0, "Ntot", 4],
    ],
    charges: [
      [3, 1],
      [2, 0],
      [4, 2],
    ],
  },
  {
    name: "electrons with singlet pairing",
    chain: sites("electron", 3, { conserve: ["S", "parity"] }),
    terms: [
      ...bonds(3, hop),
      ...withConjugate([0.6, "Cup", 0, "Cdn", 2]),
      ...withConjugate([-0.6, "Cdn", 0, "Cup", 2]),
      ...withConjugate([0.3, "Cup", 1, "Cdn", 1]),
      [2, "Nupdn", 0],
    ],
    charges: [
      [0, 0],
      [1, 1],
      [2, 0],
    ],
  },
];

describe.each(models)("$name", ({ chain, terms, charges }) => {
  const all = range(chain.length);
  const [h, matrix] = [Mpo.fromTerms(chain, terms), denseOf(chain, terms)];
  const spinSquared = denseOf(
    chain,
    all.flatMap((i) => all.flatMap((j) => exchange(i, j))),
  );
  const spinOf = (charge) => charge[chain.conserve.indexOf("S")] / 2;
  const randomState = (charge, seed = 1) =>
    Mps.random(chain, { maxDim: 200, charge, seed, dtype: "complex128" });
  const electrons = all.filter((i) => chain.kind(i) === "electron");

  test("has the dense Hamiltonian, also from its tensors and its matrix", () => {
    const again = Mpo.fromTensors(
      chain,
      all.map((i) => h.tensor(i)),
    );
    for (const own of [h, again, Mpo.fromDense(chain, matrix)]) {
      expectClose(own.toDense(), matrix);
      const state = randomState(charges[1]);
      expectNumber(state.expect(own), meanIn(state.toDense(), matrix));
    }
  });

  test.each(charges.map((charge) => [charge]))(
    "measures a random multiplet of the charge %j",
    (charge) => {
      const [state, S] = [randomState(charge), spinOf(charge)];
      const vector = state.toDense();
      const mean = (list) => meanIn(vector, denseOf(chain, list));
      expect([state.charge, state.norm()]).toEqual([charge, expect.closeTo(1, 12)]);
      expectClose(matmul(spinSquared, vector), vector.mul(S * (S + 1)));
      expectClose(Mps.fromDense(chain, vector).toDense(), vector);
      const image = matmul(matrix, vector);
      expectClose(state.apply(h).toDense(), image);
      expect(state.variance(h)).toBeCloseTo(
        linalg.norm(image).item() ** 2 - meanIn(vector, matrix).re ** 2,
        9,
      );
      expectClose(state.apply(dot(0, 2)).toDense(), matmul(denseOf(chain, exchange(0, 2)), vector));
      const other = randomState(charge, 2);
      expectNumber(state.overlap(other), vecdot(vector, other.toDense()).complexItem());
      expectClose(
        state.add(other.scale(2)).canonical(1).compress().state.toDense(),
        vector.add(other.toDense().mul(2)),
      );
      expectNumber(state.overlap(randomState(charges.find((own) => own !== charge))), {
        re: 0,
        im: 0,
      });

      const names = chain.conserve.map((name) => name.replace("S", "Sz"));
      for (const own of [
        state,
        state.conserving(names),
        state.conserving(["S"]),
        state.conserving([]),
      ]) {
        expectClose(own.toDense(), vector);
        const [spins, hops, holes] = [
          ["S", "S"],
          ...(electrons.length > 0
            ? [
                ["Cdag", "C"],
                ["C", "Cdag"],
              ]
            : []),
        ].map((pair) => own.correlations(...pair));
        for (const i of all) for (const j of all) expectNumber(spins[i][j], mean(exchange(i, j)));
        for (const i of electrons)
          for (const j of electrons) {
            const expected = mean(["up", "dn"].map((s) => [1, `Cdag${s}`, i, `C${s}`, j]));
            expectNumber(hops[i][j], expected);
            expectNumber(own.expect(["Cdag", i, "C", j]), expected);
            expectNumber(
              holes[i][j],
              mean(["up", "dn"].map((s) => [1, `C${s}`, i, `Cdag${s}`, j])),
            );
            expectNumber(
              own.correlations("Ntot", "Nupdn")[i][j],
              mean([[1, "Ntot", i, "Nupdn", j]]),
            );
          }
        expectNumber(
          own.expect(["S", 0, "S", 2, "S", 1, "S", 0]),
          mean(productOf(exchange(0, 2), exchange(1, 0))),
        );
      }

      const members = range(2 * S + 1).map((k) => state.conserving(names, { Sz: S - k }));
      for (const [k, member] of members.entries())
        expect(member.local("Sz").reduce((sum, { re }) => sum + re, 0)).toBeCloseTo(S - k, 10);
      const rows = chain.bond(0).dim * chain.bond(1).dim;
      const density = members
        .map((member) => member.toDense().reshape([rows, -1]))
        .map((psi) => matmul(psi, conj(psi).permute([1, 0])).div(members.length))
        .reduce((a, b) => a.add(b));
      const weights = linalg
        .eigh(density)
        .values.toArray()
        .filter((weight) => weight > 1e-15);
      expect(state.entropy(2)).toBeCloseTo(
        -weights.reduce((sum, p) => sum + p * Math.log(p), 0),
        10,
      );
    },
  );

  test.each(charges.map((charge) => [charge]))(
    "finds the lowest multiplet of the charge %j",
    async (charge) => {
      const S = spinOf(charge);
      const identity = eye(matrix.shape[0]);
      const number =
        electrons.length > 0
          ? denseOf(
              chain,
              electrons.map((i) => [1, "Ntot", i]),
            )
          : identity.mul(0);
      const offsets = [spinSquared.sub(identity.mul(S * (S + 1)))];
      if (chain.conserve.includes("N")) offsets.push(number.sub(identity.mul(charge[0])));
      const penalised = offsets.reduce(
        (sum, offset) => sum.add(matmul(offset, offset).mul(50)),
        matrix,
      );
      const [lowest] = linalg.eigh(penalised).values.toArray();
      for (const method of ["one-site", "two-site"]) {
        const { energy, converged } = await dmrg(
          h,
          Mps.random(chain, { maxDim: 4, charge, seed: 5 }),
          { method },
        );
        expect([energy, converged]).toEqual([expect.closeTo(lowest, 8), true]);
      }
    },
  );

  test.each([1, 2])("evolves by TDVP on %i sites", async (count) => {
    const start = Mps.random(chain, { maxDim: 6, charge: charges[1], seed: 3 });
    const { state } = await tdvp(h, start, { time: 0.4, steps: 40, sites: count });
    expectClose(
      state.toDense(),
      matmul(linalg.expm(matrix.mul({ re: 0, im: -0.4 })), start.toDense()),
      2e-4,
    );
  });
});

test.each([
  [sites(["spin-1", "spin-1/2"], 5, { conserve: ["S"] }), heisenberg(5), [2]],
  [sites("electron", 4, { conserve: ["N", "S"] }), [...bonds(4, hop), [4, "Nupdn", 1]], [3, 1]],
])("TEBD and gates agree with the dense form on %s", async (chain, terms, charge) => {
  const start = Mps.random(chain, { maxDim: 8, charge, seed: 3 });
  const { state } = await tebd(Mpo.fromTerms(chain, terms), start, {
    time: 0.5,
    steps: 10,
    order: 4,
  });
  const propagator = (own, list) => linalg.expm(denseOf(own, list).mul({ re: 0, im: -0.5 }));
  expectClose(state.toDense(), matmul(propagator(chain, terms), start.toDense()), 1e-6);
  const gate = propagator(sites([chain.kind(3), chain.kind(0)], 2), exchange(0, 1));
  expectClose(
    start.applyGate(gate, [3, 0]).state.toDense(),
    matmul(propagator(chain, exchange(0, 3)), start.toDense()),
  );
});

test("short forms are the sums that they stand for, whatever is conserved", () => {
  const terms = [
    dot(0, 2, 0.5),
    [-1, "Cdag", 0, "C", 1],
    [0.3, "C", 2, "Cdag", 0],
    [2, "Ntot", 1, "S", 0, "S", 2],
  ];
  const written = [
    ...exchange(0, 2, 0.5),
    ...["up", "dn"].flatMap((s) => [
      [-1, `Cdag${s}`, 0, `C${s}`, 1],
      [0.3, `C${s}`, 2, `Cdag${s}`, 0],
    ]),
    ...productOf([[2, "Ntot", 1]], exchange(0, 2)),
  ];
  for (const conserve of [[], ["N", "Sz"], ["N", "S"], ["S"]]) {
    const chain = sites("electron", 3, { conserve });
    expectClose(Mpo.fromTerms(chain, terms).toDense(), denseOf(chain, written));
  }
  const own = {
    name: "own",
    states: ["a", "b"],
    operators: {
      S: [
        [1, 0],
        [0, 3],
      ],
    },
    quantities: { S: { charges: [0, 1] } },
  };
  const state = Mps.product(sites([own, "spin-1/2"], 3, { conserve: ["S"] }), ["b", "down", "b"]);
  expect([state.charge, state.expect(["S", 0, "S", 2]).re]).toEqual([[2], 9]);
});

test("an MPO is as small as with Sz", () => {
  const bondOf = (kind, conserve, terms) =>
    Math.max(...Mpo.fromTerms(sites(kind, 6, { conserve }), terms).bondDims);
  expect(bondOf("spin-1", ["S"], heisenberg(6))).toBe(5);
  expect(bondOf("electron", ["N", "S"], [...bonds(6, hop), [4, "Nup", 2, "Ndn", 2]])).toBe(6);
});

test("a product start must be a multiplet", () => {
  const chain = sites("electron", 3, { conserve: ["N", "S"] });
  for (const spin of ["up", "down"]) {
    const state = Mps.product(chain, [spin, "full", spin]);
    expect([state.charge, state.expect(["S", 0, "S", 2]).re]).toEqual([
      [4, 2],
      expect.closeTo(0.25, 14),
    ]);
  }
  expect(errorOf(() => Mps.product(chain, ["up", "full", "down"]))).toMatchObject({
    code: "NOT_CONSERVED",
    index: 2,
  });
});

test("a large total spin is found although the first bonds are small", async () => {
  const length = 80;
  const chain = sites("spin-1", length, { conserve: ["S"] });
  const h = Mpo.fromTerms(
    chain,
    bonds(length, (i, j) => [dot(i, j, -1)]),
  );
  const { energy, converged } = await dmrg(h, Mps.inSector(chain, { S: length - 1 }), {
    truncate: { maxDim: 1000 },
  });
  expect([energy, converged]).toEqual([
    expect.closeTo(1 - length + 2 * (1 - Math.cos(Math.PI / length)), 7),
    true,
  ]);
});

test("what breaks the symmetry is refused", () => {
  const chain = sites("spin-1/2", 4, { conserve: ["S"] });
  for (const stray of [
    [0.1, "Sz", 1],
    [1e-8, "Sz", 1, "Sz", 3],
    [1, "Sx", 0, "Sy", 2],
  ])
    expect(errorOf(() => Mpo.fromTerms(chain, [dot(0, 1), dot(1, 2), stray]))).toMatchObject({
      code: "NOT_CONSERVED",
      index: 2,
    });
  expect(
    errorOf(() => Mpo.fromTerms(chain, [dot(0, 1), [1, "S", 0, "S", 1, "S", 2]])),
  ).toMatchObject({ code: "INVALID_TERM", index: 1 });
  const state = Mps.inSector(chain, { S: 1 });
  for (const call of [
    () => state.local("Sz"),
    () => state.expect(["Sz", 0, "Sz", 1]),
    () => state.correlations("S+", "S-"),
    () => state.sample(),
    () => state.apply(["S+", 0]),
    () =>
      state.applyGate(
        tensor([
          [1, 0],
          [0, -1],
        ]),
        [1],
      ),
    () => chain.operator("Sz", 0),
  ])
    expect(codeOf(call)).toBe("NOT_CONSERVED");
  for (const S of [0.5, 3, -1])
    expect(errorOf(() => Mps.inSector(chain, { S })).message).toMatch(
      /from 0 to 2, in whole steps/,
    );
  for (const conserve of [
    ["S", "Sz"],
    ["parity", "S"],
  ])
    expect(codeOf(() => sites("spin-1", 2, { conserve }))).toBe("UNKNOWN_QUANTITY");
  expect(codeOf(() => state.conserving(["Sz"], { Sz: 0.5 }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => InfiniteMps.product(chain, Array(4).fill("up")))).toBe("UNKNOWN_STATE");
});

test("a site of one's own conserves S, but has no short form S unless its operators make a vector", () => {
  const operators = {
    "S+": [
      [0, 1],
      [0, 0],
    ],
    "S-": [
      [0, 0],
      [1, 0],
    ],
    Sz: [
      [1, 0],
      [0, -1],
    ],
  };
  const kind = {
    name: "own",
    states: ["u", "d"],
    quantities: { Sz: { charges: [1, -1] } },
    operators,
  };
  const singletOf = (own) => Mps.inSector(sites(own, 2, { conserve: ["S"] }), { S: 0 });
  expect(codeOf(() => singletOf(kind).correlations("S", "S"))).toBe("NOT_CONSERVED");
  const halved = {
    ...kind,
    operators: {
      ...operators,
      Sz: [
        [0.5, 0],
        [0, -0.5],
      ],
    },
  };
  expect(singletOf(halved).correlations("S", "S")[0][1].re).toBeCloseTo(-0.75, 14);
  expect(codeOf(() => singletOf(halved).conserving(["Sz"]).conserving([], { Sz: 0 }))).toBe(
    "INVALID_ARGUMENT",
  );
});

test("bonds that hold few multiplets of a large total spin get a warning", async () => {
  const chain = sites("spin-1/2", 20, { conserve: ["S"] });
  const [h, start] = [Mpo.fromTerms(chain, heisenberg(20)), Mps.inSector(chain, { S: 8 })];
  const warningsAt = async (maxDim) =>
    (await dmrg(h, start, { truncate: { maxDim }, search: false })).warnings;
  expect([await warningsAt(16), await warningsAt(200)]).toEqual([
    [expect.stringContaining("17 states")],
    [],
  ]);
});

describe("an infinite chain", () => {
  const solved = (cell, terms, sector, maxDim) =>
    idmrg(InfiniteMpo.fromTerms(cell, terms), InfiniteMps.inSector(cell, sector), {
      truncate: { maxDim },
    });

  test.each([1, 2])(
    "of the AKLT model on a cell of %i has one spin 1/2 on each bond",
    async (length) => {
      const cell = sites("spin-1", length, { conserve: ["S"] });
      const terms = range(length).flatMap((i) => [
        dot(i, i + 1),
        [1 / 3, "S", i, "S", i + 1, "S", i, "S", i + 1],
      ]);
      const { energy, state, converged } = await solved(cell, terms, { S: 0 }, 32);
      expect([energy, converged, state.bondDims]).toEqual([
        expect.closeTo(-2 / 3, 9),
        true,
        [2, 2],
      ]);
      expect(state.entropy(0)).toBeCloseTo(Math.LN2, 7);
      for (const own of [state, state.conserving(["Sz"])]) {
        expect(await own.correlationLength()).toBeCloseTo(1 / Math.log(3), 5);
        expect(own.expect(["S", 1, "S", 4]).re).toBeCloseTo(4 * (-1 / 3) ** 3, 7);
      }
    },
  );

  test("of Haldane has its known energy and entropy, and the correlation length of the same state with Sz", async () => {
    const cell = sites("spin-1", 2, { conserve: ["S"] });
    const terms = [dot(0, 1), dot(1, 2)];
    const { energy, state, converged } = await solved(cell, terms, { S: 0 }, 100);
    expect([energy, converged, state.entropy(0)]).toEqual([
      expect.closeTo(-1.401484039, 7),
      true,
      expect.closeTo(0.8556, 3),
    ]);
    expect(state.expect(InfiniteMpo.fromTerms(cell, terms)).re).toBeCloseTo(energy, 10);
    const lengths = [state, state.conserving(["Sz"])].map((own) =>
      own.correlationLength({ charge: [2] }),
    );
    expect(await lengths[0]).toBeCloseTo(await lengths[1], 4);
  });

  test("of dimers between the cells has singlets there", async () => {
    const { state, converged } = await solved(
      sites("spin-1/2", 2, { conserve: ["S"] }),
      [dot(0, 1, 0), dot(1, 2)],
      { S: 0 },
      16,
    );
    expect([converged, state.bondDims, state.entropy(1)]).toEqual([
      true,
      [1, 2],
      expect.closeTo(0, 9),
    ]);
  });

  test("with a spare spin goes on without it, or else warns", async () => {
    const cell = sites("spin-1", 2, { conserve: ["S"] });
    const h = InfiniteMpo.fromTerms(cell, [dot(0, 1), dot(1, 2)]);
    const dimers = InfiniteMpo.fromTerms(cell, [dot(0, 1), dot(1, 2, 0.1)]);
    const truncate = { maxDim: 48 };
    const { state: whole } = await idmrg(dimers, InfiniteMps.inSector(cell, { S: 0 }), {
      truncate,
    });
    const [kept, mended] = [
      await idmrg(h, whole, { truncate, search: false }),
      await idmrg(h, whole, { truncate }),
    ];
    expect([kept.warnings, mended.warnings]).toEqual([[expect.stringContaining("spare spin")], []]);
    expect([kept, mended].map(({ state }) => state.entropy(0))).toEqual([
      expect.closeTo(0.8556 + Math.LN2, 1),
      expect.closeTo(0.8556, 2),
    ]);
  });

  test("that is magnetised gets a warning", async () => {
    const { warnings } = await solved(
      sites("spin-1/2", 2, { conserve: ["S"] }),
      [dot(0, 1, -1), dot(1, 2, -1)],
      { S: 0 },
      32,
    );
    expect(warnings).toContainEqual(expect.stringContaining("magnetised"));
  });

  test("of Hubbard has the energy of Lieb and Wu", async () => {
    const cell = sites("electron", 2, { conserve: ["N", "S"] });
    const { energy } = await solved(
      cell,
      [...bonds(3, hop), [4, "Nupdn", 0], [4, "Nupdn", 1]],
      { N: 2, S: 0 },
      100,
    );
    expect(energy).toBeCloseTo(-0.573729, 3);
  });
});
