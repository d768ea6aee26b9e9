import { type DType, promote, scope } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import { broadcastTo, diagonal } from "../functions/axes.js";
import { matmul } from "../functions/products.js";
import { sum } from "../functions/reductions.js";
import { commonDevice } from "../impl/tensor-impl.js";
import type { Joined } from "../result-types.js";
import { checkShape } from "../shape.js";
import { implOf, type Tensor } from "../tensor.js";
import { findTree, type Tree } from "./order.js";
import { parseSubscripts } from "./subscripts.js";

interface Indexed {
  readonly tensor: Tensor;
  readonly indices: readonly string[];
}

/** With each index once: a repeated one takes the diagonal. */
function withoutRepeats({ tensor, indices }: Indexed): Indexed {
  const second = indices.findIndex((index, axis) => indices.indexOf(index) < axis);
  if (second < 0) return { tensor, indices };
  const first = indices.indexOf(indices[second]);
  const rest = indices.filter((_, axis) => axis !== first && axis !== second);
  return withoutRepeats({
    tensor: diagonal(tensor, { axes: [first, second] }),
    indices: [...rest, indices[first]],
  });
}

function summedDown({ tensor, indices }: Indexed, isNeeded: (index: string) => boolean): Indexed {
  const axis = [...indices.keys()].filter((i) => !isNeeded(indices[i]));
  return {
    tensor: axis.length > 0 ? sum(tensor, { axis, dtype: tensor.dtype }) : tensor,
    indices: indices.filter(isNeeded),
  };
}

function contractPair(
  a: Indexed,
  b: Indexed,
  isNeeded: (index: string) => boolean,
  shapeOf: (indices: readonly string[]) => number[],
): Indexed {
  const shared = a.indices.filter((index) => b.indices.includes(index));
  const [batch, summed] = [true, false].map((needed) =>
    shared.filter((index) => isNeeded(index) === needed),
  );
  const [rows, columns] = [a, b].map(({ indices }) =>
    indices.filter((index) => !shared.includes(index)),
  );
  const indices = [...batch, ...rows, ...columns];
  const shape = checkShape("einsum", shapeOf(indices));
  const stacked = ({ tensor, indices: own }: Indexed, ...groups: string[][]): Tensor =>
    tensor
      .permute(groups.flat().map((index) => own.indexOf(index)))
      .reshape(groups.map((group) => sizeOf(shapeOf(group))));
  const tensor = scope(() => {
    const [left, right] = [stacked(a, batch, rows, summed), stacked(b, batch, summed, columns)];
    return (summed.length > 0 ? matmul(left, right) : left.mul(right)).reshape(shape);
  });
  return { tensor, indices };
}

/**
 * Sums products over the indices that the output lacks, with NumPy's subscripts: traces, batch and
 * repeated indices, `...`, and an implied output. An index is any one letter. The order of the
 * contractions is that of `findOrder`. The result is never a view.
 *
 * @example
 * einsum("ij,jk->ik", a, b);
 */
export function einsum<D extends DType>(
  subscripts: string,
  ...operands: readonly Tensor<D>[]
): Tensor<Joined<D>>;
export function einsum(subscripts: string, ...operands: readonly Tensor[]): Tensor;
export function einsum(subscripts: string, ...operands: readonly Tensor[]): Tensor {
  const op = "einsum";
  const arrays = operands.map((operand) => implOf(op, operand));
  const parsed = parseSubscripts(
    subscripts,
    arrays.map(({ shape }) => shape),
  );
  const { inputs, output, sizes } = parsed;
  commonDevice(op, arrays);
  const dtype = arrays.reduce((common, array) => promote(common, array.dtype, op), arrays[0].dtype);
  const shapeOf = (indices: readonly string[]): number[] =>
    indices.map((index) => sizes.get(index) as number);
  checkShape(op, shapeOf(output));

  /** How many of the output and the tensors that are not yet contracted have each index. */
  const holders = new Map<string, number>();
  const count = (indices: readonly string[], change: number): void => {
    for (const index of new Set(indices)) holders.set(index, (holders.get(index) ?? 0) + change);
  };
  const isNeeded = (index: string): boolean => holders.get(index) !== 0;
  for (const indices of [output, ...inputs]) count(indices, 1);

  function evaluate(tree: Tree): Indexed {
    let result: Indexed;
    if (typeof tree === "number") {
      const [operand, indices] = [operands[tree], inputs[tree]];
      const tensor = broadcastTo(
        operand.dtype === dtype ? operand : operand.astype(dtype),
        shapeOf(indices),
      );
      count(indices, -1);
      result = summedDown(withoutRepeats({ tensor, indices }), isNeeded);
    } else {
      const [a, b] = tree.map(evaluate);
      for (const { indices } of [a, b]) count(indices, -1);
      result = contractPair(a, b, isNeeded, shapeOf);
      for (const { tensor } of [a, b]) tensor.dispose();
    }
    count(result.indices, 1);
    return result;
  }

  return scope(() => {
    const { tensor, indices } = evaluate(findTree(parsed));
    const ordered = tensor.permute(output.map((index) => indices.indexOf(index)));
    return operands.length === 1 ? ordered.clone() : ordered;
  });
}
