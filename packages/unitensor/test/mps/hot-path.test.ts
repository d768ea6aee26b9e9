// What the solvers plan, store and multiply, and the rarer ways in which they apply an MPO.
import { backendOf, createDevice } from "@unitensor/core-storage/backend";
import { planInfo } from "unitensor";
import { linalg, matmul, profiled, withDefaults } from "unitensor/core";
import { dmrg, Mpo, Mps, sites, tdvp, tebd } from "unitensor/mps";
import { expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { testDevice } from "#support/test-device.ts";
import { fourFermionTerms, hubbard, nonZerosOf } from "./fermion-models.ts";
import { exchange, heisenberg, kron, matrixOfTerms, neel, range } from "./models.ts";

test("no sweep of the Hubbard chain makes a plan, converged or not", async () => {
  const [h, start] = hubbard(8);
  const misses = [];
  const onSweep = () => misses.push(planInfo().misses);
  const { converged, sweeps } = await dmrg(h, start, { truncate: { maxDim: 48 }, onSweep });
  expect([converged, sweeps[0].maxDim < sweeps.at(-1).maxDim]).toEqual([true, true]);
  expect(misses).toEqual(sweeps.map(() => misses[0]));
});

test("an MPO stores its entries that are not zero, and no others", () => {
  const { device, live } = testDevice();
  const chain = sites("electron", 6, { conserve: ["N", "Sz"] });
  const h = Mpo.fromTerms(chain, fourFermionTerms(6));
  using _moved = h.to(device);
  expect([...live].reduce((sum, { length }) => sum + length, 0)).toBe(nonZerosOf(h));
});

test("a sweep with four-fermion terms multiplies no zeros, and finds the exact energy", async () => {
  const { device: inner } = testDevice();
  const backend = backendOf(inner);
  const counts = { all: 0, zeros: 0 };
  const zerosIn = ({ storage }, { offset, rowStride, columnStride }, rows, columns) =>
    range(rows * columns).filter(
      (i) =>
        storage.memory.data[
          offset + Math.floor(i / columns) * rowStride + (i % columns) * columnStride
        ] === 0,
    ).length;
  const device = createDevice({
    ...backend,
    prepareGemm(step, dtype) {
      const prepared = backend.prepareGemm(step, dtype);
      const run = (inputs, outputs) => {
        // A product with one result is the norm of a whole buffer.
        for (const { m, n, k, left, right } of step.products.filter(({ m, n }) => m * n > 1)) {
          counts.all += m * n * k;
          counts.zeros += n * zerosIn(inputs[0], left, m, k) + m * zerosIn(inputs[1], right, k, n);
        }
        prepared.run(inputs, outputs);
      };
      return { ...prepared, run };
    },
  });
  const chain = sites("electron", 6, { conserve: ["N", "Sz"] });
  const h = Mpo.fromTerms(chain, fourFermionTerms(6));
  const start = Mps.random(chain, { charge: [6, 0], maxDim: 24, seed: 1 });
  const options = { truncate: { maxDim: 24 }, maxSweeps: 1, eigensolver: { krylovDim: 2 } };
  await dmrg(h.to(device), start.to(device), options);
  // An operator of the last few sites may have an entry that is zero by chance or by symmetry.
  expect(counts.zeros / counts.all).toBeLessThan(0.002);

  const small = sites("electron", 3, { conserve: ["N", "Sz"] });
  const terms = fourFermionTerms(3);
  const { energy, state } = await dmrg(
    Mpo.fromTerms(small, terms),
    Mps.product(small, ["up", "down", "up"]),
  );
  const vector = state.toDense();
  const residual = matmul(matrixOfTerms(small, terms).toTensor("float64"), vector).sub(
    vector.mul(energy),
  );
  expect(linalg.norm(residual).item()).toBeLessThan(1e-7);
});

test("operators without zeros on a large site take a product for each channel, not for each entry", async () => {
  const d = 6;
  const dense = (seed) => {
    const half = Matrix.random(d, d, true, seed);
    return half.plus(half.adjoint());
  };
  const [X, Y, one] = [dense(1), dense(2), Matrix.identity(d)];
  const listed = (matrix) => matrix.toTensor("complex128").toArray();
  const rotor = {
    name: "rotor",
    states: range(d).map(String),
    operators: { X: listed(X), Y: listed(Y) },
  };
  const chain = sites(rotor, 3);
  const terms = [
    [1, "X", 0, "X", 1],
    [0.7, "X", 1, "X", 2],
    [0.4, "Y", 0, "X", 1, "Y", 2],
    ...range(3).map((i) => [0.3, "Y", i]),
  ];
  const [h, start] = [Mpo.fromTerms(chain, terms), Mps.product(chain, ["0", "1", "2"])];
  const matrix = [
    [1, X, X, one],
    [0.7, one, X, X],
    [0.4, Y, X, Y],
    [0.3, Y, one, one],
    [0.3, one, Y, one],
    [0.3, one, one, Y],
  ]
    .reduce(
      (sum, [weight, ...factors]) => sum.plus(factors.reduce(kron), weight),
      new Matrix(d ** 3, d ** 3),
    )
    .toTensor("complex128");
  expect((await dmrg(h, start)).energy).toBeCloseTo(linalg.eigh(matrix).values.get([0]), 9);
  const { state } = await tdvp(h, start, { time: 0.05, steps: 5 });
  const exact = matmul(linalg.expm(matrix.mul({ re: 0, im: -0.05 })), start.toDense());
  expect(linalg.norm(state.toDense().sub(exact)).item()).toBeLessThan(1e-6);

  const long = sites(rotor, 8);
  const bonds = Mpo.fromTerms(
    long,
    range(7).map((i) => [1, "X", i, "X", i + 1]),
  );
  const wide = Mps.random(long, { maxDim: 6, seed: 1, dtype: "complex128" });
  const flopsFor = async (krylovDim) => {
    const options = {
      truncate: { maxDim: 6 },
      maxSweeps: 1,
      mixer: false,
      eigensolver: { krylovDim },
    };
    const { profile } = await profiled(() => dmrg(bonds, wide, options));
    return profile.work.find(({ kind }) => kind === "gemm").flops;
  };
  // Two channels on each side, for each of 12 steps. A product for each entry would take three times as many.
  expect((await flopsFor(3)) - (await flopsFor(2))).toBeLessThan(
    1.5 * 12 * 4 * 8 * 6 ** 3 * d ** 2,
  );
});

test("a lone large sector is cut into tasks, and gives the energy that small sectors do", async () => {
  const terms = [...heisenberg(10), ...exchange(2, 7, 0.6), ...exchange(4, 6, 0.3), [0.2, "Sz", 4]];
  const energies = [];
  for (const conserve of [[], ["Sz"]]) {
    const chain = sites("spin-1", 10, { conserve });
    const h = Mpo.fromTerms(chain, terms);
    const options = {
      extrapolate: false,
      eigensolver: { krylovDim: 4 },
      maxSweeps: 1,
      mixer: false,
    };
    const symmetric = Mps.random(sites("spin-1", 10, { conserve: ["Sz"] }), {
      charge: [0],
      maxDim: 90,
      seed: 2,
    });
    const start = conserve.length > 0 ? symmetric : Mps.fromDense(chain, symmetric.toDense());
    energies.push((await dmrg(h, start, options)).energy);
  }
  expect(energies[0]).toBeCloseTo(energies[1], 9);
});

test.each([1e-170, 1e140])(
  "a Hamiltonian in units of %d has the same ground state and evolution",
  async (unit) => {
    const chain = sites("spin-1/2", 6, { conserve: ["Sz"] });
    const start = Mps.product(chain, neel(6));
    const [plain, scaled] = [1, unit].map((factor) =>
      Mpo.fromTerms(
        chain,
        heisenberg(6).map(([weight, ...rest]) => [factor * weight, ...rest]),
      ),
    );
    expect((await dmrg(scaled, start)).energy / unit).toBeCloseTo(
      (await dmrg(plain, start)).energy,
      9,
    );
    const [a, b] = [
      await tdvp(plain, start, { time: 1, steps: 4 }),
      await tdvp(scaled, start, { time: 1 / unit, steps: 4 }),
    ];
    expect(a.state.overlap(b.state).re).toBeCloseTo(1, 9);
  },
);

test("a Hamiltonian that changes a conserved quantity is refused, even where it need not be Hermitian", async () => {
  const chain = sites("spin-1/2", 4, { conserve: ["Sz"] });
  const raising = Mpo.fromTerms(
    chain,
    range(4).map((i) => [1, "S+", i]),
    { charge: [2] },
  );
  const options = { time: 1, steps: 1, hermitian: false };
  for (const evolve of [tdvp, tebd])
    expect(await rejectionOf(evolve(raising, Mps.product(chain, neel(4)), options))).toBe(
      "CHARGE_MISMATCH",
    );
});

test("a real Hamiltonian in float32 evolves a state in complex64", async () => {
  const chain = sites("spin-1/2", 4, { conserve: ["Sz"] });
  const make = () => [Mpo.fromTerms(chain, heisenberg(4)), Mps.product(chain, neel(4))];
  for (const evolve of [tdvp, tebd]) {
    const { state } = await evolve(...withDefaults({ dtype: "float32" }, make), {
      time: 1,
      steps: 4,
    });
    const exact = await evolve(...make(), { time: 1, steps: 4 });
    expect([state.dtype, state.overlap(exact.state).re]).toEqual([
      "complex64",
      expect.closeTo(1, 4),
    ]);
  }
});
