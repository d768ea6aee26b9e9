// Every model of the gallery, and the physics that some are there to show.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { unitensor } from "./command.ts";

const gallery = new URL("../../gallery/", import.meta.url);
const results = new Map();

function run(file) {
  if (!results.has(file)) {
    const out = scratchFolder()("out");
    const { stdout } = unitensor([
      "run",
      fileURLToPath(new URL(file, gallery)),
      "--json",
      "--out",
      out,
    ]);
    results.set(file, { ...JSON.parse(stdout), files: readdirSync(out) });
  }
  return results.get(file);
}

test.each(readdirSync(gallery))("%s converges, and gives a report", (file) => {
  expect(run(file)).toMatchObject({
    converged: true,
    files: expect.arrayContaining(["report.html"]),
  });
});

function solved(name) {
  const result = run(`${name}.yaml`);
  expect(result.warnings).toEqual([]);
  return result;
}
const sum = (values) => values.reduce((a, b) => a + b);

test("the Haldane chain has the string order of White and Huse, Phys. Rev. B 48, 3844 (1993)", () => {
  const [plain, string] = solved("string-order").correlations;
  expect(string.re[14][33]).toBeCloseTo(-0.374325, 2.7);
  expect(Math.abs(plain.re[14][33])).toBeLessThan(0.02);
});

test("the singlets on the rungs of a doped ladder are in phase", () => {
  const { re, pairs } = solved("pairing").pairCorrelations.singlet;
  expect([pairs.length, pairs[3], re[4].slice(2, 14).every((value) => value > 1e-4)]).toEqual([
    16,
    [6, 7],
    true,
  ]);
});

test("the specific heat peaks near that of the infinite chain, 0.3497 at T = 0.481", () => {
  const peak = solved("specific-heat").thermal.reduce((a, b) =>
    b.specificHeat > a.specificHeat ? b : a,
  );
  expect([peak.beta, peak.specificHeat / 32]).toEqual([2, expect.closeTo(0.3497, 2)]);
});

test("a ramp leaves about the kinks of Dziarmaga, Phys. Rev. Lett. 95, 245701 (2005)", () => {
  const { frames } = solved("ramp").quench;
  expect(frames.at(-1).observables.kinks.re).toBeCloseTo(1 / (2 * Math.PI * Math.sqrt(2 * 4)), 1.5);
});

test("S(q, ω) of the Heisenberg chain lies in the two-spinon continuum, and meets its sum rules", () => {
  const { dynamics, energy } = solved("spinons");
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

test("the critical Ising chain has the central charge 1/2, within 1%", () => {
  expect(Math.abs(solved("central-charge").centralCharge / 0.5 - 1)).toBeLessThan(0.01);
});

test("the Haldane gap is that of White and Huse", () => {
  expect(solved("haldane-gap").excitations.at(-1).energies).toEqual([expect.closeTo(0.41048, 5)]);
});

test("a flux quantum pumps one particle through a Chern insulator", () => {
  const charges = solved("chern-pump").points.map(({ meanCharges }) => meanCharges.N);
  expect(charges.map((charge) => charge - charges[0])).toEqual(
    [0, -0.23, -0.5, -0.77, -1].map((value) => expect.closeTo(value, 2)),
  );
});
