// What the solvers plan, store and multiply, and the rarer ways in which they apply an MPO.
import { spawnSync } from "node:child_process";
import { backendOf, createDevice } from "@unitensor/core-storage/backend";
import { bond, planInfo, UniTensor } from "unitensor";
import { linalg, matmul, profiled, tensor, withDefaults } from "unitensor/core";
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

/** The same operator or state, with each tensor changed. */
const mapped = (train, change) =>
  train.constructor.fromTensors(
    train.chain,
    range(train.length).map((i) => change(train.tensor(i), i)),
  );

/** The same operator, with a charge moved from its last tensor to the leg at its end. */
const withChargeMoved = (mpo, amount) =>
  mapped(mpo, (own, i) => {
    if (i + 1 < mpo.length) return own;
    const { labels, bonds, symmetries, charge } = own;
    const sectors = [{ charge: [bonds[3].chargeAt(0)[0] + amount], dim: 1 }];
    const moved = bonds.with(3, bond({ direction: "out", symmetries, sectors }));
    return UniTensor.from(own.toDense(), { labels, bonds: moved, charge: [charge[0] - amount] });
  });

test("only a Hamiltonian that changes a conserved quantity is refused, wherever its charge lies", async () => {
  const chain = sites("spin-1/2", 4, { conserve: ["Sz"] });
  const start = Mps.product(chain, neel(4));
  const raising = Mpo.fromTerms(
    chain,
    range(4).map((i) => [1, "S+", i]),
    { charge: [2] },
  );
  const options = { time: 1, steps: 1, hermitian: false };
  for (const evolve of [tdvp, tebd])
    for (const amount of [0, 2, -2])
      expect(await rejectionOf(evolve(withChargeMoved(raising, amount), start, options))).toBe(
        "CHARGE_MISMATCH",
      );
  const h = withChargeMoved(Mpo.fromTerms(chain, heisenberg(4)), 2);
  expect((await dmrg(h, start)).energy).toBeCloseTo(-0.75 - Math.sqrt(3) / 2, 10);
});

test("a Hamiltonian of integers is seen to be Hermitian, and one with NaN is refused", async () => {
  const chain = sites("spin-1/2", 3);
  const labels = ["left", "site'", "site", "right"];
  const factor = tensor([3, 2, 2, -1], { dtype: "int32" }).reshape([1, 2, 2, 1]);
  const h = Mpo.fromTensors(
    chain,
    range(3).map(() => UniTensor.from(factor, { labels })),
  );
  const start = Mps.random(chain, { maxDim: 2, seed: 1 });
  expect((await dmrg(h, start)).energy).toBeCloseTo(
    (1 - Math.sqrt(8)) * (1 + Math.sqrt(8)) ** 2,
    9,
  );
  const broken = mapped(h, (own, i) => own.scale(i === 1 ? Number.NaN : 0.5));
  expect(await rejectionOf(dmrg(broken, start))).toBe("NOT_FINITE");
});

test("a norm whose square is barely within range is found, and NaN stays NaN", () => {
  const state = Mps.random(sites("spin-1/2", 4), { maxDim: 4, seed: 1 });
  const single = mapped(state, (own) => own.astype("float32"));
  const ratios = [
    state.scale(1e-156).norm() / 1e-156,
    state.scale({ re: 0, im: 1e-156 }).norm() / 1e-156,
    single.scale(1e-20).norm() / 1e-20,
  ];
  expect(ratios).toEqual(Array(3).fill(expect.closeTo(1, 3)));
  expect(mapped(state, (own) => own.scale(Number.NaN)).norm()).toBeNaN();
});

test.runIf(process.platform === "linux")(
  "under a limit on addresses, DMRG names the flag of Node with which it runs",
  () => {
    const script = `import { dmrg, Mpo, Mps, sites } from "unitensor/mps";
    const chain = sites("spin-1/2", 4);
    const h = Mpo.fromTerms(chain, ${JSON.stringify(heisenberg(4))});
    console.log((await dmrg(h, Mps.product(chain, ${JSON.stringify(neel(4))}))).energy);`;
    const command = 'ulimit -v 16777216 && exec "$0" --input-type=module -e "$1"';
    const [refused, run] = ["", "--disable-wasm-trap-handler"].map((NODE_OPTIONS) =>
      spawnSync("sh", ["-c", command, process.execPath, script], {
        encoding: "utf8",
        env: { ...process.env, NODE_OPTIONS, UNITENSOR_THREADS: "1", UNITENSOR_BLAS: "off" },
      }),
    );
    expect(refused.stderr).toContain("run Node with --disable-wasm-trap-handler");
    expect(Number.parseFloat(run.stdout), run.stderr).toBeCloseTo(-0.75 - Math.sqrt(3) / 2, 10);
  },
);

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
