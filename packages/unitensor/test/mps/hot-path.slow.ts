import { planInfo } from "unitensor";
import { dmrg, Mpo, Mps, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { testDevice } from "#support/test-device.ts";
import { fourFermionTerms, hubbard, nonZerosOf } from "./fermion-models.ts";
import { neel } from "./models.ts";

test("a converged sweep of the Hubbard job makes no plan", async () => {
  const misses = [];
  const { energy, converged } = await dmrg(...hubbard(32), {
    truncate: { maxDim: 400 },
    extrapolate: false,
    onSweep: () => misses.push(planInfo().misses),
  });
  expect([converged, energy < -22.6587015, misses.at(-1)]).toEqual([true, true, misses.at(-2)]);
});

test("four-fermion terms on 14 electron sites are stored without zeros, and swept", async () => {
  const chain = sites("electron", 14, { conserve: ["N", "Sz"] });
  const h = Mpo.fromTerms(chain, fourFermionTerms(14));
  const { device, live } = testDevice();
  using _moved = h.to(device);
  expect([...live].reduce((sum, { length }) => sum + length, 0)).toBe(nonZerosOf(h));
  const start = Mps.product(chain, neel(14));
  const { energy, state } = await dmrg(h, start, { truncate: { maxDim: 16 }, maxSweeps: 1 });
  expect(energy).toBeLessThan(start.expect(h).re - 1);
  expect(energy).toBeCloseTo(state.apply(h).overlap(state).re, 8);
});
