import { type End, OPPOSITE } from "../environments.js";
import { Formula } from "../formula.js";

export type Mirrored<Name extends string> = Readonly<Record<End, Formula<Name>>>;

/**
 * A formula for the left end, with its mirror image. There every list of legs runs backwards, except
 * that an operator's legs on a site stay in their order: (`site`, `s`) or (`next`, `t`).
 */
export function mirrored<Name extends string>(
  tensors: Readonly<Record<Name, readonly string[]>>,
  output: readonly string[],
): Mirrored<Name> {
  const opposite: Record<string, string> = { ...OPPOSITE };
  if (output.includes("next")) Object.assign(opposite, { site: "next", next: "site" });
  const reflect = (indices: readonly string[]): string[] =>
    indices.map((index) => opposite[index] ?? index).reverse();
  const partners: Record<string, string> = { site: "s", s: "site", next: "t", t: "next" };
  const images = Object.entries<readonly string[]>(tensors).map(([name, indices]) => [
    name,
    reflect(name === "operator" ? indices.map((index) => partners[index] ?? index) : indices),
  ]);
  return {
    left: new Formula(tensors, output),
    right: new Formula(Object.fromEntries(images), reflect(output)),
  };
}
