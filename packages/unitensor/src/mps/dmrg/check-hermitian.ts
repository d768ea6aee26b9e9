import { dtypes } from "@unitensor/core-storage";
import { scope } from "@unitensor/core-tensor";
import { contract } from "../../contract.js";
import { Network } from "../../network.js";
import type { UniTensor } from "../../unitensor.js";
import { unitTensor } from "../environments.js";
import { ModelError } from "../errors.js";
import type { Mpo } from "../mpo.js";
import { tensorsOf } from "../site-tensors.js";

const transfer = new Network({
  tensors: { edge: ["u", "v"], first: ["u", "p", "q", "0"], second: ["v", "q", "p", "1"] },
  output: ["0", "1"],
});

/** The trace of the product of two MPOs over that of the identity, as a tensor of rank 0. */
function meanTrace(firsts: readonly UniTensor[], seconds: readonly UniTensor[]): UniTensor {
  const end = (i: number, axis: number): UniTensor =>
    unitTensor(
      [firsts[i], seconds[i]].map(({ bonds }) => bonds[axis].flip()),
      firsts[i],
    );
  const edge = firsts.reduce(
    (before, first, i) => {
      using used = before;
      using grown = transfer.contract({ edge: used, first, second: seconds[i] });
      return grown.div(first.bonds[1].dim);
    },
    end(0, 0),
  );
  return contract(edge, end(firsts.length - 1, 3));
}

/** ‖H − H†‖² over 2‖H‖², which is 1 − Re tr(H H) / tr(H† H). */
async function squaredDefect(operators: readonly UniTensor[]): Promise<number> {
  const adjoints = (): UniTensor[] =>
    operators.map((tensor) => tensor.dagger().permute(["left", "site", "site'", "right"]));
  using square = scope(() => meanTrace(operators, operators));
  using squaredNorm = scope(() => meanTrace(adjoints(), operators));
  const [a, b] = await Promise.all([square.read(), squaredNorm.read()]);
  return 1 - a.complexItem().re / b.complexItem().re;
}

/** Refuses an operator whose terms showed it not to be Hermitian. */
export function checkTermsHermitian(
  op: string,
  { hermiticity }: Mpo,
  remedy = "Add the conjugate term",
): void {
  if (typeof hermiticity === "string") return;
  throw new ModelError(
    "NOT_HERMITIAN",
    `${op}: the Hamiltonian is not Hermitian, since the term ${hermiticity.term} is not matched by its ` +
      `conjugate. ${remedy}, or correct the coefficient.`,
    hermiticity.index,
  );
}

/** Refuses an operator that its terms, or else its tensors, show not to be Hermitian. */
export async function checkHermitian(op: string, hamiltonian: Mpo): Promise<void> {
  checkTermsHermitian(op, hamiltonian);
  if (hamiltonian.hermiticity === "hermitian") return;
  const defect = await squaredDefect(tensorsOf(hamiltonian));
  // The two traces nearly cancel, so only defects well above their rounding errors can be seen.
  if (defect > dtypes[hamiltonian.dtype].epsilon ** (2 / 3)) {
    throw new ModelError(
      "NOT_HERMITIAN",
      `${op}: the Hamiltonian differs from its adjoint by ${Math.sqrt(2 * defect).toPrecision(2)} of its ` +
        "norm, but must be Hermitian. Check the order of the legs site' and site, and add any missing conjugate terms.",
    );
  }
}
