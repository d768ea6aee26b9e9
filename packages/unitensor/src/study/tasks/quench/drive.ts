/** Terms of a quench whose coefficients depend on the time. */

import { isRecord } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Product } from "../../../models/terms.js";
import { minus, modulus, plus, scaled, ZERO } from "../../../runtime/complex.js";
import {
  dependsOn,
  namesOf,
  type Parameter,
  type Parameters,
  used,
} from "../../file/expression.js";
import { parse } from "../../file/fields.js";
import { inputsOf } from "../../file/parameters.js";
import {
  compiled,
  fluxesOf,
  type PlacedTerm,
  placedTerms,
  weightedProduct,
} from "../../file/repeated.js";
import type { Setting } from "../../file/schema.js";
import type { Path } from "../../file/source.js";
import { warn } from "../../file/suspects.js";
import { type Coefficient, coefficient } from "../../file/term-schema.js";
import {
  checkHamiltonian,
  explicitTerm,
  firstOperatorOf,
  productsOfEntries,
} from "../../file/terms.js";
import { formatSmall } from "../../format.js";
import { timeAfter } from "../../stepping/schema.js";
import type { TermSize } from "../../stepping/step-error.js";
import { localSize, WORRYING_ERROR } from "../../stepping/step-error.js";

/** The name of the time in expressions, unless the model has a parameter of that name. */
export const TIME = "time";

/** The products of each entry at some time. Those of a drive are always the same in number, even where they are zero. */
export interface DrivenTerms {
  readonly constant: readonly Product[][];
  drivenAt(time: number): Product[][];
  drivenWith(parameters: Parameters): Product[][];
}

/** The two points of Gauss's rule, which no period of a drive is likely to hit as it may hit the middle of each step. */
const GAUSS_SHARES = [0.5 - Math.sqrt(1 / 12), 0.5 + Math.sqrt(1 / 12)];
/** A drive with more independent parts is checked at every time. */
const MAX_RANK = 64;

function explicitPlaced(setting: Setting, path: Path, entry: readonly unknown[]): PlacedTerm[] {
  const { source, parameters } = setting;
  const written = parse(source, [...path, 0], coefficient, entry[0], parameters);
  const weight =
    written !== undefined &&
    source.attempt([...path, 0], () => compiled(written, namesOf(parameters)));
  const products = explicitTerm(setting, path, entry.with(0, 1));
  if (!weight || !products) return [];
  return [
    {
      coefficient: (values) => weight((name) => used(values.get(name) as Parameter)),
      units: () => products.map((product) => ({ product, isConjugate: false, turns: [] })),
    },
  ];
}

/**
 * Nothing if no entry depends on the `time`, which the parameters of the `setting` have at 0.
 * Mistakes go to its source.
 */
export function drivenTerms(
  setting: Setting,
  path: Path,
  entries: readonly unknown[],
  time: Parameter,
  parametersAt: (time: number) => Parameters,
): DrivenTerms | undefined {
  const { source, file, parameters } = setting;
  const varies = (value: unknown): boolean =>
    !Number.isFinite(value) &&
    inputsOf([value ?? 0].flat(2) as Coefficient).some((name) =>
      dependsOn(parameters.get(name), time),
    );
  const isDriven = entries.map((entry) => {
    if (Array.isArray(entry)) return varies(entry[0]) && firstOperatorOf(setting, entry) === 1;
    return (
      isRecord(entry) && [entry.coefficient, entry.coefficients, file.lattice?.flux].some(varies)
    );
  });
  if (!isDriven.includes(true)) return undefined;
  const placed = entries.map((entry, k) => {
    if (!isDriven[k]) return [];
    const own = Array.isArray(entry)
      ? explicitPlaced(setting, [...path, k], entry)
      : placedTerms(setting, [...path, k], entry as Record<string, unknown>)?.placed;
    return (
      source.attempt([...path, k], () => own?.map((term) => ({ ...term, all: term.units() }))) ?? []
    );
  });
  const constant = productsOfEntries(setting, path, entries, (k) => !isDriven[k]) ?? [];
  const drivenWith = (values: Parameters): Product[][] => {
    const fluxes = source.attempt(["lattice", "flux"], () => fluxesOf(setting, values)) ?? [];
    const productsOf = (own: (typeof placed)[number]): Product[] =>
      own.flatMap((term) => {
        const weight = term.coefficient(values);
        return term.all.map((unit) => weightedProduct(unit, weight, fluxes));
      });
    return placed.map((own, k) => source.attempt([...path, k], () => productsOf(own)) ?? []);
  };
  return { constant, drivenWith, drivenAt: (now) => drivenWith(parametersAt(now)) };
}

export function termsAt({ constant, drivenAt }: DrivenTerms, time: number): Product[] {
  return [...constant, ...drivenAt(time)].flat().filter((term) => modulus(term.coefficient) > 0);
}

/** Adds a vector to an orthonormal basis, and says whether it lay outside its span. */
function extendsSpan(basis: number[][], vector: readonly number[]): boolean {
  const normOf = (values: readonly number[]): number =>
    Math.sqrt(values.reduce((sum, x) => sum + x * x, 0));
  const rest = [...vector];
  for (let pass = 0; pass < 2; pass++)
    for (const unit of basis) {
      const overlap = unit.reduce((sum, x, i) => sum + x * rest[i], 0);
      for (let i = 0; i < rest.length; i++) rest[i] -= overlap * unit[i];
    }
  const norm = normOf(rest);
  if (norm <= 1e-13 * normOf(vector)) return false;
  if (basis.length < MAX_RANK) basis.push(rest.map((x) => x / norm));
  return true;
}

/**
 * Checks the Hamiltonian within each step, at the `shares` at which it is taken, and at each time that is measured. It warns
 * of a step that cannot follow it.
 * The checks are linear in the coefficients, so only a time whose coefficients are new needs them.
 */
export function checkDrive(
  setting: Setting,
  path: Path,
  drive: DrivenTerms,
  {
    time,
    steps,
    every,
    shares,
  }: Readonly<Record<"time" | "steps" | "every", number>> & { readonly shares: readonly number[] },
): TermSize {
  const { source } = setting;
  const [before, { circumstance }, step] = [source.complaints, source, time / steps];
  const basis: number[][] = [];
  let [size, peak, worst, errors, terms] = [0, 0, 0, [] as Complex[], [] as Product[]];
  const coefficientsAt = (now: number): Complex[] => {
    source.circumstance = `${circumstance} This is at the time ${Number(now.toPrecision(6))}.`;
    const groups = drive.drivenAt(now);
    terms = groups.flat();
    const values = terms.map((term) => term.coefficient);
    if (source.complaints > before) return values;
    if (extendsSpan(basis, [1, ...values.flatMap(({ re, im }) => [re, im])]))
      checkHamiltonian(
        setting,
        path,
        groups.map((own, k) => [...drive.constant[k], ...own]),
      );
    return values;
  };
  coefficientsAt(0);
  for (let done = 0; done < steps && source.complaints === before; done++) {
    const taken = shares.map((share) => coefficientsAt((done + share) * step));
    const own = localSize(terms);
    if (own > size) [size, peak] = [own, done];
    const [first, second] = GAUSS_SHARES.map((share) => coefficientsAt((done + share) * step));
    if ((done + 1) % every === 0 || done + 1 === steps)
      coefficientsAt(timeAfter(done + 1, { time, steps }));
    if (source.complaints > before) break;
    errors = taken[shares.length >> 1].map((middle, k) =>
      plus(
        errors[k] ?? ZERO,
        scaled(minus(scaled(plus(first[k], second[k]), 1 / 2), middle), step),
      ),
    );
    worst = Math.max(worst, localSize(terms, errors.map(modulus)));
  }
  source.circumstance = circumstance;
  // A method of fourth order follows what the midpoint rule misses.
  const error = shares.length > 1 ? worst ** 2 : worst;
  if (error > WORRYING_ERROR)
    warn(
      setting,
      ["quench", "time"],
      `the step of ${Number(step.toPrecision(6))} is too long to follow the drive, whose integral over time it misses by about ${formatSmall(error)} on a site. Take a shorter step.`,
    );
  return { size: size + localSize(drive.constant.flat()), peak };
}
