import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { random } from "unitensor/core";
import { expect, test } from "vitest";
import { randomCircuit } from "../../examples/networks/random-circuit.mjs";

/** Runs a program of examples, and gives the number on each of its lines by name. */
function run(name, ...args) {
  const path = fileURLToPath(new URL(`../../examples/${name}.mjs`, import.meta.url));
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
  const { energy, gap } = run("physics/exact-diagonalization", 10);
  expect(energy).toBeCloseTo(-2 / Math.sin(Math.PI / 20), 11);
  expect(gap).toBeCloseTo(2 * Math.tan(Math.PI / 40), 11);
});

test("iTEBD gives the Bethe ansatz energy", () => {
  expect(Math.abs(run("physics/itebd", 24)["energy per site"] - (0.25 - Math.LN2))).toBeLessThan(
    1e-4,
  );
});

test("HOTRG gives Onsager's ln Z at the critical point", () => {
  const beta = Math.log(1 + Math.SQRT2) / 2;
  expect(Math.abs(run("physics/hotrg", beta, 10)["ln Z per site"] - onsager(beta))).toBeLessThan(
    1e-5,
  );
});

test("the gradient of HOTRG gives Onsager's energy", () => {
  const energy = (onsager(0.4 - 1e-5) - onsager(0.4 + 1e-5)) / 2e-5;
  expect(Math.abs(run("physics/hotrg", 0.4, 10)["energy per site"] - energy)).toBeLessThan(1e-4);
});

test("one-site DMRG reaches the exact energy of twelve spins", () => {
  const { energy, variance } = run("physics/one-site-dmrg", 12, 64);
  expect(energy).toBeCloseTo(-5.1420906328405, 10);
  expect(variance).toBeLessThan(1e-9);
});

test("gradient descent reaches the ground state of four spins", () => {
  const { energy, gradient } = run("physics/variational", 4);
  expect(energy).toBeCloseTo(-(3 + 2 * Math.sqrt(3)) / 4, 9);
  expect(gradient).toBeLessThan(1e-4);
});

test("the sliced amplitude of a circuit is that of its state vector", () => {
  let state = Array.from({ length: 2 ** 16 }, (_, i) => ({ re: Number(i === 0), im: 0 }));
  for (const { qubits, matrix } of randomCircuit(4, 12)) {
    const [[high, low], rows, before] = [
      qubits.map((qubit) => 1 << qubit),
      matrix.toArray(),
      state,
    ];
    state = before.map((_, i) => {
      const sum = { re: 0, im: 0 };
      for (const [k, a] of rows[(i & high ? 2 : 0) + (i & low ? 1 : 0)].entries()) {
        const b = before[(i & ~high & ~low) | (k & 2 ? high : 0) | (k & 1 ? low : 0)];
        sum.re += a.re * b.re - a.im * b.im;
        sum.im += a.re * b.im + a.im * b.re;
      }
      return sum;
    });
  }
  const { slices, re, im } = run("networks/circuit", 4, 12, 0.25);
  expect(slices).toBeGreaterThan(1);
  expect(Math.hypot(re - state[0].re, im - state[0].im)).toBeLessThan(1e-15);
});

test("corner transfer matrices give Yang's magnetisation", () => {
  expect(run("networks/ctm", 0.5, 16).magnetisation).toBeCloseTo(
    (1 - Math.sinh(1) ** -4) ** (1 / 8),
    9,
  );
});

test("the tropical contraction finds the lowest energy of all states", () => {
  const bonds = Array.from({ length: 16 }, (_, i) => [
    ...(i % 4 < 3 ? [[i, i + 1]] : []),
    ...(i < 12 ? [[i, i + 4]] : []),
  ]).flat();
  const couplings = random.normal([bonds.length], { seed: 1 }).toArray();
  let lowest = Infinity;
  for (let spins = 0; spins < 2 ** 16; spins++)
    lowest = Math.min(
      lowest,
      bonds.reduce(
        (sum, [i, j], k) => sum + couplings[k] * (((spins >> i) ^ (spins >> j)) & 1 ? -1 : 1),
        0,
      ),
    );
  expect(run("networks/spin-glass", 4).energy).toBeCloseTo(lowest, 12);
});
