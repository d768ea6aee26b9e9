/** Turns a model file, at one point of its scan, into a problem with a job for each task. */

import { type Chain, sites } from "../../models/chain.js";
import { checkInfiniteTerms } from "../../mps/infinite/mpo.js";
import { checkMeasure, measuredChain, measurePlanOf } from "../measure/plan.js";
import type { Job, Problem } from "../task.js";
import { tasks } from "../tasks/index.js";
import { latticeOf } from "./lattice.js";
import { isPlane, planeCellOf } from "./plane.js";
import { checkFlux } from "./repeated.js";
import { type SavedStart, savedStartOf, savedStartPath } from "./saved-start.js";
import type { Reading } from "./schema.js";
import { checkInfinite } from "./schema.js";
import type { Source } from "./source.js";
import { checkStartIsGiven, startOf } from "./start.js";
import { hamiltonianTerms } from "./terms.js";

const OP = "model";
const KEYS_OF_CHAINS = tasks
  .flatMap(({ fields }) => Object.keys(fields))
  .filter((key) => key !== "peps");

/** Where the length is not known, a short chain still lets the names be checked. */
function chainOf({ source, file }: Reading, length = file.site?.length ?? 1): Chain | undefined {
  const { site, nMax, conserve = [] } = file;
  const hasNMax = source.at("nMax") !== undefined;
  if (site === undefined || (hasNMax && nMax === undefined)) return undefined;
  const bare = source.attempt([hasNMax && !site.includes("boson") ? "nMax" : "site"], () =>
    sites(site, length, { nMax }),
  );
  if (bare === undefined) return undefined;
  const known: string[] = [];
  for (const [k, name] of conserve.entries())
    if (
      source.attempt(["conserve", k], () =>
        sites(site, site.length, { nMax, conserve: [...known, name] }),
      )
    )
      known.push(name);
  return sites(site, length, { nMax, conserve: known });
}

/** Whether the file gives no product state, and asks only for tasks that need none. */
function hasNoStart(source: Source): boolean {
  const needs = tasks.map((task) => task.needsStart?.(source));
  return source.at("state") === undefined && needs.includes(false) && !needs.includes(true);
}

/** Checks all that can be checked. The result is complete only if `source` gets no complaint. */
export function problemOf(
  given: Reading,
  start?: SavedStart,
): Omit<Problem, "parameters"> | undefined {
  const { source } = given;
  const cell = isPlane(source) ? planeCellOf(given, KEYS_OF_CHAINS) : null;
  if (cell === undefined) return undefined;
  const file = cell ? { ...given.file, infinite: true } : given.file;
  const reading = { ...given, file };
  const { seed = 0, measure, infinite = false } = file;
  if (!hasNoStart(source)) checkStartIsGiven(source);
  checkInfinite(reading, ["mpoTolerance"], file.mpoTolerance);
  for (const task of tasks) task.check(reading);
  const grid = cell ?? latticeOf(source, file);
  const chain = chainOf(reading, grid?.length);
  if (chain && measure) checkMeasure(reading, measuredChain(reading, chain), measure);
  if (chain === undefined || grid === undefined) return undefined;
  const { state, saved } =
    savedStartPath(source) !== undefined
      ? (savedStartOf(source, chain, file, start) ?? {})
      : { state: hasNoStart(source) ? [] : startOf(source, chain, file), saved: undefined };
  const [setting, before] = [
    { ...reading, chain, lattice: grid, state, laterLoads: [] },
    source.complaints,
  ];
  checkFlux(setting);
  if (source.complaints > before) return undefined;
  const terms = file.terms && hamiltonianTerms(setting, ["terms"], file.terms);
  if (terms && infinite && !cell)
    source.attempt(["terms"], () => checkInfiniteTerms(OP, chain, terms));
  const plan = measure && measurePlanOf(setting, measure);
  const jobs: Job[] = [];
  for (const task of tasks.toReversed()) jobs.unshift(task.plan(setting, jobs, { ...plan, terms }));
  if (!(state && terms && measure && plan)) return undefined;
  return {
    file,
    chain,
    lattice: grid,
    state,
    saved,
    terms,
    seed,
    measure,
    ...plan,
    jobs,
    laterLoads: setting.laterLoads,
  };
}
