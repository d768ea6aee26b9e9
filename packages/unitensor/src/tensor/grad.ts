import { checkArray, checkOptions } from "@unitensor/core-storage/validation";
import {
  type GradOptions as CoreGradOptions,
  grad as coreGrad,
  scope,
  type Tensor,
} from "@unitensor/core-tensor";
import { aligned, permuted } from "./parts.js";
import { partsOf, UniTensor, wrap } from "./unitensor.js";

export interface GradOptions extends Omit<CoreGradOptions, "cotangent"> {
  /** The gradient of something by `output`, with its shape or its legs. With it, `output` may be any float tensor. */
  readonly cotangent?: Tensor | UniTensor;
}

const OP = "grad";

/** The output and its cotangent as core tensors. */
function flatOutput(
  output: Tensor | UniTensor,
  cotangent: GradOptions["cotangent"],
): [Tensor, Tensor | undefined] {
  if (!(output instanceof UniTensor)) return [output, cotangent as Tensor | undefined];
  if (cotangent === undefined) return [output.toDense(), undefined];
  const whole = permuted(OP, partsOf(OP, output));
  return [whole.data, aligned(OP, whole, partsOf(OP, cotangent as UniTensor))[1].data];
}

/**
 * The core's `grad`, which here also takes UniTensors. Each gradient has its input's legs and charge,
 * and that of a diagonal tensor is diagonal.
 *
 * @throws {GradientError} If the output or an input was not recorded.
 * @example
 * const t = UniTensor.random({ labels, bonds, requiresGrad: true });
 * const [dt] = grad(t.norm(), [t]);
 */
export function grad<const Inputs extends readonly (Tensor | UniTensor)[]>(
  output: Tensor | UniTensor,
  inputs: Inputs,
  options: GradOptions = {},
): { -readonly [I in keyof Inputs]: Inputs[I] } {
  checkArray(OP, "the inputs", inputs);
  checkOptions(OP, options, ["createGraph", "cotangent"]);
  const parts = inputs.map((input) =>
    input instanceof UniTensor ? partsOf(OP, input) : undefined,
  );
  return scope(() => {
    const [flat, cotangent] = flatOutput(output, options.cotangent);
    const targets = inputs.map((input, i) => parts[i]?.data ?? (input as Tensor));
    return coreGrad(flat, targets, { ...options, cotangent }).map((data, i) =>
      parts[i] ? wrap({ ...parts[i], data }) : data,
    );
  }) as never;
}
