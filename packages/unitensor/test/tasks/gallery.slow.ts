// The physics that the gallery's models are there to show.
import { readFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";
import { expect, test } from "vitest";

async function solved(name) {
  const result = await solve(
    readModel(readFileSync(new URL(`../../gallery/${name}.yaml`, import.meta.url), "utf8")),
  );
  expect([result.converged, result.warnings]).toEqual([true, []]);
  return result;
}
const sum = (values) => values.reduce((a, b) => a + b);

test("the Haldane chain has the string order of White and Huse, Phys. Rev. B 48, 3844 (1993)", async () => {
  const [plain, string] = (await solved("string-order")).correlations;
  expect(string.re[14][33]).toBeCloseTo(-0.374325, 2.7);
  expect(Math.abs(plain.re[14][33])).toBeLessThan(0.02);
});

test("the singlets on the rungs of a doped ladder are in phase", async () => {
  const { re, pairs } = (await solved("pairing")).pairCorrelations.singlet;
  expect([pairs.length, pairs[3], re[4].slice(2, 14).every((value) => value > 1e-4)]).toEqual([
    16,
    [6, 7],
    true,
  ]);
});

test("the specific heat peaks near that of the infinite chain, 0.3497 at T = 0.481", async () => {
  const peak = (await solved("specific-heat")).thermal.reduce((a, b) =>
    b.specificHeat > a.specificHeat ? b : a,
  );
  expect([peak.beta, peak.specificHeat / 32]).toEqual([2, expect.closeTo(0.3497, 2)]);
});

test("a ramp leaves about the kinks of Dziarmaga, Phys. Rev. Lett. 95, 245701 (2005)", async () => {
  const { frames } = (await solved("ramp")).quench;
  expect(frames.at(-1).observables.kinks.re).toBeCloseTo(1 / (2 * Math.PI * Math.sqrt(2 * 4)), 1.5);
});

test("S(q, ω) of the Heisenberg chain lies in the two-spinon continuum, and meets its sum rules", async () => {
  const { dynamics, energy } = await solved("spinons");
  const { momenta, frequencies, values, window } = dynamics.spectralFunction;
  const spacing = frequencies[1] - frequencies[0];
  const integral = (weight) =>
    (spacing / momenta.length) *
    sum(
      momenta.flatMap(([q], k) => frequencies.map((omega, n) => values[k][n] * weight(q, omega))),
    );
  const margin = 2 / window.width;
  const isInside = (q, omega) =>
    omega > (Math.PI / 2) * Math.abs(Math.sin(q)) - margin &&
    omega < Math.PI * Math.sin(q / 2) + margin;
  expect(integral((q, omega) => Number(isInside(q, omega))) / 0.75).toBeGreaterThan(0.97);
  expect(Math.abs(integral((_, omega) => Number(omega > -margin)) / 0.75 - 1)).toBeLessThan(0.02);
  // The first moment is −2 times the energy of a bond.
  expect(
    Math.abs(integral((_, omega) => omega * (Math.abs(omega) < 6)) / ((-2 * energy) / 47) - 1),
  ).toBeLessThan(0.02);
});
