/** The tensors of a unit cell: their checks, and what several algorithms do to one. */
import {
  conj,
  cpu,
  DeviceError,
  eye,
  isdtype,
  linalg,
  NumericalError,
  scope,
  Tensor,
} from "@unitensor/core-tensor";
import { type Bond, contract, LegError, SU2, UniTensor } from "../index.js";
import { indexIn, legOn, moved, positionsIn, type Size } from "./cell.js";
import { check, invalid, shown } from "./checks.js";

export const isComplex = ({ dtype }: Tensor | UniTensor): boolean =>
  isdtype(dtype, "complex floating");

export const normOf = (matrix: Tensor): number => scope(() => linalg.norm(matrix).item());

/** That of a real matrix is no copy. */
export const conjugateOf = (matrix: Tensor): Tensor => (isComplex(matrix) ? conj(matrix) : matrix);

export const adjointOf = (matrix: Tensor): Tensor => conjugateOf(matrix).permute([1, 0]);

export const normalised = (tensor: UniTensor): UniTensor => scope(() => tensor.div(tensor.norm()));

/** Zero, with the gradient of its argument. */
export const changeOf = (own: UniTensor): UniTensor => own.sub(own.detach());

export function release(tensors: readonly Disposable[]): void {
  for (const own of tensors) own[Symbol.dispose]();
}

export const withoutCharges = (tensor: UniTensor): UniTensor =>
  scope(() => UniTensor.from(tensor.toDense(), { labels: tensor.labels }));

/** A user's tensor in 64 bits, with the legs in this order, and without directions unless it has charges. */
export function ownTensor(op: string, given: unknown, labels: readonly string[]): UniTensor {
  const legs = labels.join(", ");
  check(op, "a site's tensor", given, [
    `a UniTensor with the legs ${legs}, or a Tensor with those axes`,
    (value) => value instanceof UniTensor || value instanceof Tensor,
  ]);
  const tensor = given as Tensor | UniTensor;
  if (tensor.device !== cpu)
    throw new DeviceError("DEVICE_MISMATCH", `${op}: it runs on the CPU. Use read() first.`);
  const isLabelled = tensor instanceof UniTensor;
  if (
    tensor.shape.length !== labels.length ||
    (isLabelled && !labels.every((label) => tensor.labels.includes(label)))
  )
    throw new LegError(
      "LEG_MISMATCH",
      `${op}: a site's tensor must have the legs ${legs}, but has ${isLabelled ? `${shown(tensor.labels)}. Use relabel()` : `the shape ${shown(tensor.shape)}`}.`,
    );
  if (isLabelled && tensor.symmetries.some((own) => own.fermionic || own === SU2))
    throw invalid(op, "the plane takes neither fermions nor SU2. Use U1, Zn or no symmetry.");
  return scope(() => {
    const wide = tensor.detach().astype(isComplex(tensor) ? "complex128" : "float64");
    const ordered =
      wide instanceof UniTensor ? wide.permute(labels) : UniTensor.from(wide, { labels });
    const own = ordered.symmetries.length > 0 ? ordered : withoutCharges(ordered);
    if (Number.isFinite(own.norm().item())) return own;
    throw new NumericalError("NOT_FINITE", `${op}: a site's tensor holds NaN or infinity.`);
  });
}

/** Refuses a cell in which the legs of two neighbours cannot be joined. */
export function checkNeighbours(op: string, size: Size, tensors: readonly UniTensor[]): void {
  for (const [i, at] of positionsIn(size).entries())
    for (const side of [1, 2]) {
      const next = moved(at, side);
      const own = tensors[i].bond(legOn(side));
      const other = tensors[indexIn(size, next)].bond(legOn(side + 2));
      if (!own.equals(other.flip()))
        throw new LegError(
          "LEG_MISMATCH",
          `${op}: the leg ${legOn(side)} at ${shown(at)} is ${own}, and the leg ${legOn(side + 2)} at ${shown(next)} is ${other}, ` +
            "but joined legs must have the same states, and point opposite ways.",
        );
    }
}

/** Applies a matrix with the legs `old` and `new` to one leg, which keeps its label and its place. */
export function onLeg(tensor: UniTensor, leg: string, matrix: UniTensor): UniTensor {
  return scope(() =>
    contract(tensor.relabel({ [leg]: "old" }), matrix.relabel({ new: leg })).permute(tensor.labels),
  );
}

/** The matrix for `onLeg` that takes the first states of each sector of one bond to those of another. */
export function embedding(from: Bond, to: Bond): UniTensor {
  const legs = { labels: ["old", "new"], bonds: [from.flip(), to], ...IN_FLOAT64 };
  return scope(() => {
    const blocks = UniTensor.zeros(legs).blocks();
    return UniTensor.fromBlocks(
      blocks.map(({ charges, values: { shape } }) => ({
        charges,
        values: eye(shape[0], shape[1], IN_FLOAT64),
      })),
      legs,
    );
  });
}

/** Whatever the defaults are. */
export const IN_FLOAT64: { readonly dtype: "float64"; readonly device: typeof cpu } = {
  dtype: "float64",
  device: cpu,
};
