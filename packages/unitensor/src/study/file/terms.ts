/** Writes out the terms of a model file. */

import { describe, isRecord } from "@unitensor/core-storage/validation";
import type { UnitensorError } from "@unitensor/core-tensor";
import { checkOrigin, originOf } from "../../models/hermiticity.js";
import { stringSum } from "../../models/strings.js";
import type { MatrixTerm } from "../../models/terms.js";
import { type Product, parseTerm } from "../../models/terms.js";
import { zeroCharge } from "../../symmetry/symmetry.js";
import type { Field } from "./fields.js";
import { complex, parse, real } from "./fields.js";
import { isPlane } from "./plane.js";
import { repeatedProducts } from "./repeated.js";
import type { Setting } from "./schema.js";
import type { Path } from "./source.js";
import { hasSiteAsUnit } from "./suspects.js";
import { matrix } from "./term-schema.js";

const OP = "model";
const MAX_BLAMED = 10;
const siteNumber = real("the number of a site");

/** Whether a term that is written as a list may name the sites of other cells. On the plane, those have no numbers. */
const leavesCell = ({ source, lattice }: Setting): boolean => lattice.infinite && !isPlane(source);

const checked = (setting: Setting, term: Product["source"]): Product[] =>
  parseTerm(OP, setting.chain, term, undefined, leavesCell(setting) ? "infinite" : "finite");

/** Where its operators begin in a term that is written as a list: after the coefficient, unless that is left out. */
export function firstOperatorOf({ chain }: Setting, entry: readonly unknown[]): number {
  const [head] = entry;
  const isOperator = Array.isArray(head)
    ? Array.isArray(head[0])
    : chain.hasOperator(head as string);
  return entry.length % 2 === 0 && isOperator ? 0 : 1;
}

/** A term that is written as a list, with its expressions evaluated. */
export function writtenTerm(setting: Setting, path: Path, entry: unknown): MatrixTerm | undefined {
  const { source, parameters } = setting;
  if (!Array.isArray(entry))
    return source.complain(
      path,
      `the term ${describe(entry)} must be a list, such as [1, Sz, 0, Sz, 1].`,
    );
  const [first, before] = [firstOperatorOf(setting, entry), source.complaints];
  const fieldAt = (item: unknown, k: number): Field<unknown> | undefined => {
    if ((k - first) % 2 === 0) return Array.isArray(item) ? matrix : undefined;
    return Number.isFinite(item) ? undefined : k < first ? complex : siteNumber;
  };
  // A long table of terms has only plain numbers, and is neither parsed again nor copied.
  if (!entry.some(fieldAt)) return entry;
  const term = entry.map((item, k) => {
    const field = fieldAt(item, k);
    return field ? parse(source, [...path, k], field, item, parameters) : item;
  });
  return source.complaints > before ? undefined : term;
}

/** The products of a term that is written as a list. */
export function explicitTerm(
  setting: Setting,
  path: Path,
  entry: readonly unknown[],
): Product[] | undefined {
  const { source, chain } = setting;
  const term = writtenTerm(setting, path, entry);
  if (term === undefined) return undefined;
  const firstOperator = firstOperatorOf(setting, entry);
  const isNumber = (k: number): boolean => (k - firstOperator) % 2 !== 0;
  const blame = ({ code }: UnitensorError): Path => {
    const isSite = (site: unknown): site is number =>
      Number.isInteger(site) &&
      (leavesCell(setting) || ((site as number) >= 0 && (site as number) < chain.length));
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
  return source.attempt(blame, () => checked(setting, term));
}

/** The products of each entry of a list of terms that `isWanted`. Nothing if one has a mistake. */
export function productsOfEntries(
  setting: Setting,
  path: Path,
  entries: readonly unknown[],
  isWanted = (_: number): boolean => true,
): Product[][] | undefined {
  const { source } = setting;
  const before = source.complaints;
  const groups = entries.map((entry, k): Product[] => {
    if (source.isFull || !isWanted(k)) return [];
    if (Array.isArray(entry)) return explicitTerm(setting, [...path, k], entry) ?? [];
    if (isRecord(entry)) return repeatedProducts(setting, [...path, k], entry) ?? [];
    source.complain(
      [...path, k],
      `the term ${describe(entry)} must be a list, such as [0.1, Sz, 0], or a mapping with on, coefficient and ops.`,
    );
    return [];
  });
  return source.complaints > before || source.isFull ? undefined : groups;
}

/** The terms of a Hamiltonian, which are Hermitian together and keep what is conserved. Nothing if one has a mistake. */
export function hamiltonianTerms(
  setting: Setting,
  path: Path,
  entries: readonly unknown[],
): Product[] | undefined {
  // Only the whole sum can be judged, since any term may make up for another.
  const groups = productsOfEntries(setting, path, entries);
  return groups && checkHamiltonian(setting, path, groups);
}

/** As `hamiltonianTerms`, for the products of each entry. */
export function checkHamiltonian(
  setting: Setting,
  path: Path,
  given: readonly Product[][],
): Product[] | undefined {
  const { source, chain } = setting;
  const [groups, before] = [[...given], source.complaints];
  const remedy = hasSiteAsUnit(setting)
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
