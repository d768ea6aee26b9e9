/** The transfer matrix of a unit cell, whose tensors are on the CPU: its fixed points, and what decays most slowly. */

import { ruleOf } from "@unitensor/core-storage";
import { abs, cpu, eye, real, scope, tensor } from "@unitensor/core-tensor";
import { arnoldi } from "../../krylov/eigensolvers.js";
import { eigh } from "../../linalg/eigen.js";
import { contract } from "../../network/contract.js";
import { Network } from "../../network/network.js";
import { conjugate, modulus, over } from "../../runtime/complex.js";
import type { Bond } from "../../structure/bond.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  compareLists,
  isZeroCharge,
  negatedCharge,
} from "../../symmetry/symmetry.js";
import { inner } from "../../tensor/contract.js";
import { UniTensor } from "../../tensor/unitensor.js";
import type { End } from "../sectors/basis.js";
import { orthogonalize, timesMatrix } from "../states/canonical.js";

const LABELS = ["row", "column"] as const;
/** In epsilons. States of less weight are noise, and would add false eigenvalues to the transfer matrix. */
const ROUNDING = 64;
const LEAST_SURVIVAL = 1e-3;

/** Isometries from the right, and the Schmidt values before the first. */
export interface UnitCell {
  readonly tensors: readonly UniTensor[];
  readonly values: readonly number[];
}

/**
 * One site of the transfer matrix. From the left, the rows of M belong to the bra, and from the right to the ket.
 *
 *     ┌── ket ──
 *     M    │
 *     └── bra ──
 */
const transfers = {
  left: new Network({
    tensors: { matrix: ["a'", "a"], ket: ["a", "s", "column"], bra: ["row", "s", "a'"] },
    output: LABELS,
    order: [["matrix", "ket"], "bra"],
  }),
  right: new Network({
    tensors: { matrix: ["b", "b'"], ket: ["row", "s", "b"], bra: ["b'", "s", "column"] },
    output: LABELS,
    order: [["matrix", "ket"], "bra"],
  }),
};

/** Takes a matrix on the bond between unit cells through one of them, from `end`. */
function transferMatrix(end: End, cell: readonly UniTensor[]): (start: UniTensor) => UniTensor {
  const sites = (end === "left" ? cell : cell.toReversed()).map((ket) => ({
    ket,
    bra: ket.dagger(),
  }));
  return (start) =>
    sites.reduce((matrix, site) => transfers[end].contract({ matrix, ...site }), start);
}

/** The legs of a matrix on the bond between two unit cells. */
function legsOn([first]: readonly UniTensor[]): { labels: string[]; bonds: Bond[] } {
  return { labels: [...LABELS], bonds: [first.bond("left"), first.bond("left").flip()] };
}

function identityMatrix(cell: readonly UniTensor[]): UniTensor {
  return UniTensor.from(eye(cell[0].shape[0], { dtype: cell[0].dtype, device: cpu }), legsOn(cell));
}

/** The Hermitian part of an eigenvector, after it is given the phase of the Hermitian `guess`. It is real if that is. */
function hermitianLike(found: UniTensor, guess: UniTensor): UniTensor {
  return scope(() => {
    const phase = inner(guess, found).complexItem();
    const upright = found.scale(over(conjugate(phase), { re: modulus(phase), im: 0 }));
    return hermitianPart(ruleOf(guess.dtype).kind === "complex" ? upright : upright.map(real));
  });
}

function hermitianPart(matrix: UniTensor): UniTensor {
  return matrix.add(matrix.dagger().relabel({ row: "column", column: "row" })).div(2);
}

export function diagonalised(
  matrix: UniTensor,
  minSingularValue = 0,
): { vectors: UniTensor; values: UniTensor } {
  return eigh(matrix, {
    left: ["row"],
    right: ["column"],
    labels: ["l", "r"],
    truncate: { minSingularValue },
  });
}

/** Finds a fixed point from `guess`. Returns its eigenvectors and the square roots of its eigenvalues, without those that are rounding errors. */
async function rootOfFixedPoint(
  end: End,
  cell: readonly UniTensor[],
  guess: UniTensor,
): Promise<{ vectors: UniTensor; roots: UniTensor }> {
  const options = { which: "largestReal", explore: false } as const;
  const found = await arnoldi(transferMatrix(end, cell), guess, options);
  return scope(() => {
    const point = hermitianLike(found.vectors[0], guess);
    const { vectors, values } = diagonalised(point, ROUNDING * ruleOf(point.dtype).epsilon);
    return { vectors, roots: values.map(abs).pow(0.5) };
  });
}

/** The unit cell with one matrix before it and another after it. */
export function gaugeTransform(
  before: UniTensor,
  cell: readonly UniTensor[],
  after: UniTensor,
): UniTensor[] {
  const opened = cell.with(0, timesMatrix("left", before, cell[0]));
  return opened.with(-1, timesMatrix("right", after, opened[opened.length - 1]));
}

/** Makes isometries from the right of tensors that are so already when taken together. It belongs in a `scope`. */
function rightOrthogonalize(tensors: readonly UniTensor[]): UniTensor[] {
  const isometries = [...tensors];
  for (let i = tensors.length - 1; ; i--) {
    const { isometry, matrix } = orthogonalize("right", isometries[i]);
    const unit = matrix.div(matrix.norm());
    // What is left before the first site is a multiple of the identity.
    if (i === 0)
      return isometries.with(
        0,
        timesMatrix("left", unit.scale(Math.sqrt(unit.shape[0])), isometry),
      );
    [isometries[i - 1], isometries[i]] = [timesMatrix("right", unit, tensors[i - 1]), isometry];
  }
}

/**
 * Brings a unit cell that is nearly right-canonical into Schmidt form at its first bond. `centre` is a guess at the
 * orthogonality centre on that bond.
 */
export async function canonicalCell(
  cell: readonly UniTensor[],
  centre: UniTensor,
): Promise<UnitCell> {
  const right = await rootOfFixedPoint("right", cell, identityMatrix(cell));
  // With the fixed point X X†, the cell X⁻¹ · A · X is right-canonical. Its centre is C X, so (C X)† (C X) is near its left fixed point.
  const { isometric, guess } = scope(() => {
    const { vectors, roots } = right;
    const root: UniTensor = contract(vectors, roots);
    const inverseRoots = roots.pow(-1).relabel({ l: "k", r: "l" });
    const inverse: UniTensor = contract(inverseRoots, vectors.dagger());
    const weights: UniTensor = contract(
      centre.relabel({ right: "row" }),
      root.relabel({ r: "column" }),
    );
    return {
      isometric: rightOrthogonalize(gaugeTransform(inverse, cell, root)),
      guess: contract(weights.dagger().relabel({ column: "row" }), weights),
    };
  });
  const { vectors, roots } = await rootOfFixedPoint("left", isometric, guess);
  return scope(() => ({
    tensors: gaugeTransform(vectors.dagger(), isometric, vectors),
    values: roots.div(roots.norm()).diagonal().toArray() as number[],
  }));
}

/** The charges that a matrix on this bond can have, with only one of each pair q and −q. */
function chargesOn({ symmetries, charges }: Bond): Charge[] {
  const differences = charges
    .flatMap((a) => charges.map((b) => addCharges(symmetries, a, b, -1)))
    .filter((charge) => compareLists(charge, negatedCharge(symmetries, charge)) >= 0);
  return [...new Map(differences.map((charge) => [chargeKey(charge), charge])).values()];
}

/** The transfer matrix from the right, without its fixed point, which a Krylov space could not tell from a second one. */
function decayingPart({ tensors, values }: UnitCell): (matrix: UniTensor) => UniTensor {
  const [bond, { dtype }] = [tensors[0].bond("left"), tensors[0]];
  const identity = identityMatrix(tensors);
  const squares = values.map((value) => value ** 2);
  const weights = UniTensor.diagonal(tensor(squares, { dtype, device: cpu }), {
    labels: [...LABELS],
    bond,
  });
  const through = transferMatrix("right", tensors);
  return (matrix) => {
    const image = through(matrix);
    return isZeroCharge(image.charge) ? image.sub(identity.scale(inner(weights, image))) : image;
  };
}

function randomMatrix({ tensors }: UnitCell, charge?: Charge): UniTensor {
  const { dtype } = tensors[0];
  return UniTensor.random({ ...legsOn(tensors), charge, dtype, device: cpu, seed: 1 });
}

const sizeOf = (matrix: UniTensor): number =>
  matrix.blocks().reduce((size, { values }) => size + values.size, 0);

/** The largest magnitude of an eigenvalue but the first, of one charge or of any. */
export async function slowestDecay(
  cell: UnitCell,
  only: Charge | undefined,
  signal: AbortSignal | undefined,
): Promise<number> {
  const apply = decayingPart(cell);
  let largest = 0;
  for (const charge of only ? [only] : chargesOn(cell.tensors[0].bond("left"))) {
    using start = randomMatrix(cell, charge);
    if (sizeOf(start) < (isZeroCharge(charge) ? 2 : 1)) continue;
    const tolerance = Math.sqrt(ruleOf(start.dtype).epsilon);
    const { values } = await arnoldi(apply, start, { explore: false, tolerance, signal });
    largest = Math.max(largest, modulus(values[0]));
  }
  return largest;
}

/** The Hermitian eigenvector of charge zero that decays most slowly, unless it dies out within one unit cell. */
export async function slowestMode(cell: UnitCell): Promise<UniTensor | undefined> {
  using start = scope(() => hermitianPart(randomMatrix(cell)));
  if (sizeOf(start) < 2) return undefined;
  const tolerance = Math.sqrt(ruleOf(start.dtype).epsilon);
  const options = { which: "largestReal", explore: false, tolerance } as const;
  const { values, vectors } = await arnoldi(decayingPart(cell), start, options);
  return values[0].re > LEAST_SURVIVAL ? hermitianLike(vectors[0], start) : undefined;
}
