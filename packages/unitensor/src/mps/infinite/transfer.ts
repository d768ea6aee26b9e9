/** The transfer matrix of a cell, whose tensors are on the CPU: its fixed points, and what decays most slowly. */
import { ruleOf } from "@unitensor/core-storage";
import { abs, cpu, eye, real, scope } from "@unitensor/core-tensor";
import type { Bond } from "../../bonds/bond.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  compareLists,
  isZeroCharge,
  negatedCharge,
} from "../../bonds/symmetry.js";
import { arnoldi } from "../../krylov/eigensolvers.js";
import { eigh } from "../../linalg/eigen.js";
import { contract, inner } from "../../tensor/contract.js";
import { UniTensor } from "../../tensor/unitensor.js";
import { type End, grow } from "../environments.js";
import { conjugate, modulus, over } from "../model/complex.js";
import { splitOff, timesMatrix } from "../states/canonical.js";

const LABELS = ["row", "column"] as const;

/** Takes a matrix on the bond between cells through one cell, from `end`. */
function through(end: End, cell: readonly UniTensor[], matrix: UniTensor): UniTensor {
  const ordered = end === "left" ? cell : cell.toReversed();
  const result = ordered.reduce((edge, ket) => grow(end, edge, { bra: ket, ket }), matrix);
  return result.relabel((label) => LABELS[result.labels.indexOf(label)]);
}

function identityOn(bond: Bond, { dtype }: UniTensor): UniTensor {
  return UniTensor.from(eye(bond.dim, { dtype, device: cpu }), {
    labels: [...LABELS],
    bonds: [bond, bond.flip()],
  });
}

/** The eigenvectors of a fixed point that is found from `guess`, with the roots of its eigenvalues, but for rounding errors. */
async function rootOfFixedPoint(
  end: End,
  cell: readonly UniTensor[],
  guess: UniTensor,
): Promise<{ vectors: UniTensor; roots: UniTensor }> {
  const options = { which: "largestReal", explore: false } as const;
  const {
    vectors: [found],
  } = await arnoldi((matrix: UniTensor) => through(end, cell, matrix), guess, options);
  return scope(() => {
    const phase = inner(guess, found).complexItem();
    const upright = found.scale(over(conjugate(phase), { re: modulus(phase), im: 0 }));
    const point = cell.some(({ dtype }) => ruleOf(dtype).kind === "complex")
      ? upright
      : upright.map(real);
    const hermitian = point.add(point.dagger().relabel({ row: "column", column: "row" })).div(2);
    const { epsilon } = ruleOf(point.dtype);
    const { vectors, values } = eigh(hermitian, {
      left: ["row"],
      right: ["column"],
      labels: ["l", "r"],
      truncate: { minSingularValue: epsilon },
    });
    return { vectors, roots: values.map(abs).pow(0.5) };
  });
}

/** The cell with one matrix before it and another after it. */
function framed(before: UniTensor, cell: readonly UniTensor[], after: UniTensor): UniTensor[] {
  const opened = cell.with(0, timesMatrix("left", before, cell[0]));
  return opened.with(-1, timesMatrix("right", after, opened[opened.length - 1]));
}

/** Isometries from the right for a row of tensors, and the matrix of norm 1 that is left before them. */
export function swept(tensors: readonly UniTensor[]): {
  isometries: UniTensor[];
  matrix: UniTensor;
} {
  return scope(() => {
    const isometries: UniTensor[] = [];
    let matrix: UniTensor | undefined;
    for (let i = tensors.length - 1; i >= 0; i--) {
      const parts = splitOff(
        "right",
        matrix ? timesMatrix("right", matrix, tensors[i]) : tensors[i],
      );
      [isometries[i], matrix] = [parts.isometry, parts.matrix.div(parts.matrix.norm())];
    }
    return { isometries, matrix: matrix as UniTensor };
  });
}

/**
 * Brings a cell that is nearly right-canonical into Schmidt form at its first bond. `centre` is a guess at the
 * matrix there.
 */
export async function canonicalCell(
  cell: readonly UniTensor[],
  centre: UniTensor,
): Promise<{ tensors: UniTensor[]; values: number[] }> {
  const right = await rootOfFixedPoint("right", cell, identityOn(cell[0].bond("left"), cell[0]));
  const { isometric, guess } = scope(() => {
    const { vectors, roots } = right;
    const root: UniTensor = contract(vectors, roots);
    const inverse: UniTensor = contract(
      roots.pow(-1).relabel({ l: "k", r: "l" }),
      vectors.dagger(),
    );
    const { isometries, matrix } = swept(framed(inverse, cell, root));
    const weights: UniTensor = contract(centre.relabel({ right: "row" }), root).relabel({
      r: "column",
    });
    return {
      // The matrix is a multiple of the identity.
      isometric: isometries.with(
        0,
        timesMatrix("left", matrix.scale(Math.sqrt(matrix.shape[0])), isometries[0]),
      ),
      guess: contract(weights.dagger().relabel({ column: "row" }), weights),
    };
  });
  const { vectors, roots } = await rootOfFixedPoint("left", isometric, guess);
  return scope(() => ({
    tensors: framed(vectors.dagger(), isometric, vectors),
    values: roots.div(roots.norm()).diagonal().toArray() as number[],
  }));
}

/** The charges that a matrix on this bond can have, without the negative of any other. */
function chargesOn({ symmetries, charges }: Bond): Charge[] {
  const differences = charges
    .flatMap((a) => charges.map((b) => addCharges(symmetries, a, b, -1)))
    .filter((charge) => compareLists(charge, negatedCharge(symmetries, charge)) >= 0);
  return [...new Map(differences.map((charge) => [chargeKey(charge), charge])).values()];
}

/** The largest magnitude of an eigenvalue but the first, of one charge or of any. The cell is right-canonical. */
export async function slowestDecay(
  cell: readonly UniTensor[],
  only: Charge | undefined,
  signal: AbortSignal | undefined,
): Promise<number> {
  const [bond, { dtype }] = [cell[0].bond("left"), cell[0]];
  let largest = 0;
  for (const charge of only ? [only] : chargesOn(bond)) {
    using start = UniTensor.random({
      labels: [...LABELS],
      bonds: [bond, bond.flip()],
      charge,
      dtype,
      device: cpu,
      seed: 1,
    });
    const count = isZeroCharge(charge) ? 2 : 1;
    if (start.blocks().reduce((size, { values }) => size + values.size, 0) < count) continue;
    const options = { count, explore: false, tolerance: Math.sqrt(ruleOf(dtype).epsilon), signal };
    const { values } = await arnoldi(
      (matrix: UniTensor) => through("right", cell, matrix),
      start,
      options,
    );
    largest = Math.max(largest, modulus(values[count - 1]));
  }
  return largest;
}
