/** A network of one layer, such as a partition function. */
import { scope, type Tensor } from "@unitensor/core-tensor";
import { LegError, NumericalError, type UniTensor } from "../index.js";
import { Tiling } from "./boundary.js";
import {
  checkCellSize,
  indexIn,
  LEGS,
  type Position,
  type Rows,
  type Size,
  valuesIn,
} from "./cell.js";
import { shown } from "./checks.js";
import { hasSquareSymmetry } from "./square-symmetry.js";
import { checkNeighbours, isComplex, ownTensor, withoutCharges } from "./tensors.js";

/** A boundary without charges can close only legs that have a neutral state, around tensors that add no charge. */
const isNeutral = ({ bonds, charge, symmetries }: UniTensor): boolean =>
  charge.every((part) => part === 0) &&
  bonds.every((leg) => leg.dimOf(symmetries.map(() => 0)) > 0);

/** Its tensors have the norm 1. */
export class SingleLayer extends Tiling {
  /** Those that the tensors had. */
  readonly norms: readonly number[];

  constructor(op: string, rows: Rows<UniTensor | Tensor>) {
    const size: Size = Array.isArray(rows) ? [rows[0]?.length, rows.length] : [1, 1];
    checkCellSize(op, size);
    const { tensors, norms } = scope(() => {
      const given = valuesIn(op, "the tensors", size, rows).map((own) => ownTensor(op, own, LEGS));
      checkNeighbours(op, size, given);
      const norms = given.map((own) => own.norm().item());
      if (norms.includes(0))
        throw new NumericalError("NOT_FINITE", `${op}: a site's tensor is zero.`);
      const kept = given.every(isNeutral) ? given : given.map(withoutCharges);
      return { tensors: kept.map((own, i) => own.div(norms[i])), norms };
    });
    const [first] = tensors;
    super(
      size,
      tensors,
      tensors.length === 1 && !isComplex(first) && hasSquareSymmetry(first, 1e-14),
    );
    this.norms = norms;
  }

  /** A user's tensor, to take the place of a site's own. */
  insertion(op: string, given: unknown, at: Position): UniTensor {
    const [own, site] = [ownTensor(op, given, LEGS), this.tensor(at)];
    const fitted = site.symmetries.length > 0 ? own : withoutCharges(own);
    const leg = LEGS.find((label) => !fitted.bond(label).equals(site.bond(label)));
    if (leg === undefined) return fitted.div(this.norms[indexIn(this.size, at)]);
    throw new LegError(
      "LEG_MISMATCH",
      `${op}: the leg ${leg} of the tensor for ${shown(at)} is ${fitted.bond(leg)}, but that of the site is ${site.bond(leg)}.`,
    );
  }
}
