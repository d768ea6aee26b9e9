// The exact cases of temperature and dynamics, each solved from a model file.
import { readFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";
import { expect } from "vitest";

const casesOf = (name) =>
  JSON.parse(readFileSync(new URL(`../data/${name}.json`, import.meta.url), "utf8")).cases;
export const thermalCases = casesOf("thermal");
export const dynamicsCases = casesOf("dynamics");

export const solved = (model, options) => solve(readModel(JSON.stringify(model)), options);

function checker(tolerance) {
  return (name, { re, im = 0 }, value) => {
    const [a, b = 0] = [value].flat();
    expect(Math.hypot(re - a, im - b), name).toBeLessThan(tolerance[name] ?? tolerance);
  };
}

export async function checkThermal(known) {
  const {
    site,
    length,
    terms,
    conserve,
    sector,
    charge,
    expect: { points },
    tolerance,
  } = known;
  const pairs = [[charge, charge], ...points[0].correlations.map(({ ops }) => ops)];
  const result = await solved({
    ...{ site, length, terms, conserve, sector },
    thermal: { betas: points.map(({ beta }) => beta) },
    measure: {
      correlations: pairs,
      observables: { total: [{ on: "sites", coefficient: 1, ops: charge }] },
    },
  });
  expect([result.warnings, result.sweeps, result.energy]).toEqual([
    [],
    [],
    result.thermal.at(-1).energy,
  ]);
  const check = checker(tolerance);
  for (const [k, point] of points.entries()) {
    const { beta, logZ, correlations, observables, ...found } = result.thermal[k];
    const square = correlations[0].re.flat().reduce((sum, value) => sum + value);
    const values = {
      ...{
        logZ,
        energy: found.energy,
        specificHeat: found.specificHeat,
        entropy: found.thermalEntropy,
      },
      ...{ freeEnergy: -logZ / beta, total: observables.total.re },
      susceptibility: beta * (square - observables.total.re ** 2),
    };
    for (const [name, re] of Object.entries(values)) check(name, { re }, point[name]);
    for (const [
      n,
      {
        sites: [i, j],
        value,
      },
    ] of point.correlations.entries())
      check(
        "correlation",
        { re: correlations[n + 1].re[i][j], im: correlations[n + 1].im[i][j] },
        value,
      );
  }
}

const checks = {
  async driven(
    { site, length, terms, drives, conserve, state, observables, expect: { frames } },
    check,
    method,
  ) {
    const at = (time) => [
      ...terms,
      ...drives.flatMap(({ coefficient, terms: own }) =>
        own.map(([weight, ...rest]) => [
          `${weight} * (${coefficient.replace(/\bt\b/g, time)})`,
          ...rest,
        ]),
      ),
    ];
    const { quench, warnings } = await solved({
      ...{ site, length, conserve, state, terms: at("0") },
      quench: { terms: at("time"), time: frames.at(-1).time, step: 0.01, every: 50, method },
      measure: { observables: Object.fromEntries(observables.map((term, k) => [`o${k}`, [term]])) },
    });
    expect(warnings).toEqual([]);
    for (const { time, energy, values } of frames) {
      const frame = quench.frames.find((own) => own.time === time);
      check("energy", { re: frame.energy }, energy);
      for (const [k, value] of values.entries()) check("values", frame.observables[`o${k}`], value);
    }
  },
  async "two-time"(
    { site, length, terms, conserve, state, beta, correlators, expect: { frames } },
    check,
  ) {
    for (const [k, [a, i, b, j]] of correlators.entries()) {
      const { dynamics, warnings } = await solved({
        ...{ site, length, terms, conserve, state },
        dynamics: { ops: [a, b], site: j, beta, time: frames.at(-1).time, step: 0.1 },
      });
      expect(warnings).toEqual([]);
      for (const { time, values } of frames) {
        const frame = dynamics.times.indexOf(time);
        check("values", { re: dynamics.re[frame][i], im: dynamics.im[frame][i] }, values[k]);
      }
    }
  },
  async loschmidt(
    { site, length, terms, initialTerms, conserve, state, expect: { frames } },
    check,
    method,
  ) {
    const { quench } = await solved({
      ...{ site, length, conserve, state, terms: initialTerms },
      quench: { terms, time: frames.at(-1).time, step: 0.02, every: 25, method },
      measure: { echo: true },
    });
    for (const { time, amplitude, rate } of frames) {
      const frame = quench.frames.find((own) => own.time === time);
      check("amplitude", frame.echo, amplitude);
      check("rate", { re: frame.rate }, rate);
    }
  },
};

export const checkDynamics = (known, method) =>
  checks[known.kind](known, checker(known.tolerance), method);
