// Holds the manual's list of the ops that DMRG needs to the truth.
import { readFileSync } from "node:fs";
import { withDefaults } from "unitensor/core";
import { dmrg, Mpo, Mps, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { testDevice } from "#support/test-device.ts";
import { heisenberg, neel } from "./models.ts";

const page = readFileSync(new URL("../../../../docs/add-a-back-end.md", import.meta.url), "utf8");
const listed = Array.from(
  /^`dmrg` needs these ops[^:]*: (.*)$/m.exec(page)[1].matchAll(/`"(\w+)"`/g),
  ([, op]) => op,
);
const FIELD = [0.3, "Sy", 2];

/** Solves a real, symmetric model, and a complex one with an excited state. */
async function energiesWith(ops) {
  const { device } = testDevice({ ops });
  const energies = [];
  for (const [conserve, terms] of [
    [["Sz"], heisenberg(6)],
    [[], [...heisenberg(6), FIELD]],
  ]) {
    const chain = sites("spin-1/2", 6, { conserve });
    const [h, start] = withDefaults({ device }, () => [
      Mpo.fromTerms(chain, terms),
      Mps.product(chain, neel(6)),
    ]);
    const ground = await dmrg(h, start, { truncate: { maxDim: 8 }, variance: true });
    const excited = await dmrg(h, start, { truncate: { maxDim: 6 }, orthogonalTo: [ground.state] });
    energies.push(ground.energy, excited.energy);
  }
  return energies;
}

test("DMRG runs on a device that has only the listed ops, and cannot be read at once", async () => {
  const energies = await energiesWith(listed);
  expect(energies[0]).toBeCloseTo(-2.493577133888, 10);
  expect(energies).toEqual(
    (await energiesWith(undefined)).map((energy) => expect.closeTo(energy, 10)),
  );
});

test.each(listed)("and it needs %s", async (op) => {
  await expect(energiesWith(listed.filter((other) => other !== op))).rejects.toMatchObject({
    code: "SYNC_READ_UNAVAILABLE",
  });
});
