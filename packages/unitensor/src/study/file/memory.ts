import type { Truncation } from "../../linalg/truncation.js";
import type { Chain } from "../../models/chain.js";
import { checkFits } from "../../runtime/machine.js";

/** No U(1) symmetry leaves much less of a large tensor than this. */
const U1_FILL = 0.1;

/**
 * Refuses a run whose state and edges alone would outgrow the machine. With a rule on the singular values,
 * the bonds may stay far below `maxDim`, so only the operators count then.
 */
export function checkMemory(
  chain: Chain,
  rules: Truncation & { maxDim: number },
  hasValueRule: boolean,
  isInfinite: boolean,
  elementBytes: number,
): void {
  const dims = Array.from({ length: chain.length }, (_, i) => chain.site(i).states.length);
  const total = dims.reduce((sum, d) => sum + Math.log(d), 0);
  let [elements, work, left] = [0, 0, 0];
  dims.forEach((d, i) => {
    left += Math.log(d);
    const bond = hasValueRule
      ? 1
      : Math.min(rules.maxDim, isInfinite ? Infinity : Math.exp(Math.min(left, total - left)));
    const pair = d * (dims[i + 1] ?? 1);
    elements += bond ** 2 * (d + 2) + pair ** 2;
    work = Math.max(work, 4 * bond ** 2 * pair);
  });
  const fill = chain.symmetries.reduce(
    (share, { modulus }) => share * (modulus === 0 ? U1_FILL : 1 / modulus),
    1,
  );
  checkFits(
    "model",
    "even the least that this run holds",
    (elements + work) * fill * elementBytes,
    "Lower maxDim, or let maxDiscardedWeight choose the bonds.",
  );
}
