/** Terms that a model file repeats on sites, bonds or pairs. */

import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { wrapped } from "../../models/chain.js";
import { fluxQuantity, splitByChange } from "../../models/flux.js";
import { distinctPairs } from "../../models/lattice.js";
import { adjointOf, type Product, parseTerm } from "../../models/terms.js";
import { asComplex, conjugate, modulus, phase, simplest, times } from "../../runtime/complex.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import { InputError } from "../errors.js";
import {
  type Expression,
  evaluated,
  namesOf,
  type Parameters,
  parseExpression,
  used,
} from "./expression.js";
import { parse } from "./fields.js";
import { combined, PLACE_NAMES } from "./parameters.js";
import { isPlane } from "./plane.js";
import { checkSharpEnd, endlessPairs } from "./reach.js";
import type { Setting } from "./schema.js";
import type { Path } from "./source.js";
import { checkBonds, checkImaginaryUnit } from "./suspects.js";
import { type Coefficient, type RepeatedTerm, repeatedTerm } from "./term-schema.js";

/** A product with the coefficient 1. It takes its term's coefficient and the phase of the flux, or the conjugates of those. */
export interface UnitProduct {
  readonly product: Product;
  readonly isConjugate: boolean;
  /** The multiple of each flux that is its phase. */
  readonly turns: readonly number[];
}

/** A term at one place, apart from the values of the parameters. */
export interface PlacedTerm {
  coefficient(parameters: Parameters): Complex;
  units(): UnitProduct[];
}

/** The site of each operator, and the winding from the first to the second. */
interface Place {
  readonly sites: readonly number[];
  readonly winding: readonly number[];
}

const OP = "model";
/** The kinds of repeated term that take each key. */
const KEY_OWNERS = {
  neighbour: ["bonds"],
  direction: ["bonds"],
  displacement: ["bonds"],
  basis: ["sites", "bonds"],
  within: ["pairs"],
};

/** The flux through each direction, or none. */
export function fluxesOf({ file }: Setting, parameters: Parameters): number[] {
  return (file.lattice?.flux ?? []).map((angle) => {
    const { re, im } = evaluated(angle, parameters);
    if (im === 0) return re;
    throw new InputError(`the flux ${describe(angle)} is not real.`);
  });
}

export function checkFlux(setting: Setting): void {
  const { source, file, chain, lattice, parameters } = setting;
  const { flux, fluxQuantity: name } = file.lattice ?? {};
  if (flux === undefined) return;
  const quantity = source.attempt(["lattice", "fluxQuantity"], () => fluxQuantity(OP, chain, name));
  source.attempt(["lattice", "flux"], () => {
    if (
      fluxesOf(setting, parameters).some(Boolean) &&
      quantity === "Sz" &&
      hasSpin(chain.symmetries)
    )
      throw new InputError(
        "a flux that twists the spins about z breaks the total spin. Conserve Sz in place of S.",
      );
    if (
      flux.length !== lattice.size.length ||
      flux.some((angle, axis) => angle !== 0 && !lattice.periodic[axis])
    )
      throw new InputError(
        `flux is ${describe(flux)}, but must have an angle for each of the ${lattice.size.length} directions, and 0 for one that is not periodic.`,
      );
  });
}

export function weightedProduct(
  { product, isConjugate, turns }: UnitProduct,
  coefficient: Complex,
  fluxes: readonly number[],
): Product {
  const angle = turns.reduce((sum, count, axis) => sum + count * fluxes[axis], 0);
  const factor = angle === 0 ? coefficient : times(coefficient, phase(angle));
  return {
    ...product,
    source: product.source.with(0, simplest(coefficient)),
    coefficient: times(isConjugate ? conjugate(factor) : factor, product.coefficient),
  };
}

function placesOn({ source, chain, lattice }: Setting, term: RepeatedTerm): Place[] {
  const { on, ops, neighbour: order, direction, displacement, basis, within = Infinity } = term;
  if (on === "sites") {
    if (basis?.some((place) => place >= lattice.basisSize))
      throw new InputError(
        `basis is ${describe(basis)}, but a cell has the places 0 to ${lattice.basisSize - 1}.`,
      );
    return Array.from({ length: chain.length }, (_, site) => site)
      .filter((site) => basis?.includes(lattice.site(site).basis) ?? true)
      .map((site) => ({ sites: ops.map(() => site), winding: [] }));
  }
  if (on === "bonds") {
    const all = lattice.couplings({ order, direction, displacement, basis });
    return displacement ? all : distinctPairs(all);
  }
  if (lattice.infinite && within === Infinity && !isPlane(source))
    throw new InputError(
      "on an infinite chain, pairs need a largest distance unless they have one coefficient that is constant in time. Give within.",
    );
  return lattice.pairsWithin(OP, within);
}

const hasOperators = (
  { chain }: Setting,
  { ops }: RepeatedTerm,
  sites: readonly number[],
): boolean => ops.every((name, k) => chain.hasOperator(name, sites[k]));

/** Where a term acts. One that has an `endless` coefficient on all pairs finds its own reach. */
function placesOf(
  setting: Setting,
  path: Path,
  term: RepeatedTerm,
  endless: Expression | undefined,
): { places: Place[]; tail: Product["tail"] } {
  const actsOn = (sites: readonly number[]): boolean => hasOperators(setting, term, sites);
  const { pairs, tail } = endless
    ? endlessPairs(setting, path, {
        actsOn,
        at: (pair) => coefficientAt(setting, endless, pair)(setting.parameters),
      })
    : {};
  const places =
    pairs?.map((sites) => ({ sites, winding: setting.lattice.shortestWay(...sites).winding })) ??
    placesOn(setting, term).filter(({ sites }) => actsOn(sites));
  if (places.length > 0) return { places, tail };
  throw new InputError(
    `the term acts nowhere, as there are no such ${term.on} with the operators ${describe(term.ops)}. Check its keys and the sites.`,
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
  for (const [key, owners] of Object.entries(KEY_OWNERS))
    if (term[key as keyof typeof KEY_OWNERS] !== undefined && !owners.includes(on))
      source.complain(
        [...path, key],
        `${key} is for terms on ${owners.join(" or ")}, and this one is on ${on}.`,
      );
  if ((term.coefficient === undefined) === (term.coefficients === undefined))
    source.complain(
      path,
      "a term has either a coefficient, or a list of coefficients. Give one of them.",
    );
}

export function compiled(written: Coefficient, names: readonly string[]): Expression {
  const parts = [written].flat().map((part) => parseExpression(part, names));
  return (values) => combined(parts.map((part) => part(values)));
}

/** PyYAML follows YAML 1.1, and so reads the key `on` as `true`. */
function withOn(entry: Record<string, unknown>): Record<string, unknown> {
  const { true: on, ...others } = entry;
  return on === undefined || "on" in others ? entry : { on, ...others };
}

function unitsAt(
  setting: Setting,
  term: RepeatedTerm,
  { sites, winding }: Place,
  quantity?: string,
): UnitProduct[] {
  const { chain, lattice } = setting;
  const written = [1, ...term.ops.flatMap((name, n) => [name, sites[n]])];
  const products = parseTerm(
    OP,
    chain,
    written,
    undefined,
    lattice.infinite ? "infinite" : "finite",
  );
  const isTwisted = quantity !== undefined && winding.some(Boolean);
  if (isTwisted && sites[0] === sites[1])
    throw new InputError(
      `a bond leads around the flux from site ${sites[0]} back to itself. Write it as a term on sites.`,
    );
  return products
    .flatMap((whole) =>
      isTwisted ? splitByChange(chain, whole, sites[1], quantity) : { product: whole, change: 0 },
    )
    .flatMap(({ product, change }) => {
      const turns = change === 0 ? [] : winding.map((count) => -change * count);
      const own = { product, turns, isConjugate: false };
      return term.plusConjugate
        ? [own, { product: adjointOf(chain, product), turns, isConjugate: true }]
        : own;
    });
}

function coefficientAt(
  { source, lattice }: Setting,
  weight: Expression,
  [i, j]: readonly number[],
): PlacedTerm["coefficient"] {
  const numbers = { i, j: isPlane(source) ? wrapped(j, lattice.length) : j };
  const ofPlace = (name: string): number =>
    name === "r"
      ? lattice.distance(i, j)
      : (numbers[name as "i" | "j"] ?? lattice.site(i).cell[Number(name === "y")] ?? 0);
  return (parameters) =>
    weight((name) => {
      const parameter = parameters.get(name);
      return parameter ? used(parameter) : asComplex(ofPlace(name));
    });
}

/** A repeated term at each of its places. Nothing if it has a mistake. Only one that `isConstant` in time can find its own reach. */
export function placedTerms(
  setting: Setting,
  path: Path,
  entry: Record<string, unknown>,
  isConstant = false,
): { term: RepeatedTerm; placed: PlacedTerm[]; tail: Product["tail"] } | undefined {
  const { source, file, chain, lattice } = setting;
  const before = source.complaints;
  const term = parse(source, path, repeatedTerm, withOn(entry), setting.parameters);
  if (term === undefined) return undefined;
  checkKeys(setting, path, term);
  const own = PLACE_NAMES.filter((name) => term.on !== "sites" || !"jr".includes(name));
  const names = [...namesOf(setting.parameters), ...own];
  const weights = (term.coefficients ?? [term.coefficient ?? 0]).map((written, k) =>
    source.attempt([...path, ...(term.coefficients ? ["coefficients", k] : ["coefficient"])], () =>
      compiled(written, names),
    ),
  ) as Expression[];
  if (source.complaints > before) return undefined;
  return source.attempt(path, () => {
    const isEndless =
      isConstant &&
      lattice.infinite &&
      !isPlane(source) &&
      term.on === "pairs" &&
      !term.within &&
      weights.length === 1;
    const { places, tail } = placesOf(setting, path, term, isEndless ? weights[0] : undefined);
    if (weights.length > places.length)
      throw new InputError(
        `there are ${weights.length} coefficients for ${places.length} ${term.on}. Give at most one for each.`,
      );
    if (term.on === "bonds" && !term.displacement && lattice.periodic.includes(true))
      checkBonds(setting, path, term);
    const quantity = file.lattice?.flux && fluxQuantity(OP, chain, file.lattice.fluxQuantity);
    const placed = places.map(
      (place, k): PlacedTerm => ({
        coefficient: coefficientAt(setting, weights[k % weights.length], place.sites),
        units: () => unitsAt(setting, term, place, quantity),
      }),
    );
    return { term, placed, tail };
  });
}

export function repeatedProducts(
  setting: Setting,
  path: Path,
  entry: Record<string, unknown>,
): Product[] | undefined {
  const { source, parameters } = setting;
  const { term, placed, tail } = placedTerms(setting, path, entry, true) ?? {};
  if (!term || !placed) return undefined;
  return source.attempt(path, () => {
    const fluxes = fluxesOf(setting, parameters);
    const areReal = (term.coefficients ?? [0]).map(() => true);
    const products = placed.flatMap((own, k) => {
      const coefficient = own.coefficient(parameters);
      areReal[k % areReal.length] &&= coefficient.im === 0;
      return modulus(coefficient) === 0
        ? []
        : own.units().map((unit) => weightedProduct(unit, coefficient, fluxes));
    });
    checkImaginaryUnit(setting, path, term, areReal);
    if (term.within && setting.lattice.infinite && !isPlane(source))
      checkSharpEnd(setting, path, products);
    return tail ? products.map((product) => ({ ...product, tail })) : products;
  });
}
