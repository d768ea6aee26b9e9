/** Functions that are recorded as one op, with a gradient of their own. */
import { GradientError, ShapeError, scope } from "@unitensor/core-storage";
import {
  callSynchronously,
  checkNoOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { zerosLike } from "../functions/creation.js";
import { conj, real } from "../functions/elementwise.js";
import { sum } from "../functions/reductions.js";
import { sameShape } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import type { Context } from "./context.js";
import { grad } from "./grad.js";
import { isRecording, isTracked, recordAll, withRecording } from "./graph.js";

/** What the gradient of a function gets, where the function gives one tensor or a list of them. */
export interface BackwardArguments<Inputs, Output> {
  readonly inputs: Inputs;
  readonly output: Output;
  /** The gradient by each tensor of the output: zeros for one on which nothing depends. */
  readonly cotangent: Output;
}

type Tensors = Tensor | readonly Tensor[];
type Forward = (...inputs: Tensor[]) => Tensors;

const listOf = (tensors: Tensors): Tensor[] => [tensors].flat();
const REMEDY = "Await what it needs before the call.";

function checkFunction(op: string, name: string, value: unknown): void {
  if (typeof value !== "function") throw invalidArgument(op, name, "a function", value);
}

/** `backward` also learns whether the output was a list. */
function asOneOp(
  op: string,
  forward: Forward,
  keepsOutput: boolean,
  backward: (context: Context<never>, isList: boolean) => readonly Tensor[],
): Forward {
  return (...inputs) =>
    scope(() => {
      const sources = inputs.map((input) => implOf(op, input));
      const isRecorded = sources.some(isTracked);
      const output = callSynchronously(
        op,
        () => forward(...(isRecorded ? inputs.map((input) => input.detach()) : inputs)),
        REMEDY,
      );
      const [isList, arrays] = [
        Array.isArray(output),
        listOf(output).map((own) => implOf(op, own)),
      ];
      if (arrays.some(isTracked))
        throw new GradientError(
          "NOT_DIFFERENTIABLE",
          `${op}: the result depends on a tensor that needs a gradient and is no argument, so its gradient would be lost. Pass it as an argument, or detach() it.`,
        );
      if (!isRecorded) return output;
      const results = arrays.map((array) => array.view());
      recordAll(
        "custom",
        { backward: (context) => backward(context, isList) },
        results,
        sources,
        keepsOutput ? [...sources, ...results] : sources,
      );
      return isList ? results.map((array) => wrap(array)) : wrap(results[0]);
    });
}

/**
 * A function whose gradient is `backward`, whatever `forward` does. That returns a gradient for each input, in its shape, or
 * `undefined` for zeros. If it uses ops that are recorded, it can be differentiated in turn.
 *
 * @example
 * const rounded = customGrad((x) => round(x), ({ cotangent }) => [cotangent]);
 */
export function customGrad<Inputs extends readonly Tensor[], const Output extends Tensors>(
  forward: (...inputs: Inputs) => Output,
  backward: (given: BackwardArguments<Inputs, Output>) => readonly (Tensor | undefined)[],
): (...inputs: Inputs) => Output {
  const op = "customGrad";
  checkNoOptions(op, arguments, 2);
  checkFunction(op, "forward", forward);
  checkFunction(op, "backward", backward);
  return asOneOp(op, forward as unknown as Forward, true, (context, isList) => {
    const inputs = context.inputs.map((_, i) => context.input(i));
    const [output, cotangent] = [context.output, context.cotangent].map((at) =>
      isList ? context.outputs.map((_, i) => at(i)) : at(0),
    );
    const gradients = callSynchronously(
      op,
      () => backward({ inputs, output, cotangent } as never),
      REMEDY,
    );
    if (!Array.isArray(gradients) || gradients.length !== inputs.length)
      throw invalidArgument(
        op,
        "the result of backward",
        `a list with an entry for each of the ${inputs.length} inputs`,
        gradients,
      );
    return inputs.map((input, i) => {
      const gradient: Tensor = gradients[i] ?? zerosLike(input);
      if (sameShape(implOf(op, gradient).shape, input.shape)) return gradient;
      throw new ShapeError(
        "SHAPE_MISMATCH",
        `${op}: gradient ${i} has the shape ${describe(gradient.shape)}, but its input ${describe(input.shape)}.`,
      );
    });
  }) as never;
}

/**
 * The same function, of which the record keeps only the arguments. A gradient runs it again, so it must give the same result
 * each time.
 *
 * @example
 * const step = checkpoint((x, w) => tanh(matmul(w, x)));
 */
export function checkpoint<Inputs extends readonly Tensor[], Output extends Tensors>(
  compute: (...inputs: Inputs) => Output,
): (...inputs: Inputs) => Output {
  const op = "checkpoint";
  checkNoOptions(op, arguments, 1);
  checkFunction(op, "the argument", compute);
  const forward = compute as unknown as Forward;
  return asOneOp(op, forward, false, (context) => {
    const createGraph = isRecording();
    const cotangents = context.outputs.map((_, i) => context.isUsed(i) && context.cotangent(i));
    // Each is a new node, so that a tensor that is given twice has two gradients.
    const inputs = context.inputs.map(({ source, device }, i) =>
      createGraph
        ? context.input(i).to(device)
        : context.input(i).detach({ requiresGrad: source !== undefined }),
    );
    const wanted = inputs.filter(({ requiresGrad }) => requiresGrad);
    const total = withRecording(true, () =>
      listOf(forward(...inputs))
        .flatMap((output, i): Tensor[] =>
          cotangents[i] && output.requiresGrad
            ? [sum(real(conj(cotangents[i]).mul(output))).to(inputs[0].device)]
            : [],
        )
        .reduce<Tensor | undefined>((all, part) => all?.add(part) ?? part, undefined),
    );
    const gradients = total ? grad(total, wanted, { createGraph }) : [];
    return inputs.map((input) => gradients[wanted.indexOf(input)] ?? zerosLike(input));
  }) as never;
}
