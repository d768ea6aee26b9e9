/** The core's `customGrad`, `checkpoint` and `lbfgs`, which here also take UniTensors. The core sees the flat data of each. */
import {
  callSynchronously,
  checkArray,
  checkNoOptions,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import * as core from "@unitensor/core-tensor";
import {
  type BackwardArguments,
  type LbfgsOptions,
  type LbfgsResult,
  scope,
  type Tensor,
} from "@unitensor/core-tensor";
import { aligned, permuted } from "./parts.js";
import { partsOf, UniTensor, wrap } from "./unitensor.js";

type Value = Tensor | UniTensor;
type Values = Value | readonly Value[];
type Flat = (...inputs: Tensor[]) => Tensor[];

/** The data of some values, and the way back from others like it. */
function flattened(
  op: string,
  values: Values,
): {
  data: Tensor[];
  rebuilt(data: readonly Tensor[]): Values;
  dataOf(value: Value, i: number): Tensor;
} {
  const list = [values].flat();
  const parts = list.map((value) =>
    value instanceof UniTensor ? permuted(op, partsOf(op, value), undefined, true) : undefined,
  );
  return {
    data: list.map((value, i) => parts[i]?.data ?? (value as Tensor)),
    rebuilt(data) {
      const all = data.map((own, i) => (parts[i] ? wrap({ ...parts[i], data: own }) : own));
      return Array.isArray(values) ? all : all[0];
    },
    dataOf(value, i) {
      const [own, like] = [parts[i] && partsOf(op, value as UniTensor), parts[i]];
      if (!own || !like) return value as Tensor;
      // The other data has been released by now, and only its layout counts.
      return aligned(
        op,
        { ...like, data: core.zeros([like.structure.size], { device: own.data.device }) },
        own,
      )[1].data;
    },
  };
}

type Layout = ReturnType<typeof flattened>;

/** A function that runs `compute` as the core's wrapper of its flat form. That may ask for the layouts of the inputs and the output. */
function throughCore(
  op: string,
  compute: unknown,
  wrapper: (flat: Flat, layouts: () => [Layout, Layout]) => Flat,
): never {
  if (typeof compute !== "function")
    throw invalidArgument(op, "the first argument", "a function", compute);
  return ((...inputs: Value[]): Values =>
    scope(() => {
      const given = flattened(op, inputs);
      let made: Layout | undefined;
      const flat: Flat = (...data) => {
        const output = flattened(
          op,
          callSynchronously(
            op,
            () => compute(...(given.rebuilt(data) as Value[])),
            "Await what it needs before the call.",
          ),
        );
        made ??= output;
        return output.data;
      };
      const data = wrapper(flat, () => [given, made as Layout])(...given.data);
      return (made as Layout).rebuilt(data);
    })) as never;
}

/**
 * A function whose gradient is `backward`, as in the core. The gradient by a UniTensor has its legs and charge.
 *
 * @example
 * const fixed = customGrad((t) => t.scale(1 / t.norm().item()), ({ cotangent }) => [cotangent]);
 */
export function customGrad<Inputs extends readonly Value[], const Output extends Values>(
  forward: (...inputs: Inputs) => Output,
  backward: (given: BackwardArguments<Inputs, Output>) => readonly (Value | undefined)[],
): (...inputs: Inputs) => Output {
  const op = "customGrad";
  checkNoOptions(op, arguments, 2);
  if (typeof backward !== "function") throw invalidArgument(op, "backward", "a function", backward);
  return throughCore(op, forward, (flat, layouts) =>
    core.customGrad(flat, ({ inputs, output, cotangent }) => {
      const [given, made] = layouts();
      const gradients = backward({
        inputs: given.rebuilt(inputs),
        output: made.rebuilt(output),
        cotangent: made.rebuilt(cotangent),
      } as never);
      return Array.isArray(gradients)
        ? gradients.map((own, i) => own && given.dataOf(own, i))
        : (gradients as never);
    }),
  );
}

/** The same function, of which the record keeps only the arguments, as in the core. */
export function checkpoint<Inputs extends readonly Value[], Output extends Values>(
  compute: (...inputs: Inputs) => Output,
): (...inputs: Inputs) => Output {
  checkNoOptions("checkpoint", arguments, 1);
  return throughCore("checkpoint", compute, (flat) => core.checkpoint(flat));
}

/**
 * Minimises a real function by L-BFGS, as in the core. A UniTensor keeps its legs and charge.
 *
 * @example
 * const { parameters: [best] } = await lbfgs((t) => t.sub(target).norm(), [start]);
 */
export async function lbfgs<const Parameters extends readonly Value[]>(
  objective: (...parameters: Parameters) => Value | Promise<Value>,
  start: Parameters,
  options: LbfgsOptions<Parameters> = {},
): Promise<LbfgsResult<Parameters>> {
  const op = "lbfgs";
  if (typeof objective !== "function")
    throw invalidArgument(op, "the objective", "a function", objective);
  checkArray(op, "the start", start);
  checkOptions(op, options, ["tolerance", "maxIterations", "history", "onStep"]);
  const { onStep } = options;
  checkOptional(op, "onStep", onStep, "function");
  const { data, rebuilt } = flattened(op, start);
  const withParameters = <Own extends { parameters: readonly Tensor[] }>(
    own: Own,
  ): Omit<Own, "parameters"> & { parameters: Parameters } => ({
    ...own,
    parameters: rebuilt(own.parameters) as Parameters,
  });
  const flat = async (...parameters: Tensor[]): Promise<Tensor> => {
    const value = await objective(...(rebuilt(parameters) as Parameters));
    if (!(value instanceof UniTensor)) return value;
    using used = value;
    return used.toDense();
  };
  try {
    return withParameters(
      await core.lbfgs(flat, data, {
        ...options,
        onStep: onStep && ((step) => onStep(withParameters(step))),
      }),
    );
  } finally {
    for (const [i, own] of data.entries()) if (start[i] instanceof UniTensor) own.dispose();
  }
}
