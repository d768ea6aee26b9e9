import {
  checkArray,
  checkInteger,
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
} from "@unitensor/core-storage/validation";
import { integersFrom, repeatedTo } from "../runtime/lists.js";
import { overLimit } from "../runtime/machine.js";
import { cached } from "../runtime/memo.js";
import { KEY_SYNONYMS } from "../runtime/synonyms.js";
import type { Bond } from "../structure/bond.js";
import { hasSpin, type Symmetry } from "../symmetry/symmetry.js";
import type { UniTensor } from "../tensor/unitensor.js";
import { ModelError, noSuchSite, notInvariant } from "./errors.js";
import { checkMultiplets, conservedOn } from "./quantities.js";
import { hasParts, SHORT_FORMS, type ShortForm, tensorOperatorOf } from "./short-forms.js";
import type { SiteOperator } from "./site.js";
import { defaultTarget, Site } from "./site.js";
import { definedSite, type SiteDefinition } from "./site-definition.js";
import { builtInSite, type SiteName, type SiteType } from "./site-types.js";
import { isScalar, isTensorOperator } from "./tensor-operators.js";

export const MAX_SITES = 100_000;

/** A position on a ring, from 0 to `length − 1`. */
export const wrapped = (i: number, length: number): number => ((i % length) + length) % length;

export type SiteKind = SiteName | SiteDefinition;

export interface SitesOptions {
  /**
   * The quantities that tensors conserve: `"Sz"` (whose charge is twice the spin's), the total spin `"S"` (likewise), `"N"`, `"parity"`,
   * `"Z3"` and so on, or those of a site of your own. None if left out.
   */
  readonly conserve?: readonly string[];
  /** The most bosons on a site. */
  readonly nMax?: number;
}

/** All that makes a chain but its length, as plain data. */
export interface ChainDescription extends SitesOptions {
  /** One kind, or a shortest pattern of them. */
  readonly site: SiteKind | readonly SiteKind[];
  readonly conserve: readonly string[];
  /** Given where each site has an ancilla: the quantities that the physical sites also keep by themselves. */
  readonly ancillas?: readonly string[];
}

function shortestPattern<Item>(items: readonly Item[], length: number): Item[] {
  const row = Array.from({ length }, (_, i) => items[i % items.length]);
  let period = 1;
  while (!row.every((item, i) => item === row[i % period])) period++;
  return row.slice(0, period);
}

/** A row of sites, and what tensors on them conserve. Made by {@link sites}. */
export class Chain {
  readonly length: number;
  readonly conserve: readonly string[];
  readonly #description: ChainDescription;
  readonly #pattern: readonly Site[];

  /** @internal */
  constructor(
    kinds: readonly SiteKind[],
    length: number,
    conserve: readonly string[],
    nMax?: number,
    ancillas?: readonly string[],
  ) {
    const op = "sites";
    const types = new Map<string, SiteType>();
    const keys = kinds.map((kind) => {
      const expected = 'a name such as "spin-1/2", or a definition';
      if (typeof kind !== "string" && !isRecord(kind))
        throw invalidArgument(op, "a kind of site", expected, kind);
      const own = typeof kind === "string" ? undefined : definedSite(op, kind);
      const key = JSON.stringify(kind);
      cached(types, key, () => own ?? builtInSite(op, kind as string, nMax));
      return key;
    });
    if (nMax !== undefined && !kinds.includes("boson"))
      throw invalidArgument(op, "nMax", "left out where no site is a boson", nMax);
    const conserved = conserve.map((name, index) => conservedOn([...types.values()], name, index));
    const made = new Map(Array.from(types, ([key, type]) => [key, new Site(type, conserved)]));
    for (const site of made.values()) checkMultiplets(site, conserve);
    const fixed = ancillas?.map((name) => conserve.indexOf(name));
    if (fixed) for (const [key, site] of made) made.set(key, site.withAncilla("thermal", fixed));
    const pattern = shortestPattern(keys, length);
    const site = pattern.map((key): SiteKind => JSON.parse(key));
    this.length = length;
    this.conserve = Object.freeze([
      ...conserve,
      ...(made.get(keys[0])?.ancilla?.fixed ?? []).map((k) => `physical ${conserve[k]}`),
    ]);
    this.#description = { site: site.length === 1 ? site[0] : site, conserve, nMax, ancillas };
    this.#pattern = pattern.map((key) => made.get(key) as Site);
    Object.freeze(this);
  }

  get symmetries(): readonly Symmetry[] {
    return this.#pattern[0].bond.symmetries;
  }

  /** The name of the kind of site `i`. */
  kind(i: number): string {
    checkNoOptions("kind", arguments, 1);
    return this.#checked("kind", i).name;
  }

  /** The names of the states of site `i`, in the order of its bond. */
  states(i: number): readonly string[] {
    checkNoOptions("states", arguments, 1);
    return this.#checked("states", i).states;
  }

  /** The bond of the `site` leg at site `i`, which points in. */
  bond(i: number): Bond {
    checkNoOptions("bond", arguments, 1);
    return this.#checked("bond", i).bond;
  }

  /**
   * An operator at site `i`, with the legs `site'` (in) and `site` (out), on the default device. It
   * has no Jordan-Wigner string.
   *
   * @throws {ModelError} If it has no definite charge, as `Sx` has none where `Sz` is conserved, or is no scalar where `S` is.
   */
  operator(name: string, i: number): UniTensor;
  /** The same, where an operator may be a matrix. */
  operator(name: SiteOperator, i: number): UniTensor;
  operator(name: SiteOperator, i: number): UniTensor {
    const op = "operator";
    checkNoOptions(op, arguments, 2);
    const site = this.#checked(op, i);
    const { matrix } = site.operator(op, name);
    if (hasSpin(this.symmetries) && !isScalar(site, matrix)) throw notInvariant(op, describe(name));
    return site.definiteTensor(op, describe(name), matrix, defaultTarget());
  }

  /** Such as `100 spin-1/2 sites, conserving Sz`. */
  toString(): string {
    checkNoOptions("toString", arguments);
    const { nMax, ancillas } = this.#description;
    const kinds = [...new Set(this.#pattern)].map(({ name }) => name).join(" and ");
    const limit = nMax === undefined ? "" : ` with nMax ${nMax}`;
    return `${this.length} ${kinds} sites${limit}${ancillas ? " and their ancillas" : ""}, conserving ${this.conserve.join(", ") || "nothing"}`;
  }

  /** @internal */
  get description(): ChainDescription {
    return this.#description;
  }

  /**
   * Past its ends the chain repeats, as the unit cell of an infinite one does.
   *
   * @internal
   */
  site(i: number): Site {
    return this.#pattern[wrapped(i, this.length) % this.#pattern.length];
  }

  /**
   * This many copies in a row.
   *
   * @internal
   */
  repeated(copies: number): Chain {
    return this.resized(this.length * copies);
  }

  /**
   * The first sites of a row of copies.
   *
   * @internal
   */
  resized(length: number): Chain {
    const { site, conserve, nMax } = this.#description;
    return sites(repeatedTo(Math.min(length, this.length), [site].flat()), length, {
      conserve,
      nMax,
    });
  }

  /**
   * The numbers of sites of which it is some copies, ascending.
   *
   * @internal
   */
  get periods(): number[] {
    const all = integersFrom(1, this.length);
    return all.filter(
      (period) =>
        this.length % period === 0 && all.every((i) => this.site(i) === this.site(i + period)),
    );
  }

  /** @internal */
  checkSite(op: string, i: number, index?: number): void {
    if (!Number.isInteger(i) || i < 0 || i >= this.length)
      throw noSuchSite(op, i, this.length, index);
  }

  /**
   * The same sites with other conserved quantities.
   *
   * @internal
   */
  conserving(conserve: readonly string[]): Chain {
    const { site, nMax, ancillas } = this.#description;
    if (ancillas)
      throw new ModelError(
        "CHAIN_MISMATCH",
        "conserving: a state with ancillas keeps its quantities. Cool on a chain that conserves less.",
      );
    return sites(site, this.length, { conserve, nMax });
  }

  /**
   * The same sites, each with an ancilla.
   *
   * @internal
   */
  withAncillas(fixed: readonly string[]): Chain {
    const { site, conserve, nMax } = this.#description;
    return new Chain([site].flat(), this.length, conserve, nMax, fixed);
  }

  /**
   * The sites without their ancillas.
   *
   * @internal
   */
  get physical(): Chain {
    const { site, conserve, nMax, ancillas } = this.#description;
    return ancillas ? sites(site, this.length, { conserve, nMax }) : this;
  }

  /**
   * What a name stands for, if that is a multiplet of operators that some site has. A site's own operator of that name wins.
   *
   * @internal
   */
  shortForm(name: SiteOperator): ShortForm | undefined {
    const form = SHORT_FORMS.get(name as string);
    if (!form || this.#pattern.some((site) => site.has(name))) return undefined;
    return this.#pattern.some((site) => hasParts(site, form)) ? form : undefined;
  }

  /**
   * Whether site `i` has an operator or a short form, or without `i`, any site.
   *
   * @internal
   */
  hasOperator(name: SiteOperator, i?: number): boolean {
    const form = this.shortForm(name);
    const has = (site: Site): boolean => (form ? hasParts(site, form) : site.has(name));
    return i === undefined ? this.#pattern.some(has) : has(this.site(i));
  }

  /**
   * Refuses an operator that no site has.
   *
   * @internal
   */
  checkOperator(op: string, name: SiteOperator): void {
    if (this.shortForm(name)) return;
    (this.#pattern.find((site) => site.has(name)) ?? this.#pattern[0]).operator(op, name);
  }

  /**
   * Whether some site has an operator, and it is a scalar where the total spin is conserved. A short form must be a tensor operator there.
   *
   * @internal
   */
  isMeasurable(name: SiteOperator): boolean {
    const [op, form] = ["measure", this.shortForm(name)];
    const fits = (site: Site): boolean =>
      form
        ? !hasParts(site, form) || isTensorOperator(site, tensorOperatorOf(op, site, form).members)
        : !site.has(name) || isScalar(site, site.operator(op, name).matrix);
    return (
      this.hasOperator(name) &&
      (!hasSpin(this.symmetries) || [...new Set(this.#pattern)].every(fits))
    );
  }

  /**
   * Refuses one operator, or a pair for correlations, that has no expectation value on this chain.
   *
   * @internal
   */
  checkMeasurable(op: string, names: readonly SiteOperator[]): void {
    for (const [k, name] of names.entries()) {
      this.checkOperator(op, name);
      const form = this.shortForm(name);
      if (form && names[1 - k] !== form.partner)
        throw new ModelError(
          "INVALID_TERM",
          `${op}: ${describe(name)} stands for several operators, and is measured only as the correlations [${name}, ${form.partner}].`,
        );
      if (!this.isMeasurable(name)) throw notInvariant(op, describe(form ? names : name));
    }
  }

  #checked(op: string, i: number): Site {
    this.checkSite(op, i);
    return this.site(i);
  }
}

export function checkChain(op: string, chain: Chain): void {
  if (!(chain instanceof Chain)) throw invalidArgument(op, "the chain", "made by sites()", chain);
}

/** Refuses chains that differ in anything. `names` say whose they are. */
export function checkSameChain(
  op: string,
  a: Chain,
  b: Chain,
  names: readonly [string, string],
): void {
  const keyOf = ({ length, description }: Chain): string => JSON.stringify([length, description]);
  if (a === b || keyOf(a) === keyOf(b)) return;
  const second = String(a) === String(b) ? "sites that are defined or ordered otherwise" : b;
  throw new ModelError(
    "CHAIN_MISMATCH",
    `${op}: ${names[0]} is on ${a}, and ${names[1]} on ${second}. Build both on one chain.`,
  );
}

/**
 * A chain of `length` sites, numbered from 0. A list of kinds is repeated to fill it.
 *
 * @example
 * sites("spin-3/2", 20, { conserve: ["Sz"] });
 * sites(["electron", "boson"], 12, { nMax: 4, conserve: ["Sz"] });
 */
export function sites(
  kind: SiteKind | readonly SiteKind[],
  length: number,
  options: SitesOptions = {},
): Chain {
  const op = "sites";
  if (checkInteger(op, "the length", length, 1) > MAX_SITES)
    throw overLimit(op, `the length is ${length}, but a chain has at most ${MAX_SITES} sites.`);
  const kinds: SiteKind[] = Array.isArray(kind) ? [...kind] : [kind];
  const expected = `from 1 to the length, ${length}`;
  if (kinds.length === 0 || kinds.length > length)
    throw invalidArgument(op, "the number of kinds of site", expected, kinds.length);
  checkOptions(op, options, ["conserve", "nMax"], KEY_SYNONYMS);
  const { conserve = [], nMax } = options;
  checkArray(op, "conserve", conserve);
  return new Chain(kinds, length, [...new Set(conserve)], nMax);
}
