import { GradientError, ruleOf, ShapeError, scope } from "@unitensor/core-storage";
import { isShared } from "@unitensor/core-storage/internal";
import {
  checkArray,
  checkOptional,
  checkOptions,
  describe,
} from "@unitensor/core-storage/validation";
import { broadcastTo } from "../functions/axes.js";
import { onesLike, zeros } from "../functions/creation.js";
import { real } from "../functions/elementwise.js";
import { sum } from "../functions/reductions.js";
import { sameShape } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import type { Context, Rule, Rules } from "./context.js";
import { binaryRules, unaryRules } from "./elementwise-rules.js";
import { factorizationRules } from "./factorization-rules.js";
import {
  type Edge,
  isDifferentiable,
  isRecording,
  Link,
  linkOf,
  type Node,
  type Recorded,
  type Slot,
  withRecording,
} from "./graph.js";
import { reduceRules, structureRules } from "./structure-rules.js";

export interface GradOptions {
  /** Records the gradients too, so that they can be differentiated again. */
  readonly createGraph?: boolean;
  /** The gradient of something by `output`, in its shape. With it, `output` may be any float tensor. */
  readonly cotangent?: Tensor;
}

const OP = "grad";
const rules: Rules<keyof Recorded> = {
  ...unaryRules,
  ...binaryRules,
  ...reduceRules,
  ...structureRules,
  ...factorizationRules,
};

/** The nodes that `root` depends on, and itself, each after all that it depends on. */
function historyOf(root: Node): Node[] {
  const nodes = new Set([root]);
  for (const node of nodes)
    for (const { source } of node.inputs) if (source) nodes.add(source.node);
  return [...nodes].sort((a, b) => a.id - b.id);
}

/** A new handle on a gradient, summed, cast and moved so that it fits the tensor that it is of. */
function fitted(
  gradient: Tensor,
  { shape, dtype, device }: Pick<Slot, "shape" | "dtype" | "device">,
): Tensor {
  const own = implOf(OP, gradient);
  if (own.dtype === dtype && sameShape(own.shape, shape)) return gradient.to(device);
  const added = gradient.ndim - shape.length;
  const axis = [...gradient.shape.keys()].filter(
    (i) => i < added || (shape[i - added] === 1 && gradient.shape[i] !== 1),
  );
  const summed = axis.length > 0 ? sum(gradient, { axis }).reshape(shape) : gradient;
  const part =
    ruleOf(summed.dtype).kind === "complex" && ruleOf(dtype).kind !== "complex"
      ? real(summed)
      : summed;
  return broadcastTo(part.dtype === dtype ? part : part.astype(dtype), shape).to(device);
}

function contextOf(
  node: Node,
  cotangents: readonly (Tensor | undefined)[],
  leading: ReadonlySet<Node>,
): Context<never> {
  const { inputs, outputs } = node;
  const restore = ({ saved }: Slot, source: Edge | undefined): Tensor => {
    const array = (saved as NonNullable<Slot["saved"]>).view();
    if (source && isRecording() && isDifferentiable(array.dtype))
      array.link = new Link(source.node, source.index);
    return wrap(array);
  };
  let shared: unknown;
  return {
    parameters: node.parameters as never,
    inputs,
    outputs,
    once<T>(compute: () => T): T {
      shared ??= compute();
      return shared as T;
    },
    cotangent: (index = 0) =>
      cotangents[index] ??
      zeros(outputs[index].shape, { dtype: outputs[index].dtype, device: outputs[index].device }),
    isUsed: (index) => cotangents[index] !== undefined,
    isNeeded: (index) => leading.has(inputs[index].source?.node as Node),
    input: (index = 0) => restore(inputs[index], inputs[index].source),
    output: (index = 0) => restore(outputs[index], { node, index }),
  };
}

/** The gradient at each of `targets`, where there is one. */
function propagate(start: Edge, seed: Tensor, targets: readonly Edge[]): (Tensor | undefined)[] {
  const history = historyOf(start.node);
  const wanted = new Set(targets.map(({ node }) => node));
  const leading = new Set(wanted);
  for (const node of history)
    if (node.inputs.some(({ source }) => source && leading.has(source.node))) leading.add(node);

  const cotangents = new Map<Node, (Tensor | undefined)[]>();
  const deliver = ({ node, index }: Edge, gradient: Tensor): void => {
    const known = cotangents.get(node) ?? [];
    const earlier = known[index];
    known[index] = earlier ? earlier.add(gradient) : gradient;
    cotangents.set(node, known);
    if (earlier === undefined) return;
    earlier.dispose();
    gradient.dispose();
  };
  deliver(start, seed);
  for (const node of history.reverse()) {
    const own = cotangents.get(node);
    if (own === undefined || node.op === "leaf") continue;
    const gradients = scope(() => {
      const context = contextOf(node, own, leading);
      return node.inputs.map((slot, index) => {
        if (!context.isNeeded(index)) return undefined;
        // The rules for empty matrices would have no largest value to go by.
        if (slot.shape.includes(0))
          return zeros(slot.shape, { dtype: slot.dtype, device: slot.device });
        return fitted((rules[node.op] as Rule<never>)(context, index), slot);
      });
    });
    for (const [i, gradient] of gradients.entries())
      if (gradient) deliver(node.inputs[i].source as Edge, gradient);
    if (!wanted.has(node)) for (const used of own) used?.dispose();
  }
  for (const { inputs, outputs } of history)
    for (const { saved } of inputs.concat(outputs)) saved?.stopWaiting();
  return targets.map(({ node, index }) => cotangents.get(node)?.[index]);
}

/** A gradient may be a broadcast view, or share memory with another. It is copied only then. */
function withOwnMemory(gradient: Tensor): Tensor {
  const { storage, size, isContiguous } = implOf(OP, gradient);
  const isOwn = isContiguous && size === storage.length && !isShared(storage);
  return isOwn ? gradient.contiguous() : gradient.clone();
}

function seedFor(output: Tensor, cotangent: Tensor | undefined): Tensor {
  if (cotangent === undefined) {
    if (output.size === 1 && ruleOf(output.dtype).kind === "real") return onesLike(output);
    throw new GradientError(
      "NOT_DIFFERENTIABLE",
      `${OP}: the output is ${output.dtype} of shape ${describe(output.shape)}, but must be one real number. ` +
        "Take sum() or real() first, or give a cotangent.",
    );
  }
  if (sameShape(implOf(OP, cotangent).shape, output.shape)) return fitted(cotangent, output);
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `${OP}: the cotangent has the shape ${describe(cotangent.shape)}, but the output ${describe(output.shape)}.`,
  );
}

/**
 * The gradient of one real number by each of `inputs`: zeros for one that it does not depend on.
 * For a complex input it is ∂/∂re + i ∂/∂im, as in PyTorch, so that `x - rate * grad` descends. The
 * record stays until its tensors are disposed of or collected, so it can be used again.
 *
 * @throws {GradientError} If the output or an input was not recorded.
 * @example
 * const w = ones([3], { requiresGrad: true });
 * const [dw] = grad(sum(w.mul(w)), [w]);
 */
export function grad<const Inputs extends readonly Tensor[]>(
  output: Tensor,
  inputs: Inputs,
  options: GradOptions = {},
): { -readonly [I in keyof Inputs]: Inputs[I] } {
  checkArray(OP, "the inputs", inputs);
  checkOptions(OP, options, ["createGraph", "cotangent"]);
  checkOptional(OP, "createGraph", options.createGraph, "boolean");
  const [start, ...targets] = [output, ...inputs].map((tensor, i) => {
    const array = implOf(OP, tensor);
    array.checkLive();
    const link = linkOf(array);
    if (link) return link;
    throw new GradientError(
      "NOT_DIFFERENTIABLE",
      i === 0
        ? `${OP}: the output depends on no tensor made with requiresGrad. If it is a gradient itself, take that with createGraph: true.`
        : `${OP}: input ${i - 1} needs no gradient. Make it with requiresGrad: true before computing the output.`,
    );
  });
  return withRecording(options.createGraph === true, () =>
    scope(() =>
      propagate(start, seedFor(output, options.cotangent), targets).map((gradient, i) => {
        const { shape, dtype, device } = inputs[i];
        const result = gradient ? withOwnMemory(gradient) : zeros(shape, { dtype, device });
        // A constant gradient can be differentiated again too, and then gives zeros.
        return options.createGraph && !result.requiresGrad
          ? result.detach({ requiresGrad: true })
          : result;
      }),
    ),
  ) as never;
}
