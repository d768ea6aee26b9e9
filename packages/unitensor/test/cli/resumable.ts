// Models whose bonds are truncated, so that any difference between a resumed run and an unbroken one would show.
import { writeFileSync } from "node:fs";
import { expect } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { interrupted, unitensor } from "./command.ts";

export const base = {
  ...{ site: "spin-1/2", length: 12, conserve: "Sz", state: ["up", "down"] },
  terms: [{ on: "bonds", coefficient: 1, ops: ["S", "S"] }],
};
const frustrated = [
  ...base.terms,
  { on: "bonds", neighbour: 2, coefficient: "J2", ops: ["S", "S"] },
];
const truncate = { maxDim: 24 };
const quench = (method) => ({
  ...{ parameters: { J2: 0 }, terms: frustrated, measure: { echo: true, local: "Sz" } },
  quench: { parameters: { J2: "sin(time)" }, time: 6, step: 0.05, every: 7, method, truncate },
});

const infinite = { infinite: true, length: 2, dmrg: { truncate } };

export const resumable = {
  "cooling of electrons in a sector": {
    ...{ site: "electron", length: 6, conserve: ["N", "Sz"], state: undefined, sector: { N: 5 } },
    terms: [
      { on: "bonds", coefficient: -1, ops: ["Cdag", "C"], plusConjugate: true },
      { on: "sites", coefficient: 4, ops: "Nupdn" },
    ],
    thermal: { betas: [0, 0.5, 1, 2, 4], step: 0.1, truncate: { maxDim: 150 } },
  },
  "a drive by TDVP": quench("tdvp"),
  "a drive by TEBD": quench("tebd"),
  "an infinite drive by TDVP": {
    ...quench("tdvp"),
    ...infinite,
    quench: { ...quench("tdvp").quench, time: 3 },
  },
  "an infinite drive by TEBD": { ...quench("tebd"), ...infinite },
  excitations: {
    ...infinite,
    site: "spin-1",
    excitations: { momenta: { from: 1, to: 3, count: 30 }, charge: { Sz: 1 } },
  },
  "dynamics of a triplet": {
    ...{ conserve: "S", state: undefined, sector: { S: 1 } },
    dynamics: { ops: ["S", "S"], time: 5, step: 0.1, every: 3, truncate },
  },
  "dynamics at a temperature": {
    state: undefined,
    length: 6,
    dynamics: { ops: ["Sx", "Sx"], beta: 2, time: 2, step: 0.1, truncate },
  },
  "a scan with a warm start": {
    scan: { J2: { from: 0, to: 0.6, count: 12 } },
    warmStart: true,
    terms: frustrated,
  },
};

const numbersIn = (value) =>
  typeof value === "number"
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(numbersIn)
      : [];

/** Each stop is a signal, and the share of the unbroken run's lines of progress after which it is sent. */
export async function checkResumes(keys, stops) {
  const at = scratchFolder();
  writeFileSync(at("model.json"), JSON.stringify({ ...base, ...keys }));
  const resultsOf = ({ stdout }) => {
    const { energy, quench, thermal, dynamics, excitations, points = [] } = JSON.parse(stdout);
    return numbersIn([
      energy,
      quench,
      thermal,
      dynamics,
      excitations,
      points.map((point) => point.energy),
    ]);
  };
  const whole = unitensor(["run", at("model.json"), "--json"]);
  const linesIn = (text) => text.split("\n").length;
  for (const [trial, [signal, share, delay]] of stops.entries()) {
    const args = ["run", at("model.json"), "--json", "--out", at(`out${trial}`)];
    await interrupted(
      args,
      (stderr) => linesIn(stderr) > share * linesIn(whole.stderr),
      signal,
      delay,
    );
    const resumed = unitensor([...args, "--resume"]);
    if (signal === "SIGINT") expect(resumed.stderr).toMatch(/resumed after|finished already/);
    expect(resultsOf(resumed)).toEqual(resultsOf(whole).map((value) => expect.closeTo(value, 9)));
  }
}
