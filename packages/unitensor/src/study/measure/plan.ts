/** Checks the key `measure` against the sites, and works out its terms and pairs. */

import type { Chain } from "../../models/chain.js";
import { changeBy, fluxQuantity } from "../../models/flux.js";
import { distinctPairs } from "../../models/lattice.js";
import { stringSum } from "../../models/strings.js";
import type { MatrixTerm, Product } from "../../models/terms.js";
import type { Point } from "../../models/unit-cell.js";
import { type TruncationSchedule, truncationsOf } from "../../mps/dmrg/schedule.js";
import { momentaOfInfinite } from "../../mps/infinite/fourier.js";
import { checkDensityMatrix, checkInterval } from "../../mps/measure/density-matrix.js";
import { stringOf } from "../../mps/measure/field.js";
import { checkMomenta } from "../../mps/measure/fourier.js";
import { onPair, type Pair, pairProducts } from "../../mps/measure/pairs.js";
import { Reduction } from "../../mps/states/conserving.js";
import { integersFrom } from "../../runtime/lists.js";
import { hasSpin, zeroCharge } from "../../symmetry/symmetry.js";
import { InputError } from "../errors.js";
import { fluxesOf } from "../file/repeated.js";
import type { Reading, Setting } from "../file/schema.js";
import { checkInfinite } from "../file/schema.js";
import type { Path, Source } from "../file/source.js";
import type { WrittenOperator } from "../file/term-schema.js";
import { productsOfEntries, writtenTerm } from "../file/terms.js";
import { DEFAULT_DISTANCE, MAX_PAIRS, type Measure } from "./schema.js";

/** What `measure` asks for, beyond its plain values. */
export interface MeasurePlan {
  readonly observables: ReadonlyMap<string, readonly Product[]>;
  readonly pairOperators: ReadonlyMap<
    string,
    { readonly terms: readonly MatrixTerm[]; readonly pairs: readonly Pair[] }
  >;
  /** Those at which the correlations with `b` as their second operator are transformed. */
  momentaFor(b: WrittenOperator): readonly Point[];
  /** Given where a quench gives up S: what the member of a multiplet conserves, on which operators are then measured. */
  readonly memberConserves: readonly string[] | undefined;
}

const OP = "model";
const MAX_CORRELATIONS = 4_000_000;

export function checkPair(
  source: Source,
  chain: Chain,
  path: Path,
  pair: readonly WrittenOperator[],
): void {
  const before = source.complaints;
  for (const [n, name] of pair.entries())
    source.attempt([...path, n], () => chain.checkOperator(OP, name));
  if (source.complaints === before) source.attempt(path, () => chain.checkMeasurable(OP, pair));
}

/** The checks that need the kinds of site, but not their number. */
export function checkMeasure(reading: Reading, chain: Chain, measure: Measure): void {
  const { source, file } = reading;
  const { local, correlations, structureFactors = [], distance } = measure;
  for (const [k, name] of local.entries())
    source.attempt(["measure", "local", k], () => chain.checkMeasurable(OP, [name]));
  for (const [k, entry] of correlations.entries()) {
    const path = ["measure", "correlations", k];
    if (Array.isArray(entry)) checkPair(source, chain, path, entry);
    else {
      checkPair(source, chain, [...path, "ops"], entry.ops);
      source.attempt([...path, "string"], () =>
        stringOf(OP, chain, entry.string, [0, chain.length - 1]),
      );
    }
  }
  for (const [k, pair] of structureFactors.entries())
    checkPair(source, chain, ["measure", "structureFactors", k], pair);
  const columns = file.infinite ? (distance ?? DEFAULT_DISTANCE) : chain.length;
  for (const [key, { length }] of Object.entries({ correlations, structureFactors })) {
    const count = length * chain.length * columns;
    if (count > MAX_CORRELATIONS)
      source.complain(
        ["measure", key],
        `these are ${count} correlations, but a model has at most ${MAX_CORRELATIONS}. Take chosen rows with the library.`,
      );
  }
  if (!file.infinite && distance !== undefined)
    source.complain(
      ["measure", "distance"],
      "distance is for infinite chains. A finite one has all its correlations measured.",
    );
  checkInfinite(reading, ["measure", "transferSpectrum"], measure.transferSpectrum);
  if (measure.echo && source.at("quench") === undefined)
    source.complain(
      ["measure", "echo"],
      "the echo is measured along a quench. Add quench, or remove echo.",
    );
}

/** The most states that the solvers of a file may leave on the bond before site `i`. */
function widestBond({ chain, lattice, file }: Setting, i: number): number {
  const { dmrg, quench } = file as Record<string, { truncate?: TruncationSchedule } | undefined>;
  const limits = [dmrg?.truncate ?? {}, quench?.truncate ?? []]
    .flat()
    .flatMap((rules) => truncationsOf(OP, rules));
  const sizes = Array.from({ length: chain.length }, (_, k) => chain.site(k).states.length);
  const sides = lattice.infinite ? [] : [sizes.slice(0, i), sizes.slice(i)];
  return Math.min(
    Math.max(...limits.map(({ maxDim }) => (maxDim < Infinity ? maxDim : 1))),
    ...sides.map((side) => side.reduce((a, b) => a * b, 1)),
  );
}

function checkSets(
  setting: Setting,
  { intervals = [], densityMatrices = [], mutualInformation, distance = DEFAULT_DISTANCE }: Measure,
): void {
  const { source, chain, lattice } = setting;
  const { thermal, dynamics } = setting.file as { thermal?: object; dynamics?: { beta?: number } };
  const isThermal =
    thermal !== undefined || (dynamics?.beta !== undefined && setting.state?.length === 0);
  const checkSites = (sites: readonly number[]): void => {
    if (sites.length === 0 || sites.some((site, k) => site <= sites[k - 1]))
      throw new InputError("the sites must be one or more, in ascending order.");
    if (!lattice.infinite) for (const site of sites) chain.checkSite(OP, site);
  };
  for (const [k, [first, last]] of intervals.entries())
    source.attempt(["measure", "intervals", k], () => {
      checkSites([...new Set([first, last])]);
      const sites = integersFrom(first, last);
      if (isThermal) checkDensityMatrix(OP, chain, sites);
      checkInterval(OP, chain, sites, widestBond(setting, first) * widestBond(setting, last + 1));
    });
  for (const [k, sites] of densityMatrices.entries())
    source.attempt(["measure", "densityMatrices", k], () => {
      checkSites(sites);
      checkDensityMatrix(OP, chain, sites);
    });
  if (mutualInformation)
    source.attempt(["measure", "mutualInformation"], () => {
      if (chain.length + (lattice.infinite ? distance : 0) > MAX_PAIRS)
        throw new InputError(
          `mutualInformation is for at most ${MAX_PAIRS} sites. ${lattice.infinite ? "Lower distance, or take" : "Take"} chosen pairs with the library.`,
        );
      const sizes = integersFrom(0, chain.length - 1).sort(
        (a, b) => chain.site(b).states.length - chain.site(a).states.length,
      );
      checkDensityMatrix(
        OP,
        chain,
        lattice.infinite ? [sizes[0], sizes[0] + chain.length] : sizes.slice(0, 2),
      );
    });
}

/** The chain on which operators are measured. A quench that gives up S is there to see what that breaks. */
export function measuredChain({ source, file }: Reading, chain: Chain): Chain {
  const { quench, thermal } = file as { quench?: { conserve?: string[] }; thermal?: object };
  const conserve = quench?.conserve;
  if (thermal || !conserve || conserve.includes("S") || !hasSpin(chain.symmetries)) return chain;
  return (
    source.attempt(["quench", "conserve"], () => new Reduction(chain, conserve).chain) ?? chain
  );
}

/** A flux shifts the momenta of what an operator creates. */
function defaultMomenta(setting: Setting, b: WrittenOperator): Point[] {
  const { file, chain, lattice, parameters } = setting;
  const twisted = (twists: readonly number[]): Point[] =>
    lattice.infinite ? momentaOfInfinite(lattice, twists) : lattice.twistedMomenta(twists);
  if (file.lattice?.flux === undefined) return twisted([]);
  const change = changeBy(OP, chain, b, fluxQuantity(OP, chain, file.lattice.fluxQuantity)) ?? 0;
  return twisted(fluxesOf(setting, parameters).map((flux) => change * flux));
}

export function measurePlanOf(whole: Setting, measure: Measure): MeasurePlan {
  const setting = { ...whole, chain: measuredChain(whole, whole.chain) };
  const { source, chain, lattice } = setting;
  const extent = lattice.infinite ? "infinite" : "finite";
  const checkSum = (terms: readonly Product[]): unknown =>
    stringSum(OP, chain, terms, zeroCharge(chain.symmetries), extent, "expectation");
  checkSets(whole, measure);
  const observables = Object.entries(measure.observables ?? {}).map(([name, entries]) => {
    const path = ["measure", "observables", name];
    const terms = productsOfEntries(setting, path, entries)?.flat() ?? [];
    source.attempt(path, () => checkSum(terms));
    return [name, terms] as const;
  });
  const pairOperators = Object.entries(measure.pairCorrelations ?? {}).flatMap(([name, given]) => {
    const [path, before] = [["measure", "pairCorrelations", name], source.complaints];
    const { terms: entries, neighbour: order, ...others } = given;
    const terms = entries.map((entry, k) =>
      writtenTerm(setting, [...path, "terms", k], entry),
    ) as MatrixTerm[];
    const found =
      source.complaints === before &&
      source.attempt(path, () => {
        const pairs = distinctPairs(lattice.couplings({ order, ...others })).map(
          ({ sites }) => sites,
        );
        if (pairs.length === 0 || pairs.length > MAX_PAIRS)
          throw new InputError(
            `these are ${pairs.length} bonds, but there must be from 1 to ${MAX_PAIRS}.`,
          );
        const [first, ...later] = pairs.map((pair) => onPair(OP, chain, terms, pair, extent));
        for (const own of [first, ...later]) checkSum(pairProducts(chain, first, own));
        return { terms, pairs };
      });
    return found ? [[name, found] as const] : [];
  });
  const { momenta: written } = measure;
  const momenta =
    written && source.attempt(["measure", "momenta"], () => checkMomenta(OP, written));
  return {
    observables: new Map(observables),
    pairOperators: new Map(pairOperators),
    momentaFor: (b) => momenta ?? defaultMomenta(whole, b),
    memberConserves: chain === whole.chain ? undefined : chain.conserve,
  };
}
