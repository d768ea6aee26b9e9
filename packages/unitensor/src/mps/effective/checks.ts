/** What the solvers ask of a Hamiltonian and a state. */
import { ruleOf } from "@unitensor/core-storage";
import { invalidArgument } from "@unitensor/core-storage/validation";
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
import { ModelError } from "../../models/errors.js";
import { checkOrigin } from "../../models/hermiticity.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { Mpo } from "../mpo/mpo.js";
import { Mps } from "../mps.js";
import { checkCompatible, readAll } from "../site-tensors.js";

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

export function checkProblem(op: string, hamiltonian: Mpo, state: Mps, name: string): void {
  if (!(hamiltonian instanceof Mpo))
    throw invalidArgument(op, "the Hamiltonian", "an Mpo", hamiltonian);
  if (!(state instanceof Mps)) throw invalidArgument(op, name, "an Mps", state);
  checkCompatible(op, hamiltonian, state, ["the Hamiltonian", name]);
}

/** Refuses an operator that its terms, or else its tensors, show not to be Hermitian. */
export async function checkHermitian(op: string, hamiltonian: Mpo): Promise<void> {
  checkOrigin(op, hamiltonian.origin);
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
