import { ruleOf } from "@unitensor/core-storage";
import {
  type Complex,
  conj,
  cpu,
  linalg,
  matmul,
  ones,
  random,
  scope,
  type Tensor,
} from "@unitensor/core-tensor";
import type { UniTensor } from "../../unitensor.js";
import { ModelError } from "../errors.js";
import type { Mpo } from "../mpo.js";
import { readAll } from "../site-tensors.js";

/** Several, so that a mean that is small by chance does not make rounding errors look large. */
const PROBES = 4;

/** The means of an MPO in random product states, all times one positive factor. */
function probe(operators: readonly UniTensor[]): Complex[] {
  const start: Tensor = ones([PROBES, 1, 1], { dtype: "float64", device: cpu });
  const means = operators.reduce(
    (edge, operator, site) =>
      scope(() => {
        const [left, d, , right] = operator.shape;
        const raw = random.normal([PROBES, 1, d], { seed: site, dtype: "complex128", device: cpu });
        const state = raw.div(linalg.norm(raw, { axis: -1, keepDims: true }));
        const projector = conj(state)
          .reshape([PROBES, d, 1])
          .mul(state)
          .reshape([PROBES, 1, d * d]);
        const open = matmul(edge, operator.toDense().reshape([left, d * d * right]));
        const next = matmul(projector, open.reshape([PROBES, d * d, right]));
        return next.div(linalg.norm(next).item() || 1);
      }),
    start,
  );
  return means.reshape([PROBES]).toArray() as Complex[];
}

/** Refuses an operator whose terms showed it not to be Hermitian. */
export function checkTermsHermitian(
  op: string,
  { origin }: Mpo,
  remedy = "Add the conjugate term",
): void {
  if (origin?.unpaired === undefined) return;
  const { term, index } = origin.unpaired;
  throw new ModelError(
    "NOT_HERMITIAN",
    `${op}: the Hamiltonian is not Hermitian, since the term ${term} is not matched by its ` +
      `conjugate. ${remedy}, or correct the coefficient.`,
    index,
  );
}

/** Refuses an operator that its terms, or else its tensors, show not to be Hermitian. */
export async function checkHermitian(op: string, hamiltonian: Mpo): Promise<void> {
  checkTermsHermitian(op, hamiltonian);
  if (hamiltonian.origin) return;
  const means = probe(await readAll(hamiltonian));
  // The means have norm 1 together, unless all are zero.
  if (means.some(({ im }) => Math.abs(im) > ruleOf(hamiltonian.dtype).epsilon ** (2 / 3))) {
    throw new ModelError(
      "NOT_HERMITIAN",
      `${op}: the Hamiltonian is not Hermitian, since its mean in some states is not real. Check the ` +
        "order of the legs site' and site, and add any missing conjugate terms.",
    );
  }
}
