import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

/** Runs a program of examples/physics, and gives the number on each of its lines by name. */
function run(name, ...args) {
  const path = fileURLToPath(new URL(`../../examples/physics/${name}.mjs`, import.meta.url));
  const printed = execFileSync(process.execPath, [path, ...args.map(String)], { encoding: "utf8" });
  return Object.fromEntries(
    printed
      .trim()
      .split("\n")
      .map((line) => line.split(": "))
      .map(([key, value]) => [key, Number.parseFloat(value)]),
  );
}

/** Onsager's ln Z per site, as an integral over one angle. */
function onsager(beta) {
  const [points, k] = [20000, (2 * Math.sinh(2 * beta)) / Math.cosh(2 * beta) ** 2];
  let sum = 0;
  for (let i = 0.5; i < points; i++)
    sum += Math.log((1 + Math.sqrt(1 - (k * Math.sin((Math.PI * i) / points)) ** 2)) / 2);
  return Math.log(2 * Math.cosh(2 * beta)) + sum / (2 * points);
}

test("exact diagonalisation gives the levels of the critical Ising ring", () => {
  const { energy, gap } = run("exact-diagonalization", 10);
  expect(energy).toBeCloseTo(-2 / Math.sin(Math.PI / 20), 11);
  expect(gap).toBeCloseTo(2 * Math.tan(Math.PI / 40), 11);
});

test("iTEBD gives the Bethe ansatz energy", () => {
  expect(Math.abs(run("itebd", 24)["energy per site"] - (0.25 - Math.LN2))).toBeLessThan(1e-4);
});

test("HOTRG gives Onsager's ln Z at the critical point", () => {
  const beta = Math.log(1 + Math.SQRT2) / 2;
  expect(Math.abs(run("hotrg", beta, 10)["ln Z per site"] - onsager(beta))).toBeLessThan(1e-5);
});

test("the gradient of HOTRG gives Onsager's energy", () => {
  const energy = (onsager(0.4 - 1e-5) - onsager(0.4 + 1e-5)) / 2e-5;
  expect(Math.abs(run("hotrg", 0.4, 10)["energy per site"] - energy)).toBeLessThan(1e-4);
});

test("gradient descent reaches the ground state of four spins", () => {
  const { energy, gradient } = run("variational", 4);
  expect(energy).toBeCloseTo(-(3 + 2 * Math.sqrt(3)) / 4, 9);
  expect(gradient).toBeLessThan(1e-4);
});
