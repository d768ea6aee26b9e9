import { withDefaults } from "unitensor/core";
import { decode, encode } from "unitensor/io";
import { InfiniteMpo, InfiniteMps, idmrg, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { exchange, withConjugate } from "./models.ts";

const onBoth = (termsAt) => [0, 1].flatMap(termsAt);
const ising = (g) =>
  onBoth((i) => [
    [-4, "Sx", i, "Sx", i + 1],
    [-2 * g, "Sz", i],
  ]);
const pairs = onBoth((i) => [
  [4, "Sz", i, "Sz", i + 2],
  [-0.6, "Sx", i],
]);
const hops = onBoth((i) => [
  ...withConjugate([{ re: -1, im: 0.3 * i }, "Cdag", i, "C", i + 1]),
  [i, "N", i],
]);

async function checkpointsOf(h, start, options) {
  const checkpoints = [];
  const whole = await idmrg(h, start, { ...options, onCheckpoint: (own) => checkpoints.push(own) });
  return { whole, checkpoints };
}

test.each([
  [
    "a critical chain, which has local minima",
    "spin-1/2",
    [],
    ising(1),
    ["up", "up"],
    { truncate: { maxDim: 8 } },
  ],
  [
    "VUMPS from the start",
    "spin-1/2",
    ["parity"],
    ising(1.2),
    ["up", "up"],
    { truncate: { maxDim: 24, minSingularValue: 1e-9 }, method: "vumps" },
  ],
  ["complex hops", "fermion", ["N"], hops, ["1", "0"], { truncate: { maxDim: 12 } }],
  [
    "SU(2)",
    "spin-1",
    ["S"],
    onBoth((i) => exchange(i, i + 1)),
    { S: 0 },
    { truncate: { maxDim: 24 } },
  ],
  [
    "a longer cell from the search",
    "spin-1/2",
    [],
    pairs,
    ["up", "up"],
    { truncate: { maxDim: 6 } },
  ],
  [
    "a longer cell from the start",
    "spin-1/2",
    [],
    pairs,
    ["up", "up"],
    { truncate: { maxDim: 6 }, search: false },
  ],
])(
  "every stored checkpoint leads on to the rounds of the unbroken run, for %s",
  async (_, site, conserve, terms, states, options) => {
    const cell = sites(site, 2, { conserve });
    const h = InfiniteMpo.fromTerms(cell, terms);
    const start = Array.isArray(states)
      ? InfiniteMps.product(cell, states)
      : InfiniteMps.inSector(cell, states);
    const { whole, checkpoints } = await checkpointsOf(h, start, options);
    for (const { state, sweeps } of checkpoints) {
      const after = JSON.parse(JSON.stringify(sweeps));
      const resumed = await idmrg(h, decode(encode(state)), { ...options, after });
      expect([
        resumed.sweeps.map(({ energy }) => energy),
        resumed.state.bondDims,
        resumed.state.entropy(0),
      ]).toEqual([
        whole.sweeps.map(({ energy }) => expect.closeTo(energy, 13)),
        whole.state.bondDims,
        expect.closeTo(whole.state.entropy(0), 12),
      ]);
    }
  },
);

test("the chain of a checkpoint comes from a device, and goes back there", async () => {
  const [{ device }, cell] = [testDevice(), sites("spin-1/2", 2)];
  const [h, start] = withDefaults({ device }, () => [
    InfiniteMpo.fromTerms(cell, ising(1.1)),
    InfiniteMps.product(cell, ["up", "up"]),
  ]);
  const options = { truncate: { maxDim: 4 }, search: false, maxSweeps: 3 };
  const { whole, checkpoints } = await checkpointsOf(h, start, options);
  const resumed = await idmrg(h, checkpoints[0].state, {
    ...options,
    after: checkpoints[0].sweeps,
  });
  expect(resumed.energy).toBeCloseTo(whole.energy, 13);
});

test("a file whose chain is damaged is refused, and a result has none", async () => {
  const cell = sites("spin-1/2", 2);
  const { whole, checkpoints } = await checkpointsOf(
    InfiniteMpo.fromTerms(cell, ising(2)),
    InfiniteMps.product(cell, ["up", "up"]),
    { truncate: { maxDim: 4 } },
  );
  const headerOf = (bytes) => {
    const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    return {
      first: 8 + length,
      arrays: JSON.parse(new TextDecoder().decode(bytes.subarray(8, 8 + length))),
    };
  };
  const bytes = encode(checkpoints[0].state);
  const { first, arrays } = headerOf(bytes);
  bytes[first + arrays.snapshot.data_offsets[0]] ^= 1;
  expect([codeOf(() => decode(bytes)), headerOf(encode(whole.state)).arrays.snapshot]).toEqual([
    "CORRUPT_FILE",
    undefined,
  ]);
});
