/** Thermal states of a finite chain at a list of temperatures. */

import { describe } from "@unitensor/core-storage/validation";
import { z } from "zod";
import { MAX_COOLING_STEPS } from "../../../mps/thermal/thermal.js";
import { mustBe, oneOrMore, positive, real, record } from "../../file/fields.js";
import { valuesOf } from "../../file/parameters.js";
import { checkFinite, range } from "../../file/schema.js";
import { truncationField } from "../../file/truncation.js";
import { formatEnergy, formatSmall } from "../../format.js";
import type { PointResult, Temperature } from "../../results.js";
import type { Stage } from "../../stages.js";
import type { Row, Task } from "../../task.js";
import { asMainLevel, checkCooling, cool, header, row } from "./cool.js";
import { figures } from "./figures.js";

type ThermalKeys = { readonly thermal?: z.output<typeof field> };

const STAGE: Stage = { name: "thermal", title: "Cooling", unit: "step", header };
const BETAS = "a list of inverse temperatures, or { from, to, step }";

const field = record({
  betas: z
    .union([oneOrMore(real(), BETAS), range], mustBe(BETAS))
    .describe("The inverse temperatures."),
  step: positive
    .optional()
    .describe("The largest step in β. It follows from the terms if left out."),
  truncate: truncationField((rule) => rule).optional(),
})
  .optional()
  .describe("The trace over all states, or over those in sector, at some temperatures.");

const coldest = ({ thermal }: PointResult): Temperature | undefined =>
  thermal?.reduce((a, b) => (b.beta > a.beta ? b : a));

function cards(point: PointResult): Row {
  const last = coldest(point);
  return {
    "Cooled to": last && `β = ${last.beta}`,
    "Free energy then": last && last.beta > 0 && formatEnergy(-last.logZ / last.beta),
    "Bond dimension of the purification": last?.maxDim,
    "Discarded in cooling": last && formatSmall(last.discardedWeight),
  };
}

export const thermal: Task<ThermalKeys> = {
  fields: { thermal: field },
  needsStart: (source) => (source.at("thermal") ? false : undefined),
  check: (reading) => checkFinite(reading, ["thermal"], reading.file.thermal),
  plan(setting) {
    const { source, file, state } = setting;
    const { thermal: given, infinite, sector } = file;
    if (!given || infinite) return { run: async () => ({}) };
    const path = ["thermal", "betas"];
    const betas = valuesOf(source, path, given.betas) ?? [0];
    if (betas.length === 0 || betas.some((beta) => beta < 0))
      source.complain(
        path,
        `thermal.betas is ${describe(betas)}, but must have one or more numbers of at least 0.`,
      );
    if (given.step && Math.max(...betas) / given.step > MAX_COOLING_STEPS)
      source.complain(
        ["thermal", "step"],
        `these are more than ${MAX_COOLING_STEPS} steps. Take a longer step.`,
      );
    const plan = { ...given, betas, sector };
    checkCooling(setting, "thermal", plan);
    return {
      settings: () => plan,
      skipsGround: state?.length === 0,
      async run(run) {
        const { temperatures } = await cool(run, STAGE, plan);
        return {
          ...asMainLevel(run, temperatures[temperatures.length - 1]),
          thermal: temperatures,
        };
      },
    };
  },
  stages: [STAGE.name],
  stagesOf: (point) => (point.thermal ? [STAGE.name] : []),
  tables: {
    thermal: (point) =>
      (point.thermal ?? []).map(
        ({ beta, logZ, energy, thermalEntropy, specificHeat, maxDim, discardedWeight }) => ({
          ...{ beta, logZ, energy, thermalEntropy, specificHeat, maxDim, discardedWeight },
        }),
      ),
  },
  states: (point) => (point.thermal ?? []).map((own) => [{ beta: own.beta }, own]),
  summary: (point) => (point.thermal ? [header, ...point.thermal.map(row)] : []),
  // Each kind of warning holds from its first β on.
  warnings: (point) => {
    const ascending = (point.thermal ?? []).toSorted((a, b) => a.beta - b.beta);
    return ascending.flatMap(({ warnings }, k) =>
      warnings.slice(ascending[k - 1]?.warnings.length ?? 0),
    );
  },
  cards,
  figures,
};
