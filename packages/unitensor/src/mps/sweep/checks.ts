/** What the solvers ask of a Hamiltonian and a state. */

import { ruleOf } from "@unitensor/core-storage";
import { invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, cpu, NumericalError, random, scope } from "@unitensor/core-tensor";
import { LegError } from "../../errors.js";
import { ModelError } from "../../models/errors.js";
import { checkOrigin } from "../../models/hermiticity.js";
import { isFiniteComplex, modulus, ONE, scaled } from "../../runtime/complex.js";
import { isZeroCharge } from "../../symmetry/symmetry.js";
import { JordanMpo } from "../mpo/jordan.js";
import { Mpo } from "../mpo/mpo.js";
import { Mps } from "../mps.js";
import { checkCompatible, readAll } from "../site-tensors.js";
import { totalCharge } from "../states/canonical.js";

/** Several, so that a value that is small by chance does not make rounding errors look large. */
const PROBES = 4;

/** The vectors, divided by their norm together unless that is zero. */
function normalised(vectors: readonly Complex[][]): Complex[][] {
  const norm = vectors.flat().reduce((sum, entry) => Math.hypot(sum, modulus(entry)), 0) || 1;
  return vectors.map((vector) => vector.map((entry) => scaled(entry, 1 / norm)));
}

/** The expectation values of an MPO in random product states, all times one positive factor. */
function probe({ tensors }: JordanMpo): Complex[] {
  let environments = Array.from({ length: PROBES }, () => [ONE]);
  for (const [seed, tensor] of tensors.entries()) {
    const draws = scope(() =>
      random
        .normal([PROBES, tensor.dims.site], { seed, dtype: "complex128", device: cpu })
        .toArray(),
    );
    const grown = environments.map((before, k) => {
      const [state] = normalised([(draws as Complex[][])[k]]);
      return tensor.absorbProduct("left", before, state);
    });
    environments = normalised(grown);
  }
  return environments.flat();
}

export const notHermitian = (op: string): ModelError =>
  new ModelError(
    "NOT_HERMITIAN",
    `${op}: the Hamiltonian is not Hermitian, since its expectation value in some states is not real. Check the ` +
      "order of the legs site' and site, and add any missing conjugate terms.",
  );

export function checkProblem(op: string, hamiltonian: Mpo, state: Mps, name: string): void {
  if (!(hamiltonian instanceof Mpo))
    throw invalidArgument(op, "the Hamiltonian", "an Mpo", hamiltonian);
  if (!(state instanceof Mps)) throw invalidArgument(op, name, "an Mps", state);
  checkCompatible(op, hamiltonian, state, ["the Hamiltonian", name]);
}

/** The Hamiltonian as the solvers read it. If it must be `hermitian`, its terms, or else its tensors, must show that. */
export async function readHamiltonian(
  op: string,
  hamiltonian: Mpo,
  hermitian = true,
): Promise<JordanMpo> {
  if (hermitian) checkOrigin(op, hamiltonian.origin);
  const tensors = await readAll(hamiltonian);
  const mpo = JordanMpo.of(tensors);
  if (!mpo.tensors.every(({ entries }) => entries.every(({ value }) => isFiniteComplex(value))))
    throw new NumericalError(
      "NOT_FINITE",
      `${op}: the Hamiltonian holds NaN or infinity. Check its coefficients.`,
    );
  // The values have norm 1 together, unless all are zero.
  const values = hermitian && !hamiltonian.origin ? probe(mpo) : [];
  const epsilon = Math.max(ruleOf(hamiltonian.dtype).epsilon, Number.EPSILON);
  if (values.some(({ im }) => Math.abs(im) > epsilon ** (2 / 3))) throw notHermitian(op);
  if (!isZeroCharge(totalCharge(tensors)))
    throw new LegError(
      "CHARGE_MISMATCH",
      `${op}: the Hamiltonian changes a conserved quantity. Conserve less.`,
    );
  return mpo;
}
