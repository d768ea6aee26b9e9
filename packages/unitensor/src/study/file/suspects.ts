/** Warnings about what a model file may well not mean. It runs as it is written all the same. */
import { describe, suggest } from "@unitensor/core-storage/validation";
import type { Lattice } from "../../models/lattice.js";
import { tokensOf } from "./expression.js";
import type { Reading, RepeatedTerm } from "./schema.js";
import type { Path } from "./source.js";

export function warn({ source, warnings }: Reading, path: Path, message: string): void {
  warnings.add(source.warningAt(path, message));
}

/**
 * The site `i` or `j`, where it stands as the imaginary unit would: as a factor in `exp`, or in a
 * coefficient that is to be conjugated. A decay such as `exp(-i / xi)` is left alone.
 */
function seemingUnit(text: string, isConjugated: boolean): string | undefined {
  const tokens = tokensOf(text);
  const functions: string[] = [];
  return tokens.find((token, k) => {
    const around = [tokens[k - 1], tokens[k + 1]];
    if (token === "(") functions.push(/^\p{L}/u.test(around[0] ?? "") ? around[0] : "");
    if (token === ")") functions.pop();
    if (token !== "i" && token !== "j") return false;
    if (around.some((own) => /^(?:[\^%<>=!]|\*\*)/.test(own ?? ""))) return false;
    const within = functions.findLast(Boolean);
    if (within !== undefined) return within === "exp" && around.includes("*");
    const isWhole =
      functions.length === 0 && tokens.every((own, n) => n === 0 || !"+-".includes(own));
    return isConjugated && (isWhole || around.includes("*"));
  });
}

/** For a term whose coefficients have all come out real. */
export function checkImaginaryUnit(reading: Reading, path: Path, term: RepeatedTerm): void {
  for (const text of term.coefficients ?? [term.coefficient]) {
    const name = typeof text === "string" && seemingUnit(text, term.plusConjugate === true);
    if (name)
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
  const { repeated, closed } = reading.lattice.bonds({ order: neighbour, direction });
  if (repeated)
    warn(
      reading,
      path,
      `two bonds around a periodic direction fall on one pair of sites, such as ${repeated.join(" and ")}. The pair gets the term once, where TeNPy adds it for each bond. For that, give each direction a term of its own, and double those that still get this warning.`,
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
    const others = Object.keys(file.parameters ?? {}).filter((own) => !scanned.includes(own));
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
