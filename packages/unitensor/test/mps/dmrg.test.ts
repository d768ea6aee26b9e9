import { clearPlans } from "unitensor";
import { linalg, withDefaults } from "unitensor/core";
import { dmrg, Mpo, Mps, sites } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { testDevice } from "#support/test-device.ts";
import { exchange, heisenberg, matrixOfTerms, neel, range } from "./models.ts";

function model(length, terms, conserve = ["Sz"]) {
  const chain = sites("spin-1/2", length, { conserve });
  return [Mpo.fromTerms(chain, terms), Mps.product(chain, neel(length))];
}

/** The eigenvalues of the whole matrix, in the Néel state's sector if Sz is conserved. */
function exactEnergies(chain, terms) {
  const whole = matrixOfTerms(chain, terms);
  const downs = (state) => state.toString(2).replaceAll("0", "").length;
  const states = [...Array(whole.rows).keys()].filter(
    (state) => chain.conserve.length === 0 || downs(state) === Math.floor(chain.length / 2),
  );
  return linalg
    .eigh(
      Matrix.of(states.length, states.length, (i, j) => whole.at(states[i], states[j])).toTensor(
        "complex128",
      ),
    )
    .values.toArray();
}

/** A ring with a flux through it, and uneven fields. */
const twisted = (length) => [
  ...heisenberg(length),
  [{ re: 0.3, im: 0.4 }, "S+", length - 1, "S-", 0],
  [{ re: 0.3, im: -0.4 }, "S-", length - 1, "S+", 0],
  ...Array.from({ length }, (_, i) => [0.3 * Math.sin(i + 1), "Sz", i]),
];

describe.each([[[]], [["Sz"]]])("conserving %j", (conserve) => {
  test.each([2, 3, 4, 7])(
    "a complex model on %i sites has its exact lowest energies",
    async (length) => {
      const [h, start] = model(length, twisted(length), conserve);
      const found = [];
      for (const exact of exactEnergies(h.chain, twisted(length)).slice(0, 3)) {
        const { energy, state, converged } = await dmrg(h, start, { orthogonalTo: found });
        expect([energy, state.expect(h).re, converged]).toEqual([
          expect.closeTo(exact, 10),
          expect.closeTo(exact, 10),
          true,
        ]);
        found.push(state);
      }
    },
  );

  test("the mixer finds terms that no pair of neighbours sees", async () => {
    const terms = [0, 1, 2].flatMap((i) => exchange(i, 7 - i));
    expect((await dmrg(...model(8, terms, conserve))).energy).toBeCloseTo(-2.25, 10);
    expect(await dmrg(...model(8, terms, conserve), { mixer: false })).toMatchObject({
      energy: expect.closeTo(-0.75, 10),
      converged: false,
      stop: "stuck",
    });
  });

  test.each([1, 2, 5])("at maxDim %i, the energy is that of the state returned", async (maxDim) => {
    const [h, start] = model(9, twisted(9), conserve);
    for (const maxSweeps of [1, 4]) {
      const { energy, state } = await dmrg(h, start, { truncate: { maxDim }, maxSweeps });
      expect(Math.max(...state.bondDims)).toBe(maxDim);
      expect(energy).toBeCloseTo(state.expect(h).re, 12);
    }
  });

  test("a device that refuses synchronous reads gives the same energy, and keeps nothing else", async () => {
    const { device, live, prepared } = testDevice();
    const options = { truncate: { maxDim: [4, 12] }, maxSweeps: 4 };
    const local = await dmrg(...model(8, twisted(8), conserve), options);
    const [h, start] = withDefaults({ device }, () => model(8, twisted(8), conserve));
    expect([start.device, live.size]).toEqual([device, 16]);

    const { energy, state } = await dmrg(h, start, options);
    expect([energy, state.device, live.size]).toEqual([
      expect.closeTo(local.energy, 11),
      device,
      24,
    ]);
    expect((await state.read()).entropy(4)).toBeCloseTo(local.state.entropy(4), 8);

    const general = Mpo.fromTensors(
      h.chain,
      Array.from({ length: 8 }, (_, i) => h.tensor(i)),
    );
    const held = live.size;
    (await dmrg(general, start, { ...options, orthogonalTo: [state] })).state.dispose();
    const controller = new AbortController();
    const onProgress = ({ step }) => step === 3 && controller.abort();
    expect(
      await rejectionOf(
        dmrg(h, start, { signal: controller.signal, onProgress, orthogonalTo: [state] }),
      ),
    ).toBe("ABORTED");
    expect(live.size).toBe(held);
    clearPlans();
    expect(prepared.size).toBe(0);
  });
});

test("with a fixed Krylov dimension, a sweep does what the NumPy baseline's does", async () => {
  const options = {
    truncate: { maxDim: 16 },
    maxSweeps: 1,
    eigensolver: { krylovDim: 4, restarts: 0 },
    mixer: false,
  };
  expect((await dmrg(...model(100, heisenberg(100)), options)).energy).toBeCloseTo(
    -43.85589613613,
    9,
  );
  expect((await dmrg(...model(50, heisenberg(50), []), options)).energy).toBeCloseTo(
    -21.82404224007,
    9,
  );
});

test("an MPO from tensors, of which nothing is known, takes the same steps as one from terms", async () => {
  const options = {
    truncate: { maxDim: 6 },
    maxSweeps: 2,
    eigensolver: { krylovDim: 3 },
    mixer: false,
  };
  for (const terms of [
    heisenberg(10),
    twisted(10),
    [...twisted(10), ...exchange(3, 5), ...exchange(4, 8)],
  ]) {
    const [h, start] = model(10, terms);
    const general = Mpo.fromTensors(
      h.chain,
      Array.from({ length: 10 }, (_, i) => h.tensor(i)),
    );
    expect((await dmrg(h, start, options)).energy).toBeCloseTo(
      (await dmrg(general, start, options)).energy,
      10,
    );
  }
});

test("follows its schedule, reports each sweep, and is honest about convergence", async () => {
  const seen = [];
  const { sweeps, converged } = await dmrg(...model(12, heisenberg(12)), {
    truncate: { maxDim: [2, 4, 8] },
    maxSweeps: 4,
    tolerance: 0,
    onSweep: (record) => seen.push(record),
  });
  expect([sweeps.map(({ maxDim }) => maxDim), converged, seen]).toEqual([
    [2, 4, 8, 8],
    false,
    sweeps,
  ]);
  expect(
    (await dmrg(...model(2, heisenberg(2)), { maxSweeps: 9, tolerance: 0 })).sweeps,
  ).toHaveLength(9);
});

test("leaves a start that is an eigenstate, where nothing is conserved", async () => {
  const [h] = model(6, heisenberg(6), []);
  const { energy } = await dmrg(h, Mps.product(h.chain, Array(6).fill("up")));
  expect(energy).toBeCloseTo(exactEnergies(h.chain, heisenberg(6))[0], 10);
});

test("an excited state can start from the state that it must avoid", async () => {
  const [h, start] = model(6, heisenberg(6));
  const { state } = await dmrg(h, start);
  expect((await dmrg(h, state, { orthogonalTo: [state] })).energy).toBeCloseTo(
    exactEnergies(h.chain, heisenberg(6))[1],
    9,
  );
});

test("does not converge where no orthogonal state exists", async () => {
  const [h] = model(3, heisenberg(3));
  const only = Mps.product(h.chain, ["up", "up", "up"]);
  expect((await dmrg(h, only, { orthogonalTo: [only], maxSweeps: 8 })).converged).toBe(false);
});

test("an excited state may differ from the ground state on one far and uncoupled site", async () => {
  for (const lone of [0, 7]) {
    const others = range(8).filter((i) => i !== lone);
    const terms = [
      ...others.slice(1).flatMap((j, k) => exchange(others[k], j)),
      [0.7, "Sz", others[2]],
      [0.05, "Sx", lone],
    ];
    const [h, start] = model(8, terms, []);
    const { state } = await dmrg(h, start);
    expect((await dmrg(h, start, { orthogonalTo: [state] })).energy).toBeCloseTo(
      exactEnergies(h.chain, terms)[1],
      9,
    );
  }
});

test("one maxDim is reached by doubling, and the extrapolation beats the energy", async () => {
  const ring = [...heisenberg(16), ...exchange(15, 0)];
  const [h, start] = model(16, ring);
  const exact = (await dmrg(h, start, { extrapolate: false })).energy;
  const { sweeps, energy, extrapolation, variance, discardedWeight, state } = await dmrg(h, start, {
    truncate: { maxDim: 40 },
    variance: true,
  });
  expect(sweeps.slice(0, 3).map(({ maxDim }) => maxDim)).toEqual([16, 32, 40]);
  expect(Math.abs(extrapolation.energy - exact)).toBeLessThan(
    Math.min(2 * extrapolation.error, (energy - exact) / 2),
  );
  expect(discardedWeight).toBeGreaterThan(1e-9);
  const image = state.apply(h);
  expect(variance).toBeCloseTo(image.overlap(image).re - energy ** 2, 11);
});

test("small units change nothing", async () => {
  const tiny = heisenberg(10).map(([weight, ...rest]) => [1e-14 * weight, ...rest]);
  const [{ energy }, expected] = [
    await dmrg(...model(10, tiny)),
    await dmrg(...model(10, heisenberg(10))),
  ];
  expect(energy * 1e14).toBeCloseTo(expected.energy, 9);
});

test.each([1, 3])(
  "a run that a signal stops in sweep %i goes on from its checkpoint",
  async (due) => {
    const [h, start] = model(14, twisted(14));
    const options = { truncate: { maxDim: 32 } };
    const controller = new AbortController();
    const checkpoints = [];
    const stopped = dmrg(h, start, {
      ...options,
      signal: controller.signal,
      onCheckpoint: (checkpoint) => checkpoints.push(checkpoint),
      onProgress: ({ sweep, step }) => sweep === due && step === 5 && controller.abort(),
    });
    expect(await rejectionOf(stopped)).toBe("ABORTED");
    expect(checkpoints.map(({ sweeps }) => sweeps.length)).toEqual(due === 1 ? [0] : [1, 2]);
    const { state, sweeps: after } = checkpoints.at(-1);
    const seen = [];
    const resumed = await dmrg(h, state, {
      ...options,
      after,
      onSweep: ({ sweep }) => seen.push(sweep),
    });
    expect([seen[0], resumed.converged]).toEqual([due, true]);
    expect(after).toMatchObject(resumed.sweeps.slice(0, due - 1));
    expect(resumed.energy).toBeCloseTo((await dmrg(h, start, options)).energy, 11);
  },
);

test.each([{ maxDiscardedWeight: 1e-5 }, { maxDim: 6 }])(
  "with %j, a run goes on from each checkpoint as if unbroken",
  async (truncate) => {
    const [h, start] = model(16, heisenberg(16));
    const checkpoints = [];
    const whole = await dmrg(h, start, { truncate, onCheckpoint: (one) => checkpoints.push(one) });
    const course = ({ sweeps }) => sweeps.map(({ maxDim, mixing }) => [maxDim, mixing]);
    for (const { state, sweeps } of checkpoints) {
      const resumed = await dmrg(h, state, { truncate, after: JSON.parse(JSON.stringify(sweeps)) });
      expect([course(resumed), resumed.energy, resumed.extrapolation.energy]).toEqual([
        course(whole),
        expect.closeTo(whole.energy, 11),
        expect.closeTo(whole.extrapolation.energy, 9),
      ]);
    }
  },
);

test("a settled checkpoint is swept again for larger bonds, or another Hamiltonian", async () => {
  const [h, start] = model(10, heisenberg(10));
  const truncate = { maxDim: 8 };
  const checkpoints = [];
  await dmrg(h, start, { truncate, onCheckpoint: (one) => checkpoints.push(one) });
  const { state, sweeps: after } = checkpoints.at(-1);
  const larger = await dmrg(h, state, { after });
  expect(larger.energy).toBeCloseTo(exactEnergies(state.chain, heisenberg(10))[0], 9);
  const other = Mpo.fromTerms(state.chain, [...heisenberg(10), [0.5, "Sz", 0]]);
  const { energy } = await dmrg(other, state, { truncate, after });
  expect(energy).toBeLessThan(state.expect(other).re - 0.01);
});

test("works in float32", async () => {
  const { energy, state, converged } = await dmrg(
    ...withDefaults({ dtype: "float32" }, () => model(8, heisenberg(8))),
  );
  expect([energy, state.dtype, converged]).toEqual([
    expect.closeTo(exactEnergies(state.chain, heisenberg(8))[0], 4),
    "float32",
    true,
  ]);
});

test("lets a timer run, and stop it", async () => {
  expect(
    await rejectionOf(
      dmrg(...model(20, heisenberg(20)), {
        tolerance: 0,
        maxSweeps: 1e6,
        signal: AbortSignal.timeout(10),
      }),
    ),
  ).toBe("ABORTED");
});

test("tells a Hermitian sum from one that is not, by its terms or by its tensors", async () => {
  const disguised = [
    [1, "S+", 0],
    [1, "Sx", 0],
    [{ re: 0, im: -1 }, "Sy", 0],
  ];
  expect((await dmrg(...model(2, disguised, []))).energy).toBeCloseTo(-1, 12);
  for (const terms of [
    heisenberg(6).slice(0, -1),
    [...heisenberg(6), [{ re: 0, im: 1e-8 }, "Sz", 2]],
    [...heisenberg(6), [1e5, "Id", 0], [0.3, "S+", 3, "S-", 4]],
    [[1e-170, "S+", 3, "S-", 4]],
  ]) {
    const [h, start] = model(6, terms);
    const general = Mpo.fromTensors(
      h.chain,
      Array.from({ length: 6 }, (_, i) => h.tensor(i)),
    );
    expect([await rejectionOf(dmrg(h, start)), await rejectionOf(dmrg(general, start))]).toEqual([
      "NOT_HERMITIAN",
      "NOT_HERMITIAN",
    ]);
  }
});

test("refuses bad arguments before it starts", async () => {
  const [h, start] = model(4, heisenberg(4));
  const codeFor = (options, state = start) => rejectionOf(dmrg(h, state, options));
  expect(await codeFor({ sweeps: 3 })).toBe("UNKNOWN_OPTION");
  expect(await codeFor({ truncate: { maxDim: [] } })).toBe("INVALID_ARGUMENT");
  expect(await codeFor({ truncate: { maxDim: [8, -1] } })).toBe("INVALID_ARGUMENT");
  expect(await codeFor({ truncate: { minDim: 0 } })).toBe("INVALID_ARGUMENT");
  expect(await codeFor({ orthogonalTo: [h] })).toBe("INVALID_ARGUMENT");
  expect(await codeFor({}, model(6, heisenberg(6))[1])).toBe("CHAIN_MISMATCH");
  expect(await codeFor({}, start.to(testDevice().device))).toBe("DEVICE_MISMATCH");
});
