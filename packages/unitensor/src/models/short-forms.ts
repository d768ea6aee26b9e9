/** Names that stand for a whole multiplet of operators. Two of them make a scalar: S·S, or a hop summed over spin. */

import { scaled } from "../runtime/complex.js";
import type { Local, Site } from "./site.js";

export interface ShortForm {
  readonly partner: string;
  /** The products that it makes with its partner: a weight, its own operator and the partner's. */
  readonly products: readonly (readonly [number, string, string])[];
  /** The factors that make its own operators, in that order, a tensor operator. */
  readonly factors: readonly number[];
  /** The sum of the products, over the two tensor operators coupled to spin zero. */
  readonly scale: number;
}

export const SHORT_FORMS: ReadonlyMap<string, ShortForm> = new Map<string, ShortForm>([
  [
    "S",
    {
      partner: "S",
      products: [
        [0.5, "S+", "S-"],
        [1, "Sz", "Sz"],
        [0.5, "S-", "S+"],
      ],
      factors: [-Math.SQRT1_2, 1, Math.SQRT1_2],
      scale: -Math.sqrt(3),
    },
  ],
  [
    "Cdag",
    {
      partner: "C",
      products: [
        [1, "Cdagup", "Cup"],
        [1, "Cdagdn", "Cdn"],
      ],
      factors: [1, 1],
      scale: -Math.SQRT2,
    },
  ],
  [
    "C",
    {
      partner: "Cdag",
      products: [
        [1, "Cdn", "Cdagdn"],
        [1, "Cup", "Cdagup"],
      ],
      factors: [1, -1],
      scale: Math.SQRT2,
    },
  ],
]);

export const hasParts = (site: Site, { products }: ShortForm): boolean =>
  products.every(([, own]) => site.has(own));

export function tensorOperatorOf(
  op: string,
  site: Site,
  { products, factors }: ShortForm,
): Required<Local> {
  const parts = products.map(([, own]) => site.operator(op, own));
  const members = parts.map(({ matrix }, i) =>
    matrix.map((row) => row.map((entry) => scaled(entry, factors[i]))),
  );
  return { ...parts[0], members };
}
