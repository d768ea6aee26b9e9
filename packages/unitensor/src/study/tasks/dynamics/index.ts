/** Dynamical correlations of a finite chain, in its ground state or at a temperature, and their spectral function. */

import { isRecord } from "@unitensor/core-storage/validation";
import type { z } from "zod";
import { nonNegative, record, whole } from "../../file/fields.js";
import { checkFinite, type Setting } from "../../file/schema.js";
import { operatorPair } from "../../file/term-schema.js";
import { checkMemory, lastRulesOf, truncationField } from "../../file/truncation.js";
import { formatSmall } from "../../format.js";
import { checkPair } from "../../measure/plan.js";
import type { PointResult } from "../../results.js";
import { stepsOf, timeFields } from "../../stepping/schema.js";
import type { Row, Task } from "../../task.js";
import type { GroundKeys } from "../ground/schema.js";
import { checkCooling } from "../thermal/cool.js";
import { COOLING, correlate, type Dynamics, STAGE } from "./correlate.js";
import { figures } from "./figures.js";
import { sourcesOf } from "./sources.js";

type DynamicsFile = NonNullable<z.output<typeof field>>;
type DynamicsKeys = GroundKeys & { readonly dynamics?: DynamicsFile };

const OP = "model";
const MAX_VALUES = 1_000_000;

const field = record({
  ops: operatorPair.describe("The A and the B of ⟨A(i, t) B(j, 0)⟩."),
  site: whole(0)
    .optional()
    .describe(
      "The j. If left out, the middle of the lattice, and for the spectral function one site of each kind.",
    ),
  ...timeFields,
  beta: nonNegative.optional().describe("The inverse temperature. The ground state if left out."),
  truncate: truncationField((rule) => rule).optional(),
})
  .optional()
  .describe("Dynamical correlations, and their spectral function.");

function dynamicsOf(setting: Setting<DynamicsKeys>, given: DynamicsFile): Dynamics {
  const { source, file, chain } = setting;
  const { ops, time, every, beta } = given;
  const kinds = sourcesOf(setting, ops[1]);
  const { site = kinds[0]?.site ?? 0 } = given;
  const sources = given.site === undefined ? kinds : [{ site, weight: 1 }];
  const before = source.complaints;
  checkPair(source, chain, ["dynamics", "ops"], ops);
  if (source.complaints === before)
    source.attempt(["dynamics", "site"], () => {
      chain.checkSite(OP, site);
      if (!chain.hasOperator(ops[1], site)) chain.site(site).operator(OP, ops[1]);
    });
  const steps = stepsOf(source, "dynamics", given) ?? 0;
  const count = (Math.ceil(steps / every) + 1) * chain.length * sources.length;
  if (count > MAX_VALUES)
    source.complain(
      ["dynamics", "every"],
      `these are ${count} correlations, but dynamics has at most ${MAX_VALUES}. Raise every.`,
    );
  const truncate =
    given.truncate ?? (beta === undefined ? lastRulesOf(file.dmrg?.truncate) : undefined);
  const cooling =
    beta === undefined
      ? undefined
      : { betas: [beta], truncate, sector: file.sector, ancillasEvolve: true };
  if (cooling) checkCooling(setting, "dynamics", cooling);
  else
    setting.laterLoads.push(
      checkMemory(setting, given.truncate ? "dynamics" : "dmrg", truncate ?? {}, 16),
    );
  return { ops, sources, time, steps, every, truncate, cooling };
}

const tables: Task["tables"] = {
  dynamics: ({ dynamics: own }) =>
    own?.times.flatMap((time, k) =>
      own.re[k].map((re, site) => ({ time, site, re, im: own.im[k][site] })),
    ) ?? [],
  "spectral-function": ({ dynamics: own }) => {
    if (!own) return [];
    const { momenta, frequencies, values, window } = own.spectralFunction;
    return momenta.flatMap(([qx, qy], q) =>
      frequencies.map((frequency, k) => ({
        qx,
        qy,
        frequency,
        value: values[q][k],
        windowWidth: window.width,
      })),
    );
  },
};

function cards({ dynamics: own }: PointResult): Row {
  return {
    "Correlations up to": own && `t = ${own.times.at(-1)}`,
    "Resolution in ω": own && (1 / own.spectralFunction.window.width).toPrecision(3),
    "Discarded in the dynamics": own && formatSmall(own.discardedWeight),
  };
}

function summary({ dynamics: own }: PointResult): string[] {
  if (!own) return [];
  const { ops, site, times, maxDim, discardedWeight, spectralFunction } = own;
  return [
    `⟨${ops[0]}(i, t) ${ops[1]}(${site}, 0)⟩ up to the time ${times.at(-1)}: max dim ${maxDim}, discarded ${formatSmall(discardedWeight)}`,
    `  Its spectral function has a Gaussian window of the width ${spectralFunction.window.width.toPrecision(3)} in time. --json and --out give both.`,
  ];
}

export const dynamics: Task<DynamicsKeys> = {
  fields: { dynamics: field },
  needsStart(source) {
    const given = source.at("dynamics");
    return isRecord(given) ? (given.beta ?? undefined) === undefined : undefined;
  },
  check: (reading) => checkFinite(reading, ["dynamics"], reading.file.dynamics),
  plan(setting) {
    const { dynamics: given, infinite, lattice } = setting.file;
    if (!given || infinite) return { run: async () => ({}) };
    const planned = dynamicsOf(setting, given);
    return {
      settings: () => [planned, lattice],
      skipsGround: setting.state?.length === 0,
      needsGround: !planned.cooling,
      async run(run) {
        const { result, level } = await correlate(run, planned);
        return { ...(!setting.source.at("thermal") && level), dynamics: result };
      },
    };
  },
  stages: [COOLING.name, STAGE.name],
  // Where B turns the state into zero, nothing evolves.
  stagesOf: ({ dynamics: own }) => [
    ...(own && own.beta !== null ? [COOLING.name] : []),
    ...(own?.maxDim ? [STAGE.name] : []),
  ],
  tables,
  summary,
  warnings: (point) => [...(point.dynamics?.warnings ?? [])],
  cards,
  figures,
};
