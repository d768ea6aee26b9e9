/** Warnings about what a model file may well not mean. It runs as it is written all the same. */

import { describe, suggest } from "@unitensor/core-storage/validation";
import type { Lattice } from "../../models/lattice.js";
import { distinctPairs } from "../../models/lattice.js";
import { NAME, tokensOf } from "./expression.js";
import type { Reading } from "./schema.js";
import type { Path } from "./source.js";
import type { RepeatedTerm } from "./term-schema.js";

export function warn({ source, warnings }: Reading, path: Path, message: string): void {
  warnings.add(source.warningAt(path, message));
}

/** Each `i` or `j` that is in no power, remainder or comparison, with the function that it is within. */
function* sitesIn(
  tokens: readonly string[],
): Generator<{ name: string; within?: string; k: number }> {
  const functions: string[] = [];
  for (const [k, name] of tokens.entries()) {
    if (name === "(") functions.push(NAME.test(tokens[k - 1] ?? "") ? tokens[k - 1] : "");
    if (name === ")") functions.pop();
    const isCounted = [tokens[k - 1], tokens[k + 1]].some((own) =>
      /^(?:[\^%<>=!]|\*\*)/.test(own ?? ""),
    );
    if ((name === "i" || name === "j") && !isCounted)
      yield { name, within: functions.findLast(Boolean), k };
  }
}

/** The site `i` or `j`, if it stands where the imaginary unit would. */
function seemingUnit(text: string, { on, plusConjugate }: RepeatedTerm): string | undefined {
  const tokens = tokensOf(text);
  // A field that is not conjugated can only be real, and so exp(-0.1 * i) is its decay.
  if (on === "sites" && !plusConjugate && !tokens.includes("pi")) return undefined;
  for (const { name, within, k } of sitesIn(tokens)) {
    const [before, after] = [
      tokens.slice(Math.max(0, k - 3), k).join(""),
      tokens.slice(k + 1, k + 3).join(""),
    ];
    const isFactor = before.endsWith("*") || after.startsWith("*");
    // As in exp(i), -i / 2 and (1 + i) / 2, but not in exp(-i / xi) or i + 1.
    const isLast = /(?:^|\()[-+]?$|[\d.][-+]$/.test(before) && /^(?:$|\)|\/[\d.])/.test(after);
    const mayBePhase = within === "exp" || (within === undefined && plusConjugate);
    if (mayBePhase && (isFactor || isLast)) return name;
  }
  return undefined;
}

const withSiteAsUnit = new WeakSet<Reading["warnings"]>();

/** Whether `checkImaginaryUnit` has warned at this point of the scan. */
export const hasSiteAsUnit = ({ warnings }: Reading): boolean => withSiteAsUnit.has(warnings);

/** `real` tells for each coefficient whether it has come out real everywhere. */
export function checkImaginaryUnit(
  reading: Reading,
  path: Path,
  term: RepeatedTerm,
  real: readonly boolean[],
): void {
  for (const [k, text] of (term.coefficients ?? [term.coefficient]).entries()) {
    const name = real[k] && typeof text === "string" && seemingUnit(text, term);
    if (!name) continue;
    withSiteAsUnit.add(reading.warnings);
    warn(
      reading,
      [...path, term.coefficients ? "coefficients" : "coefficient"],
      `${name} in ${describe(text)} is the number of a site, and so the coefficient is real. For the imaginary unit, write 1i or I. If the site is meant, abs(${name}) avoids this warning.`,
    );
  }
}

/** Other programs give such a pair of sites both bonds, and so twice the coefficient. */
export function checkBonds(
  reading: Reading & { readonly lattice: Lattice },
  path: Path,
  { neighbour, direction }: RepeatedTerm,
): void {
  const all = reading.lattice.couplings({ order: neighbour, direction });
  const kept = new Set(distinctPairs(all));
  const dropped = all.filter((bond) => !kept.has(bond)).map(({ sites }) => sites);
  const repeated = dropped.find(([i, j]) => i !== j)?.toSorted((a, b) => a - b);
  const closed = dropped.find(([i, j]) => i === j)?.[0];
  if (repeated)
    warn(
      reading,
      path,
      `two bonds around a periodic direction fall on one pair of sites, such as ${repeated.join(" and ")}. The pair gets the term once, where TeNPy adds it for each bond. For that, write the terms by displacement, which counts every bond.`,
    );
  if (closed !== undefined)
    warn(
      reading,
      path,
      `a bond around a periodic direction leads from a site back to itself, such as ${closed}. Such bonds are left out.`,
    );
}

/** Call it once all keys have been read. `isKey` tells whether a name is also a key of the model. */
export function checkScanIsUsed(reading: Reading, isKey: (name: string) => boolean): void {
  const { file, parameters } = reading;
  const scanned = Object.keys(file.scan ?? {});
  for (const name of scanned.filter((own) => !parameters.get(own)?.isUsed)) {
    const others = Object.keys(file.parameters ?? {}).filter(
      (own) => !scanned.includes(own) && parameters.get(own)?.isUsed,
    );
    const remedy = isKey(name)
      ? `A scan sets parameters and not keys, so also write ${name}: ${name} where that key belongs.`
      : others.length > 0
        ? `Use it, or scan another parameter. ${suggest(name, others)}`
        : "Use it in an expression.";
    warn(
      reading,
      ["scan", name],
      `the scan varies ${describe(name)}, which nothing uses, and so each of its values gives the same model. ${remedy}`,
    );
  }
}
