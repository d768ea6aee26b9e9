/** Turns a model file, at one point of its scan, into a problem with a job for each task. */
import { type Chain, sites } from "../../models/chain.js";
import { type Lattice, lattice } from "../../models/lattice.js";
import { InfiniteMpo } from "../../mps/infinite/mpo.js";
import { DEFAULT_DISTANCE } from "../measure.js";
import type { Job, Problem } from "../task.js";
import { tasks } from "../tasks/index.js";
import type { Measure, ModelFile, Reading } from "./schema.js";
import type { Path, Source } from "./source.js";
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
  const made = source.attempt(path, () => lattice(kind, { ...options, infinite }));
  if (made?.length !== 1 || infinite) return made;
  return source.complain(path, "there is one site. Give at least 2.");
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
  const known = conserve.filter((name, k) =>
    source.attempt(["conserve", k], () => sites(site, site.length, { nMax, conserve: [name] })),
  );
  return sites(site, length, { nMax, conserve: known });
}

function stateOf(source: Source, chain: Chain, entries: ModelFile["state"]): string[] | undefined {
  // A mapping does not keep the order of keys that are numbers.
  for (const [k, entry] of entries.entries())
    if (typeof entry !== "string" && Object.keys(entry).length !== 1)
      return source.complain(
        ["state", k],
        "each count stands alone, as in [{ up: 10 }, { down: 10 }].",
      );
  const runs = entries.map((entry) =>
    typeof entry === "string" ? ([entry, 1] as const) : Object.entries(entry)[0],
  );
  const length = runs.reduce((sum, [, count]) => sum + count, 0);
  if (length === 0 || length > chain.length)
    return source.complain(
      ["state"],
      `state has ${length} entries for ${chain.length} sites. Give at least one, and at most one for each site.`,
    );
  const pattern = runs.flatMap(([, count], k) => Array<number>(count).fill(k));
  return Array.from({ length: chain.length }, (_, i) => {
    const k = pattern[i % length];
    const [name] = runs[k];
    source.attempt(["state", k], () => chain.site(i).state(OP, name));
    return name;
  });
}

function checkMeasure(source: Source, chain: Chain, isInfinite: boolean, measure: Measure): void {
  const check = (path: Path, names: readonly string[]): void => {
    for (const [k, name] of names.entries())
      source.attempt(["measure", ...path, k], () => chain.checkOperator(OP, name));
  };
  check(["local"], measure.local);
  for (const [k, pair] of measure.correlations.entries()) check(["correlations", k], pair);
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
  for (const task of tasks) task.check(reading);
  const grid = latticeOf(reading);
  const chain = chainOf(reading, grid?.length);
  if (chain && measure) checkMeasure(source, chain, infinite, measure);
  if (chain === undefined || grid === undefined) return undefined;
  const state = file.state && stateOf(source, chain, file.state);
  const setting = { ...reading, chain, lattice: grid, state };
  const terms = file.terms && hamiltonianTerms(setting, ["terms"], file.terms);
  if (terms && infinite)
    source.attempt(["terms"], () => InfiniteMpo.fromProducts(OP, chain, terms));
  const jobs: Job[] = [];
  for (const task of tasks.toReversed()) jobs.unshift(task.plan(setting, jobs));
  if (!(state && terms && measure)) return undefined;
  return { file, chain, lattice: grid, state, terms, seed, measure, jobs };
}
