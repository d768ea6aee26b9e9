/** Writes out the terms of a model file. */
import { describe, isRecord } from "@unitensor/core-storage/validation";
import type { Complex, UnitensorError } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { checkOrigin, originOf } from "../../models/hermiticity.js";
import type { Lattice } from "../../models/lattice.js";
import type { SiteState } from "../../models/site-state.js";
import { stringSum } from "../../models/strings.js";
import { adjointOf, type Product, parseTerm } from "../../models/terms.js";
import { asComplex, modulus, simplest } from "../../runtime/complex.js";
import { zeroCharge } from "../../symmetry/symmetry.js";
import { InputError } from "../errors.js";
import { type Expression, namesOf, parseExpression, used } from "./expression.js";
import { complex, parse, real } from "./fields.js";
import { combined, PLACE_NAMES } from "./parameters.js";
import { type Coefficient, type Reading, type RepeatedTerm, repeatedTerm } from "./schema.js";
import type { Path } from "./source.js";
import { checkBonds, checkImaginaryUnit } from "./suspects.js";

const OP = "model";
const MAX_PAIRS = 1_000_000;
const MAX_BLAMED = 10;
/** The keys that only one kind of repeated term takes. */
const KEY_OWNERS = { neighbour: "bonds", direction: "bonds", within: "pairs" };
const siteNumber = real("the number of a site");

/** A reading whose sites are known. */
export interface Setting<Keys = object> extends Reading<Keys> {
  readonly chain: Chain;
  readonly lattice: Lattice;
  /** Each site's state in the start, unless that has a mistake. */
  readonly state: readonly SiteState[] | undefined;
}

const checked = ({ chain, lattice }: Setting, term: Product["source"]): Product[] =>
  parseTerm(OP, chain, term, undefined, lattice.infinite ? "infinite" : "finite");

/** A term that is written as a list. */
export function explicitTerm(
  setting: Setting,
  path: Path,
  entry: readonly unknown[],
): Product[] | undefined {
  const { source, chain, lattice, parameters } = setting;
  const startsWithOperator = entry.length % 2 === 0 && chain.hasOperator(entry[0] as string);
  const firstOperator = startsWithOperator ? 0 : 1;
  const before = source.complaints;
  const isNumber = (k: number): boolean => (k - firstOperator) % 2 !== 0;
  // A long table of terms has only plain numbers, and is neither parsed again nor copied.
  const term = entry.every((item, k) => !isNumber(k) || Number.isFinite(item))
    ? entry
    : entry.map((item, k) =>
        isNumber(k)
          ? parse(source, [...path, k], k < firstOperator ? complex : siteNumber, item, parameters)
          : item,
      );
  if (source.complaints > before) return undefined;
  const blame = ({ code }: UnitensorError): Path => {
    const isSite = (site: unknown): site is number =>
      Number.isInteger(site) &&
      (lattice.infinite || ((site as number) >= 0 && (site as number) < chain.length));
    const culprit = term.findIndex((item, k) => {
      if (k < firstOperator) return false;
      if (isNumber(k)) return code === "SITE_OUT_OF_RANGE" && !isSite(item);
      const site = term[k + 1];
      return (
        code === "UNKNOWN_OPERATOR" && isSite(site) && !chain.hasOperator(item as string, site)
      );
    });
    return culprit < 0 ? path : [...path, culprit];
  };
  return source.attempt(blame, () => checked(setting, term as Product["source"]));
}

function pairsOf(lattice: Lattice, within = Infinity): number[][] {
  const { length, infinite, size } = lattice;
  if (infinite && within === Infinity)
    throw new InputError("on an infinite chain, pairs need a largest distance. Give within.");
  // A column of unit cells is at least 0.8 wide, which bounds how far apart in the chain a pair can be.
  const reach = Math.min(
    infinite ? Infinity : length,
    lattice.periodic[0] ? Infinity : (Math.ceil(within / 0.8) + 2) * (length / size[0]),
  );
  if ((length * reach) / 2 > MAX_PAIRS)
    throw new InputError(`there are more than ${MAX_PAIRS} pairs. Limit them with within.`);
  const pairs: number[][] = [];
  for (let i = 0; i < length; i++)
    for (let j = i + 1; j <= i + reach && (infinite || j < length); j++)
      if (lattice.distance(i, j) <= within + 1e-9) pairs.push([i, j]);
  return pairs;
}

/** The site of each operator, for each place that has those operators. */
function placesOf(
  { chain, lattice }: Setting,
  { on, ops, neighbour, direction, within }: RepeatedTerm,
): number[][] {
  const places =
    on === "sites"
      ? Array.from({ length: chain.length }, (_, site) => ops.map(() => site))
      : on === "bonds"
        ? lattice.neighbours({ order: neighbour, direction })
        : pairsOf(lattice, within);
  const fitting = places.filter((place) =>
    ops.every((name, k) => chain.hasOperator(name, place[k])),
  );
  if (fitting.length > 0) return fitting;
  throw new InputError(
    `the term acts nowhere, as there are no such ${on} with the operators ${describe(ops)}. Check its keys and the sites.`,
  );
}

function checkKeys({ source, chain }: Setting, path: Path, term: RepeatedTerm): void {
  const { on, ops } = term;
  for (const [k, name] of ops.entries())
    source.attempt([...path, "ops", k], () => chain.checkOperator(OP, name));
  if (on === "sites" ? ops.length === 0 : ops.length !== 2)
    source.complain(
      [...path, "ops"],
      `a term on ${on} has ${ops.length} operators. Give ${on === "sites" ? "at least one" : "two, one for each end"}.`,
    );
  for (const [key, owner] of Object.entries(KEY_OWNERS))
    if (term[key as keyof typeof KEY_OWNERS] !== undefined && on !== owner)
      source.complain([...path, key], `${key} is for terms on ${owner}, and this one is on ${on}.`);
  if ((term.coefficient === undefined) === (term.coefficients === undefined))
    source.complain(
      path,
      "a term has either a coefficient, or a list of coefficients. Give one of them.",
    );
}

function compiled(written: Coefficient, names: readonly string[]): Expression {
  const parts = [written].flat().map((part) => parseExpression(part, names));
  return (values) => combined(parts.map((part) => part(values)));
}

/** PyYAML follows YAML 1.1, and so reads the key `on` as `true`. */
function withOn(entry: Record<string, unknown>): Record<string, unknown> {
  const { true: on, ...others } = entry;
  return on === undefined || "on" in others ? entry : { on, ...others };
}

function repeated(
  setting: Setting,
  path: Path,
  entry: Record<string, unknown>,
): Product[] | undefined {
  const { source, chain, lattice, parameters } = setting;
  const before = source.complaints;
  const term = parse(source, path, repeatedTerm, withOn(entry), parameters);
  if (term === undefined) return undefined;
  checkKeys(setting, path, term);
  const own = PLACE_NAMES.filter((name) => term.on !== "sites" || !"jr".includes(name));
  const names = [...namesOf(parameters), ...own];
  const weights = (term.coefficients ?? [term.coefficient ?? 0]).map((written, k) =>
    source.attempt([...path, ...(term.coefficients ? ["coefficients", k] : ["coefficient"])], () =>
      compiled(written, names),
    ),
  ) as Expression[];
  if (source.complaints > before) return undefined;
  return source.attempt(path, () => {
    const places = placesOf(setting, term);
    if (weights.length > places.length)
      throw new InputError(
        `there are ${weights.length} coefficients for ${places.length} ${term.on}. Give at most one for each.`,
      );
    const areReal = weights.map(() => true);
    const products = places.flatMap((place, k) => {
      const [i, j] = place;
      const [x, y = 0] = lattice.site(i).cell;
      const placed: Record<string, number> = { i, j, x, y };
      const read = (name: string): Complex => {
        const parameter = parameters.get(name);
        if (parameter) return used(parameter);
        return asComplex(name === "r" ? lattice.distance(i, j) : placed[name]);
      };
      const weight = weights[k % weights.length](read);
      areReal[k % weights.length] &&= weight.im === 0;
      if (modulus(weight) === 0) return [];
      const operators = term.ops.flatMap((name, n) => [name, place[n]]);
      const own = checked(setting, [simplest(weight), ...operators]);
      return term.plusConjugate
        ? own.flatMap((product) => [product, adjointOf(chain, product)])
        : own;
    });
    checkImaginaryUnit(setting, path, term, areReal);
    if (term.on === "bonds" && lattice.periodic.includes(true)) checkBonds(setting, path, term);
    return products;
  });
}

/** The terms of a Hamiltonian, which are Hermitian together and keep what is conserved. Nothing if one has a mistake. */
export function hamiltonianTerms(
  setting: Setting,
  path: Path,
  entries: readonly unknown[],
): Product[] | undefined {
  const { source, chain } = setting;
  const before = source.complaints;
  const groups = entries.map((entry, k): Product[] => {
    if (source.isFull) return [];
    if (Array.isArray(entry)) return explicitTerm(setting, [...path, k], entry) ?? [];
    if (isRecord(entry)) return repeated(setting, [...path, k], entry) ?? [];
    source.complain(
      [...path, k],
      `the term ${describe(entry)} must be a list, such as [0.1, Sz, 0], or a mapping with on, coefficient and ops.`,
    );
    return [];
  });
  // Only the whole sum can be judged, since any term may make up for another.
  if (source.complaints > before || source.isFull) return undefined;
  const hasSiteAsUnit = [...setting.warnings].some((text) => text.includes("imaginary unit"));
  const remedy = hasSiteAsUnit
    ? "Write the imaginary unit as 1i or I, since i is a site"
    : "Add the conjugate term, by hand or with plusConjugate: true";
  const checks = [
    (terms: Product[]) =>
      stringSum(
        OP,
        chain,
        terms,
        zeroCharge(chain.symmetries),
        setting.lattice.infinite ? "infinite" : "finite",
      ),
    (terms: Product[]) => checkOrigin(OP, originOf(terms), remedy),
  ];
  let all = groups.flat();
  for (const check of checks) {
    // Each entry at fault is left out in turn, so that the next shows.
    let blamed: number | undefined = -1;
    for (let round = 0; round < MAX_BLAMED && blamed !== undefined; round++) {
      if (blamed >= 0) {
        groups[blamed] = [];
        all = groups.flat();
      }
      const blame = ({ index = -1 }: { readonly index?: number }): Path => {
        blamed = groups.flatMap((group, k) => group.map(() => k))[index];
        return blamed === undefined ? path : [...path, blamed];
      };
      blamed = undefined;
      source.attempt(blame, () => check(all));
    }
  }
  return source.complaints > before ? undefined : all;
}
