/** Brings a unit cell on the CPU into Schmidt form, with nothing to await. So it takes powers of the transfer matrix, and no Krylov solver. */

import { realOf, ruleOf } from "@unitensor/core-storage";
import { cpu, NumericalError, ones, scope, tensor } from "@unitensor/core-tensor";
import { zeroNorm } from "../../errors.js";
import type { SvdResult } from "../../linalg/svd.js";
import { svd } from "../../linalg/svd.js";
import { contract } from "../../network/contract.js";
import { UniTensor } from "../../tensor/unitensor.js";
import type { SchmidtForm } from "../measure/schmidt-form.js";
import type { End } from "../sectors/basis.js";
import { OPPOSITE } from "../sectors/basis.js";
import { diagonalBeside } from "../sectors/matrix.js";
import { tensorOf, turned } from "../sectors/sites.js";
import { isometryOnCpu } from "../sectors/split.js";
import { orthogonalize, timesMatrix } from "../states/canonical.js";
import type { UnitCell } from "./cell.js";
import { schmidtValuesOf } from "./cell.js";
import { inOrderFrom } from "./transfer.js";

/** In epsilons: the change of a fixed point that counts as none, and a weight that is rounding error. */
const ROUNDING = 64;
/** Within so many passes through the cell, the change must fall to this share. */
const [PATIENCE, LEAST_FALL] = [1000, 0.7];

/** Tensors times a matrix on their bond at `end`, as isometries from that end, and the matrix that they leave. */
function orthogonalized(
  end: End,
  first: UniTensor,
  tensors: readonly UniTensor[],
): { isometries: UniTensor[]; matrix: UniTensor } {
  let matrix = first;
  const isometries = inOrderFrom(end, tensors).map((tensor) => {
    const split = orthogonalize(end, timesMatrix(end, matrix, tensor));
    matrix = split.matrix;
    return split.isometry;
  });
  return { isometries: inOrderFrom(end, isometries), matrix };
}

/** The singular vectors on the far side and the values of the matrix X whose square is the fixed point of the transfer matrix from `end`. */
function fixedRoot(
  op: string,
  end: End,
  tensors: readonly UniTensor[],
  guess: UniTensor,
): SvdResult {
  const rounding = ROUNDING * ruleOf(guess.dtype).epsilon;
  const squareOf = (root: UniTensor): UniTensor =>
    contract(
      root.relabel({ [end]: "k" }),
      root.dagger().relabel({ [end]: "k", [OPPOSITE[end]]: "bra" }),
    );
  let root = guess;
  for (let passes = 1, before = Infinity; ; passes++) {
    const [next, change] = scope(() => {
      const { matrix } = orthogonalized(end, root, tensors);
      const norm = matrix.norm().item();
      if (norm === 0) throw zeroNorm(op, "the state");
      const unit = matrix.scale(1 / norm);
      return [unit, squareOf(unit).sub(squareOf(root)).norm().item()] as const;
    });
    root.dispose();
    root = next;
    if (change <= rounding)
      return svd(root, {
        left: ["left"],
        labels: ["l", "r"],
        truncate: { minSingularValue: Math.sqrt(rounding) },
      });
    if (passes % PATIENCE > 0) continue;
    if (change > LEAST_FALL * before)
      throw new NumericalError(
        "NO_CONVERGENCE",
        `${op}: the state has not settled after ${passes} cells, and so is not injective, or hardly. If it is a sum of translations of one state, give that state on a cell of its own period.`,
      );
    before = change;
  }
}

/** Isometries from the right with the state of some tensors on the CPU, and the Schmidt values before the first. */
export function cellInSchmidtForm(
  op: string,
  given: readonly UniTensor[],
): { tensors: UniTensor[]; values: number[] } {
  return scope(() => {
    const faulty = given.findIndex((own) => !Number.isFinite(own.norm().item()));
    if (faulty >= 0)
      throw new NumericalError("NOT_FINITE", `${op}: tensor ${faulty} holds NaN or infinity.`);
    const last = given.length - 1;
    const gauged = (
      tensors: readonly UniTensor[],
      before: UniTensor,
      after: UniTensor,
    ): UniTensor[] => {
      const closed = tensors.with(last, timesMatrix("right", after, tensors[last]));
      return closed.with(0, timesMatrix("left", before, closed[0]));
    };
    const identityOn = ([first]: readonly UniTensor[]): UniTensor =>
      UniTensor.diagonal(ones([first.shape[0]], { dtype: realOf(first.dtype), device: cpu }), {
        labels: ["left", "right"],
        bond: first.bond("left"),
      });
    const { u, s } = fixedRoot(op, "right", given, identityOn(given));
    const balanced = gauged(
      given,
      contract(s.pow(-1).relabel({ l: "k", r: "l" }), u.dagger()).permute(["k", "left"]),
      contract(u, s),
    );
    const { isometries } = orthogonalized("right", identityOn(balanced), balanced);
    const { s: schmidt, vh } = fixedRoot(op, "left", isometries, identityOn(isometries));
    const values = schmidt.diagonal().toArray() as number[];
    const norm = Math.hypot(...values);
    return {
      tensors: gauged(isometries, vh, vh.dagger()),
      values: values.map((value) => value / norm),
    };
  });
}

/** Takes over a cell, and turns its inner bonds into their Schmidt bases too. The `diagonals` are those of the inner bonds. */
export function schmidtFormOf({ state, schmidt }: UnitCell): SchmidtForm {
  const diagonals: UniTensor[] = [];
  for (let site = 0, bond = schmidt; site + 1 < state.sites.length; site++) {
    let values: number[] = [];
    const vectors = isometryOnCpu(
      turned(state.get("right", site).times(bond.transposed)).transposed,
      (spectrum) => {
        values = spectrum.values.flatMap((own: Float64Array) => [...own]);
        return spectrum.values.map(({ length }) => length);
      },
    );
    state.set(site, state.get("left", site).times(vectors.conjugate, 1, "left"));
    state.set(site + 1, state.get("right", site + 1).times(vectors));
    bond = diagonalBeside(vectors, values).transposed;
    const numbers = tensor(schmidtValuesOf({ state, schmidt: bond }), {
      dtype: realOf(bond.workspace.dtype),
      device: cpu,
    });
    diagonals.push(
      UniTensor.diagonal(numbers, { labels: ["l", "r"], bond: tensorOf(bond).bond("left") }),
    );
  }
  return { tensors: state.tensors(), diagonals };
}
