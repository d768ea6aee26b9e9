/** The ground state of the infinite plane. The task `ground` shows what that has in common with the state of a chain. */
import { hamiltonianOf } from "../../../peps/hamiltonian.js";
import { dimensionsOf } from "../../../peps/ipeps.js";
import { productsOf } from "../../../peps/terms.js";
import type { Setting } from "../../file/schema.js";
import type { Job, Task } from "../../task.js";
import { figures } from "./figures.js";
import { planeGround, STAGE } from "./optimise.js";
import { field, type PepsKeys } from "./schema.js";
import { planeOf, planeTerms, productOf } from "./system.js";

const OP = "model";
const IDLE: Job = { run: async () => ({}) };

/** A line along an axis needs the second operator on all its sites. */
function checkCorrelations({ source, file, chain, lattice }: Setting): void {
  for (const [k, entry] of (file.measure?.correlations ?? []).entries()) {
    const [a, b] = Array.isArray(entry) ? entry : entry.ops;
    const sites = Array.from({ length: lattice.length }, (_, i) => i);
    if (!chain.hasOperator(a, 0) || sites.some((i) => !chain.hasOperator(b, i)))
      source.complain(
        ["measure", "correlations", k],
        "with peps, site 0 must have the first operator of a correlation, and all sites the second.",
      );
  }
}

export const peps: Task<PepsKeys> = {
  fields: { peps: field },
  needsStart: (source) =>
    source.at("peps")
      ? [source.at("conserve") ?? []].flat().length > 0 || source.at("sector") !== undefined
      : undefined,
  check() {},
  plan(setting, _, { terms, observables = new Map() }) {
    const { source, file, chain, lattice } = setting;
    const { peps: given } = file;
    if (!given) return IDLE;
    // The other tasks must not plan for a chain, even where this one has a mistake.
    const refused = { ...IDLE, skipsGround: true };
    const cell = source.attempt([chain.conserve.includes("S") ? "conserve" : "site"], () =>
      planeOf(setting),
    );
    const product = cell && source.attempt(["peps"], () => productOf(setting, cell, given));
    if (!product) return refused;
    if (terms)
      source.attempt(["terms"], () => hamiltonianOf(OP, product, planeTerms(lattice, terms)));
    for (const [name, sum] of observables)
      source.attempt(["measure", "observables", name], () =>
        productsOf(OP, planeTerms(lattice, sum)),
      );
    checkCorrelations(setting);
    const dimensions = source.attempt(["peps"], () => dimensionsOf(OP, product, given));
    if (!dimensions) return refused;
    const plan = { ...given, ...dimensions };
    return {
      ...refused,
      settings: () => plan,
      findGround: (run) => planeGround(run, product, plan),
    };
  },
  stages: [STAGE],
  stagesOf: (point) => (point.peps ? [STAGE] : []),
  tables: {
    "plane-correlations": (point) =>
      (point.peps?.correlations ?? []).flatMap(({ ops: [first, second], axis, re, im }) =>
        re.map((value, k) => ({ first, second, axis, distance: k + 1, re: value, im: im[k] })),
      ),
  },
  summary: ({ peps: own }) =>
    own ? [`Measured in an environment of dimension ${own.finalEnvironmentDim}.`] : [],
  cards: ({ peps: own }) => ({
    Environment: own && `${own.environmentDim}, and ${own.finalEnvironmentDim} to measure`,
  }),
  figures,
};
