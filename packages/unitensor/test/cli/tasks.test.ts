// Temperature, drives and dynamics through the command line: their mistakes, their files, and their checkpoints.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import { readModel } from "unitensor/study";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { range } from "../mps/models.ts";
import { unitensor } from "./command.ts";
import { base, checkResumes, resumable } from "./resumable.ts";

const cylinder = (keys) => ({
  length: undefined,
  lattice: { size: [3, 2], periodic: [false, true], ...keys },
});
const driven = (terms) => ({ quench: { time: 2, step: 0.1, terms } });

test.each([
  [
    { thermal: { betas: [1, -2] } },
    /betas is \[1, -2\], but must have one or more numbers of at least 0/,
  ],
  [
    { state: undefined, sector: { Sz: 7 }, thermal: { betas: 1 } },
    /no state of .* has \{ Sz: 7 \}/,
  ],
  [{ infinite: true, thermal: { betas: 1 } }, /thermal needs a finite chain/],
  [{ state: undefined, dynamics: { ops: ["Sz", "Sz"], time: 1, step: 0.1 } }, /state is missing/],
  [{ dynamics: { ops: ["Sz", "Sz"], time: 1, step: 0.1, beta: -1 } }, /beta is -1/],
  [{ dynamics: { ops: ["Sz", "Sz"], time: 1, step: 0.1, site: 12 } }, /no site 12/],
  [driven([["exp(1i * (time > 1.5))", "Sz", 0]]), /not Hermitian.* at the time 1.55/],
  [driven([["time > 1", "Sx", 0]]), /changes Sz.* at the time 1.05/],
  [driven([["sqrt(1 - time)", "Sz", 0]]), /no finite value.* at the time 1.05/],
  [driven([["1 / (time - 1)", "Sz", 0]]), /at the time 1\./],
  [driven([["1i * (time > 1.99)", "Sz", 0]]), /not Hermitian.* at the time 2\./],
  [driven([[1, "Sz", "floor(time)"]]), /time may change only coefficients/],
  [{ terms: [["time", "Sz", 0]] }, /known only in the terms and the parameters of a quench/],
  [
    {
      quench: {
        time: 1,
        steps: 1,
        method: "tebd",
        terms: [["time", ...range(9).flatMap((i) => ["Sz", i])]],
      },
    },
    /Use tdvp/,
  ],
  [{ quench: { time: 1, steps: 1, conserve: "N" } }, /but not "N"/],
  [
    {
      measure: {
        local: [
          [
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
          ],
        ],
      },
    },
    /2 rows of 2/,
  ],
  [{ measure: { observables: { a: [[1, [[1, 0], [0]], 0]] } } }, /2 rows of 2/],
  [{ measure: { echo: true } }, /along a quench/],
  [{ measure: { intervals: [[4, 2]] } }, /ascending/],
  [
    {
      state: undefined,
      dynamics: { ops: ["Sz", "Sz"], time: 1, step: 0.1, beta: 1 },
      measure: { intervals: [[0, 8]] },
    },
    /at most 256/,
  ],
  [{ measure: { densityMatrices: [[0, 1, 2, 3, 4, 5, 6, 7, 8]] } }, /at most 256/],
  [
    cylinder({
      vectors: [
        [1, 1],
        [2, 2],
      ],
    }),
    /linearly dependent/,
  ],
  [cylinder({ kind: "square", flux: [1, 0] }), /0 for one that is not periodic/],
])("%j is refused before the run", (keys, message) => {
  expect(() => readModel(JSON.stringify({ ...base, ...keys }))).toThrow(
    expect.objectContaining({ code: "BAD_INPUT", message: expect.stringMatching(message) }),
  );
});

test("every task and measurement has its table and its figure, and a finished run is not repeated", () => {
  const at = scratchFolder();
  const measure = {
    ...{
      correlations: [{ ops: ["Sz", "Sz"], string: "Sz" }],
      observables: { '"><b>': [["Sz", 0]] },
      echo: true,
    },
    ...{
      pairCorrelations: { dimer: { terms: [["S", 0, "S", 1]] } },
      structureFactors: [["Sz", "Sz"]],
      bondEnergies: true,
    },
    ...{ renyi: 2, intervals: [[1, 2]], densityMatrices: [0], mutualInformation: true },
  };
  const steps = { time: 0.2, step: 0.1 };
  const tasks = {
    thermal: { betas: [0, 1] },
    quench: steps,
    dynamics: { ops: ["Sz", "Sz"], ...steps },
  };
  writeFileSync(at("all.json"), JSON.stringify({ ...base, length: 4, ...tasks, measure }));
  const args = ["run", at("all.json"), "--out", at("out")];
  expect(unitensor(args).status).toBe(0);
  const heads = readdirSync(at("out"))
    .filter((name) => name.endsWith(".csv") && !/results|sweeps/.test(name))
    .map((name) => `${name}: ${readFileSync(at(`out/${name}`), "utf8").split("\n")[0]}`);
  expect(heads).toEqual([
    "bond-energies.csv: level,time,beta,i,j,energy",
    "correlations.csv: level,time,beta,first,second,string,i,j,re,im",
    "density-matrices.csv: level,time,beta,sites,row,column,re,im",
    "dynamics.csv: time,site,re,im",
    "evolution.csv: time,energy,maxDim,discardedWeight,logNorm,echoRe,echoIm,rate",
    "intervals.csv: level,time,beta,first,last,index,entropy",
    "mutual-information.csv: level,time,beta,i,j,value",
    "observables.csv: level,time,beta,name,re,im",
    "pair-correlations.csv: level,time,beta,name,i,j,k,l,re,im",
    "renyi.csv: level,time,beta,index,afterSite,entropy",
    "spectral-function.csv: qx,qy,frequency,value,windowWidth",
    "structure-factors.csv: level,time,beta,first,second,qx,qy,re,im",
    "thermal.csv: beta,logZ,energy,thermalEntropy,specificHeat,maxDim,discardedWeight",
  ]);
  const page = readFileSync(at("out/report.html"), "utf8");
  for (const words of [
    "specific heat",
    "spectral function",
    "Loschmidt",
    "mutual information",
    "pair correlation",
    "Fourier",
    "Rényi",
  ])
    expect(page).toContain(words);
  expect(parseHTML(page).document.querySelector("b")).toBeNull();
  expect(unitensor([...args, "--resume"]).stderr).toContain("1 of 1 points are finished already");
});

test("dynamics at a temperature that is interrupted ends as an unbroken run does", () =>
  checkResumes(resumable["dynamics at a temperature"], [["SIGINT", 0.5]]));

test("the table of sweeps has a column for the gradient, which only the rounds of VUMPS fill", () => {
  const at = scratchFolder();
  const terms = [
    [-1, "Sz", 0, "Sz", 1],
    ["Sx", 0],
  ];
  writeFileSync(
    at("ising.json"),
    JSON.stringify({ site: "spin-1/2", length: 1, infinite: true, state: "up", terms }),
  );
  expect(unitensor(["run", at("ising.json"), "--out", at("out")]).status).toBe(0);
  const [head, ...rows] = readFileSync(at("out/sweeps.csv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  expect([head.at(-1), rows.every((row) => row.length === head.length), rows[0].at(-1)]).toEqual([
    "gradientNorm",
    true,
    "",
  ]);
  expect(Number.parseFloat(rows.at(-1).at(-1))).toBeLessThan(1e-6);
});
