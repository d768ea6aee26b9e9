/** Turns a model file, at one point of its scan, into a problem with a job for each task. */
import { type Chain, sites } from "../../models/chain.js";
import { type Lattice, lattice } from "../../models/lattice.js";
import { InfiniteMpo } from "../../mps/infinite/mpo.js";
import { DEFAULT_DISTANCE } from "../measure.js";
import type { Job, Problem } from "../task.js";
import { tasks } from "../tasks/index.js";
import type { Measure, Reading } from "./schema.js";
import type { Source } from "./source.js";
import { checkStartIsGiven, startOf } from "./start.js";
import { hamiltonianTerms } from "./terms.js";

const OP = "model";
const MAX_CORRELATIONS = 4_000_000;

function latticeOf({ source, file }: Reading): Lattice | undefined {
  const { length, lattice: given, infinite } = file;
  const [hasLength, hasLattice] = ["length", "lattice"].map((key) => source.at(key) !== undefined);
  if (hasLength && hasLattice)
    return source.complain(["lattice"], "both length and lattice are given. Keep one.");
  if (!hasLength && !hasLattice)
    return source.complain(["length"], "the number of sites is missing. Give length, or lattice.");
  if (!given && !length) return undefined;
  const { kind, ...options } = given ?? { kind: "chain", size: [length as number] };
  const path = [given ? "lattice" : "length"];
  return source.attempt(path, () => lattice(kind, { ...options, infinite }));
}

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

function checkMeasure(source: Source, chain: Chain, isInfinite: boolean, measure: Measure): void {
  for (const [k, name] of measure.local.entries())
    source.attempt(["measure", "local", k], () => chain.checkMeasurable(OP, [name]));
  for (const [k, pair] of measure.correlations.entries()) {
    const [path, before] = [["measure", "correlations", k], source.complaints];
    for (const [n, name] of pair.entries())
      source.attempt([...path, n], () => chain.checkOperator(OP, name));
    if (source.complaints === before) source.attempt(path, () => chain.checkMeasurable(OP, pair));
  }
  const columns = isInfinite ? (measure.distance ?? DEFAULT_DISTANCE) : chain.length;
  const count = measure.correlations.length * chain.length * columns;
  if (count > MAX_CORRELATIONS)
    source.complain(
      ["measure", "correlations"],
      `these are ${count} correlations, but a model has at most ${MAX_CORRELATIONS}. Take chosen rows with the library.`,
    );
  if (!isInfinite && measure.distance !== undefined)
    source.complain(
      ["measure", "distance"],
      "distance is for infinite chains. A finite one has all its correlations measured.",
    );
}

/** Checks all that can be checked. The result is complete only if `source` gets no complaint. */
export function problemOf(reading: Reading): Omit<Problem, "parameters"> | undefined {
  const { source, file } = reading;
  const { seed = 0, measure, infinite = false } = file;
  checkStartIsGiven(source);
  for (const task of tasks) task.check(reading);
  const grid = latticeOf(reading);
  const chain = chainOf(reading, grid?.length);
  if (chain && measure) checkMeasure(source, chain, infinite, measure);
  if (chain === undefined || grid === undefined) return undefined;
  const state = startOf(source, chain, file);
  const setting = { ...reading, chain, lattice: grid, state };
  const terms = file.terms && hamiltonianTerms(setting, ["terms"], file.terms);
  if (terms && infinite)
    source.attempt(["terms"], () => InfiniteMpo.fromProducts(OP, chain, terms));
  const jobs: Job[] = [];
  for (const task of tasks.toReversed()) jobs.unshift(task.plan(setting, jobs));
  if (!(state && terms && measure)) return undefined;
  return { file, chain, lattice: grid, state, terms, seed, measure, jobs };
}
