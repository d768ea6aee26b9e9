/** Gradients of the ops that reduce, rearrange and multiply. */
import type {
  BinaryOp,
  FactorizationKind,
  ReduceOp,
  UnaryOp,
} from "@unitensor/core-storage/backend";
import { sizeOf } from "@unitensor/core-storage/backend";
import { broadcastTo, flip, moveaxis } from "../functions/axes.js";
import { ones, zeros } from "../functions/creation.js";
import { conj } from "../functions/elementwise.js";
import { concat, split } from "../functions/joining.js";
import { equal, where } from "../functions/pairwise.js";
import { matmul } from "../functions/products.js";
import { max, min, sum } from "../functions/reductions.js";
import { cumulativeProd, cumulativeSum } from "../functions/sequences.js";
import { adjoint, asColumns, asRows } from "../linalg/factorize.js";
import { norm } from "../linalg/norms.js";
import { embed, fft, gather, scatterAdd, select } from "../primitives.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import type { Context, Rule, Rules } from "./context.js";
import { nonZero } from "./elementwise-rules.js";
import type { Recorded } from "./graph.js";

const OP = "grad";
type Reduced = Recorded[ReduceOp];

/** The cotangent of a reduction, with the reduced axes back as size 1. */
function kept({ cotangent, inputs: [{ shape }], parameters: { axes } }: Context<Reduced>): Tensor {
  return cotangent().reshape(shape.map((length, axis) => (axes.includes(axis) ? 1 : length)));
}

/** Elements that tie share the gradient. */
function extreme(find: typeof max): Rule<Reduced> {
  return (context) => {
    const over = { axis: context.parameters.axes, keepDims: true };
    const x = context.input().detach();
    const ties = equal(x, find(x, over)).astype(x.dtype);
    return kept(context).mul(ties).div(sum(ties, over));
  };
}

/** For each entry of the last axis, the product of those before it. */
function productsBefore(x: Tensor): Tensor {
  return cumulativeProd(x, { axis: -1, includeInitial: true }).slice("...", ":-1");
}

export const reduceRules: Rules<ReduceOp> = {
  sum: (context) => broadcastTo(kept(context), context.inputs[0].shape),
  // Dividing the product by each element would fail at a zero.
  prod(context) {
    const { axes } = context.parameters;
    const last = axes.map((_, i) => i - axes.length);
    const moved = moveaxis(context.input(), axes, last);
    const split = moved.ndim - axes.length;
    const lines = moved.reshape([...moved.shape.slice(0, split), sizeOf(moved.shape.slice(split))]);
    const others = productsBefore(lines).mul(
      flip(productsBefore(flip(lines, { axis: -1 })), { axis: -1 }),
    );
    return kept(context).mul(conj(moveaxis(others.reshape(moved.shape), last, axes)));
  },
  max: extreme(max),
  min: extreme(min),
  argmax: null,
  argmin: null,
  norm: (context) =>
    kept(context).mul(
      context
        .input()
        .div(nonZero(norm(context.input(), { axis: context.parameters.axes, keepDims: true }))),
    ),
};

/** Solves s[i] = g[i] + x[i + 1] s[i + 1] along the last axis by doubling, which needs no division. */
function backwardRecurrence(g: Tensor, x: Tensor): Tensor {
  const length = g.shape[g.ndim - 1];
  const ahead = (values: Tensor, count: number, pad: typeof zeros): Tensor =>
    concat(
      [
        values.slice("...", `${count}:`),
        pad(values.shape.with(-1, Math.min(count, length)), {
          dtype: values.dtype,
          device: values.device,
        }),
      ],
      { axis: -1 },
    );
  let [sums, factors] = [g, ahead(x, 1, zeros)];
  for (let reach = 1; reach < length; reach *= 2) {
    [sums, factors] = [
      sums.add(factors.mul(ahead(sums, reach, zeros))),
      factors.mul(ahead(factors, reach, ones)),
    ];
  }
  return sums;
}

export const structureRules: Rules<
  Exclude<keyof Recorded, UnaryOp | BinaryOp | ReduceOp | FactorizationKind>
> = {
  leaf: null,
  custom: (context, index) =>
    context.once(() => context.parameters.backward(context as never))[index] as Tensor,
  identity: ({ cotangent }) => cotangent(),
  reshape: ({ cotangent, inputs }) => cotangent().reshape(inputs[0].shape),
  permute: ({ cotangent, parameters: { order } }) =>
    cotangent().permute(order.map((_, axis) => order.indexOf(axis))),
  select: ({ cotangent, inputs, parameters }) =>
    wrap(embed(implOf(OP, cotangent()), inputs[0].shape, parameters.selection)),
  embed: ({ cotangent, parameters }) => wrap(select(implOf(OP, cotangent()), parameters.selection)),
  concat({ cotangent, inputs, parameters: { axis }, once }, index) {
    return once(() =>
      split(
        cotangent(),
        inputs.map(({ shape }) => shape[axis]),
        { axis },
      ),
    )[index];
  },
  split: ({ cotangent, outputs, parameters: { axis } }) =>
    concat(
      outputs.map((_, i) => cotangent(i)),
      { axis },
    ),
  where: ({ cotangent, input }, index) =>
    index === 0 ? where(input(2), cotangent(), 0) : where(input(2), 0, cotangent()),
  gather: ({ cotangent, input, inputs, parameters: { axis } }) =>
    wrap(scatterAdd(implOf(OP, cotangent()), implOf(OP, input(1)), axis, inputs[0].shape[axis])),
  scatterAdd: ({ cotangent, input, parameters: { axis } }) =>
    wrap(gather(implOf(OP, cotangent()), implOf(OP, input(1)), axis)),
  cumulativeSum: ({ cotangent, parameters: { axis } }) =>
    flip(cumulativeSum(flip(cotangent(), { axis }), { axis }), { axis }),
  cumulativeProd({ cotangent, input, parameters: { axis } }) {
    const [g, x] = [cotangent(), conj(input())].map((values) => moveaxis(values, axis, -1));
    return moveaxis(productsBefore(x).mul(backwardRecurrence(g, x)), -1, axis);
  },
  fft: ({ cotangent, parameters: { axis, sign } }) =>
    wrap(fft(implOf(OP, cotangent()), axis, sign > 0 ? -1 : 1)),
  // Golub and Pereyra's formula, which unlike a path through the SVD needs no gaps between values.
  pinv({ cotangent, input, output }) {
    const [a, p, g] = [input(), output(), cotangent()];
    const [byRange, byKernel] = [
      matmul(matmul(adjoint(g), p), adjoint(p)),
      matmul(adjoint(p), matmul(p, adjoint(g))),
    ];
    const outside = byRange
      .sub(matmul(a, matmul(p, byRange)))
      .add(byKernel)
      .sub(matmul(matmul(byKernel, p), a));
    return outside.sub(matmul(matmul(adjoint(p), g), adjoint(p)));
  },
  vecdot: ({ cotangent, input }, index) =>
    input(1 - index).mul(asColumns(index === 0 ? conj(cotangent()) : cotangent())),
  matmul({ cotangent, input, inputs }, index) {
    const [leftIsVector, rightIsVector] = inputs.map(({ shape }) => shape.length === 1);
    const columns = rightIsVector ? asColumns(cotangent()) : cotangent();
    const g = leftIsVector ? asRows(columns) : columns;
    if (index === 0) return matmul(g, adjoint(rightIsVector ? asColumns(input(1)) : input(1)));
    const byRight = matmul(adjoint(leftIsVector ? asRows(input(0)) : input(0)), g);
    return rightIsVector ? byRight.slice("...", 0) : byRight;
  },
};
