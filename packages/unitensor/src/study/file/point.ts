/** Turns a model file, at one point of its scan, into the arguments of the solvers. */
import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Truncation } from "../../linalg/truncation.js";
import { type Chain, sites } from "../../models/chain.js";
import { type Lattice, lattice } from "../../models/lattice.js";
import { defaultTarget } from "../../models/site.js";
import { type Product, withStrings } from "../../models/terms.js";
import type { TruncationSchedule } from "../../mps/dmrg/schedule.js";
import { truncationsOf } from "../../mps/dmrg/schedule.js";
import { InfiniteMpo } from "../../mps/infinite/mpo.js";
import { Mpo } from "../../mps/mpo/mpo.js";
import { tensorsOf } from "../../mps/site-tensors.js";
import { bondTerms } from "../../mps/time/tebd.js";
import type { Parameters } from "./fields.js";
import { checkMemory } from "./memory.js";
import type { Measure, ModelFile, QuenchFile } from "./schema.js";
import { smallSectorSize } from "./sector.js";
import type { Path, Source } from "./source.js";
import { explicitTerm, hamiltonianTerms, type Setting } from "./terms.js";

const OP = "model";
const MAX_STEPS = 1_000_000;
const MAX_CORRELATIONS = 4_000_000;
export const DEFAULT_DISTANCE = 100;

export interface Quench extends Pick<QuenchFile, "time" | "every" | "imaginary" | "method"> {
  readonly from: "ground" | "state";
  readonly terms: readonly Product[];
  readonly apply: Product | undefined;
  readonly steps: number;
  readonly truncate: Truncation;
}

/** One run, all of which has been checked. */
export interface Problem extends Pick<ModelFile, "dmrg" | "excited" | "measure" | "seed"> {
  readonly parameters: Readonly<Record<string, number | Complex>>;
  readonly chain: Chain;
  readonly lattice: Lattice;
  readonly state: readonly string[];
  readonly terms: readonly Product[];
  readonly quench: Quench | undefined;
}

/** The keys of a file that are free of mistakes, and whether it has each at all. */
export interface Parsed {
  readonly file: Partial<ModelFile>;
  has(key: keyof ModelFile): boolean;
}

function latticeOf(source: Source, { file, has }: Parsed): Lattice | undefined {
  const { length, lattice: given, infinite } = file;
  if (has("length") && has("lattice"))
    return source.complain(["lattice"], "both length and lattice are given. Keep one.");
  if (!has("length") && !has("lattice"))
    return source.complain(["length"], "the number of sites is missing. Give length, or lattice.");
  const { kind, ...options } = given ?? { kind: "chain", size: [length as number] };
  const path = [given ? "lattice" : "length"];
  const made =
    given || length
      ? source.attempt(path, () => lattice(kind, { ...options, infinite }))
      : undefined;
  return made?.length === 1 && !infinite
    ? source.complain(path, "there is one site. Give at least 2.")
    : made;
}

/** Where the length is not known, a short chain still lets the names be checked. */
function chainOf(
  source: Source,
  { file: { site, nMax, conserve = [] }, has }: Parsed,
  length = site?.length ?? 1,
): Chain | undefined {
  if (site === undefined || (has("nMax") && nMax === undefined)) return undefined;
  const bare = source.attempt([has("nMax") && !site.includes("boson") ? "nMax" : "site"], () =>
    sites(site, length, { nMax }),
  );
  const known = conserve.filter(
    (name, k) =>
      bare &&
      source.attempt(["conserve", k], () => sites(site, site.length, { nMax, conserve: [name] })),
  );
  return bare && sites(site, length, { nMax, conserve: known });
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

function checkLevels(
  source: Source,
  chain: Chain,
  state: readonly string[],
  excited: number,
): void {
  const start = state.map((name, i) => chain.site(i).states.indexOf(name));
  const size = start.includes(-1) ? undefined : smallSectorSize(chain, start, excited);
  if (size !== undefined)
    source.complain(
      ["excited"],
      `excited is ${excited}, but the sector of the start has only ${size === 1 ? "one state" : `${size} states`}. Ask for at most ${size - 1}, or change state or conserve.`,
    );
}

function checkMeasure(source: Source, chain: Chain, isInfinite: boolean, measure: Measure): void {
  const check = (path: Path, names: readonly string[]): void => {
    for (const [k, name] of names.entries())
      source.attempt(["measure", ...path, k], () => chain.checkOperator(OP, name));
  };
  check(["local"], measure.local);
  for (const [k, pair] of measure.correlations.entries()) check(["correlations", k], pair);
  const count =
    measure.correlations.length *
    chain.length *
    (isInfinite ? (measure.distance ?? DEFAULT_DISTANCE) : chain.length);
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

function checkInfinite(
  source: Source,
  { excited, quench, measure, dmrg }: Partial<ModelFile>,
): void {
  const finiteOnly: [Path, unknown][] = [
    [["excited"], excited],
    [["quench"], quench],
    [["measure", "variance"], measure?.variance],
    [["dmrg", "extrapolate"], dmrg?.extrapolate],
  ];
  for (const [path, isAsked] of finiteOnly)
    if (isAsked)
      source.complain(path, `${path.join(".")} needs a finite chain. Remove it, or infinite.`);
}

function checkFitting(
  { source, chain, lattice: { infinite } }: Setting,
  key: string,
  truncate: TruncationSchedule,
  isComplex: boolean,
): void {
  const hasValueRule =
    truncate.maxDiscardedWeight !== undefined ||
    [truncate.minSingularValue ?? 0].flat().some((value) => value > 1e-12);
  source.attempt([key, "truncate", "maxDim"], () => {
    for (const rules of truncationsOf(OP, truncate))
      checkMemory(chain, rules, hasValueRule, infinite, isComplex ? 16 : 8);
  });
}

function stepsOf(source: Source, { time, step, steps }: QuenchFile): number | undefined {
  if ((step === undefined) === (steps === undefined))
    return source.complain(
      ["quench", "step"],
      "a quench has either a step, or a number of steps. Give one of them.",
    );
  const count = steps ?? Math.round(time / (step as number));
  if (step !== undefined && Math.abs(count * step - time) > 1e-9 * time)
    return source.complain(
      ["quench", "step"],
      `the time ${time} is no whole number of steps of ${step}. Change one of them, or give steps.`,
    );
  return count > MAX_STEPS
    ? source.complain(
        ["quench", "time"],
        `these are ${count} steps, but a quench has at most ${MAX_STEPS}.`,
      )
    : count;
}

function quenchOf(
  setting: Setting,
  file: Partial<ModelFile>,
  given: QuenchFile,
  after: Parameters,
): Quench {
  const { source, chain } = setting;
  const { time, every, imaginary, method } = given;
  const path = given.terms ? ["quench", "terms"] : ["terms"];
  const terms = hamiltonianTerms(
    { ...setting, parameters: after },
    path,
    given.terms ?? file.terms ?? [],
  );
  if (terms && method.startsWith("tebd"))
    source.attempt(["quench", "method"], () =>
      bondTerms(OP, tensorsOf(Mpo.fromProducts(OP, chain, terms))),
    );
  const apply = given.apply && explicitTerm(setting, ["quench", "apply"], given.apply);
  for (const { site, matrix } of apply ? withStrings(chain, apply) : [])
    source.attempt(["quench", "apply"], () =>
      chain.site(site).definiteTensor(OP, describe(given.apply), matrix, defaultTarget()),
    );
  const { from = given.parameters || given.terms || given.apply ? "ground" : "state" } = given;
  if (from === "state" && file.excited)
    source.complain(
      ["excited"],
      "a quench from the start finds no ground state. Remove excited, or set quench.from to ground.",
    );
  const truncate = given.truncate ?? {
    ...truncationsOf(OP, file.dmrg?.truncate ?? {}).at(-1),
    maxDim: [file.dmrg?.truncate?.maxDim].flat().at(-1),
  };
  checkFitting(
    setting,
    given.truncate ? "quench" : "dmrg",
    truncate as TruncationSchedule,
    !imaginary,
  );
  return {
    from,
    terms: terms ?? [],
    apply,
    time,
    steps: stepsOf(source, given) ?? 0,
    every,
    imaginary,
    method,
    truncate,
  };
}

/** Checks all that can be checked. The result is whole only if `source` gets no complaint. */
export function problemOf(
  source: Source,
  parsed: Parsed,
  parameters: Parameters,
  after: Parameters,
): Omit<Problem, "parameters"> | undefined {
  const { file } = parsed;
  const { dmrg = {}, excited = 0, seed = 0, measure, infinite = false } = file;
  if (infinite) checkInfinite(source, file);
  const grid = latticeOf(source, parsed);
  const chain = chainOf(source, parsed, grid?.length);
  if (chain && measure) checkMeasure(source, chain, infinite, measure);
  if (chain === undefined || grid === undefined) return undefined;
  const setting = { source, chain, lattice: grid, parameters };
  const state = file.state && stateOf(source, chain, file.state);
  if (state && excited > 0 && !infinite) checkLevels(source, chain, state, excited);
  const terms = file.terms && hamiltonianTerms(setting, ["terms"], file.terms);
  if (terms && infinite)
    source.attempt(["terms"], () => InfiniteMpo.fromProducts(OP, chain, terms));
  const quench = file.quench && !infinite ? quenchOf(setting, file, file.quench, after) : undefined;
  if (quench?.from !== "state") checkFitting(setting, "dmrg", dmrg.truncate ?? {}, false);
  return (
    state &&
    terms &&
    measure && { chain, lattice: grid, state, terms, dmrg, excited, seed, measure, quench }
  );
}
