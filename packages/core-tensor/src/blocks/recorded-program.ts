/** A block program for inputs that need gradients: one node of the record, whose backward pass is another program. */
import { type DType, scope } from "@unitensor/core-storage";
import type { ProgramSpec } from "@unitensor/core-storage/backend";
import type { Context } from "../autodiff/context.js";
import { isTracked, recordAll } from "../autodiff/graph.js";
import { kernelDType } from "../impl/arithmetic.js";
import type { TensorImpl } from "../impl/tensor-impl.js";
import { copy } from "../primitives.js";
import { type Tensor, wrap } from "../tensor.js";
import { additiveForm } from "./additive.js";
import { type Adjoint, adjointOf, dependentsOf, factorsOf } from "./adjoint.js";
import { checkProgram } from "./check.js";
import { ProgramImpl } from "./program-impl.js";

/** A `BlockProgram`. An adjoint is one too, so that it can be differentiated in turn. */
interface Runnable {
  run(inputs: readonly Tensor[], options: { readonly op: string }): Tensor[];
  dispose(): void;
}

/** The program for one choice of the inputs that need gradients. The temporaries that those need are outputs of it. */
interface Variant {
  readonly forward: ProgramImpl;
  /** Positions of buffers, like the next. */
  readonly outputs: readonly number[];
  readonly kept: ReadonlySet<number>;
  /** By the outputs on which something depends, and the inputs whose gradients are needed. */
  readonly adjoints: Map<
    string,
    { readonly program: Runnable; readonly inputs: Adjoint["inputs"] }
  >;
}

const castTo = (x: TensorImpl, dtype: DType): TensorImpl =>
  x.dtype === dtype ? x : copy(x, dtype, "normalize");

export class RecordedProgram {
  readonly #program: ProgramSpec;
  readonly #compile: (program: ProgramSpec) => Runnable;
  readonly #inputs: readonly number[];
  readonly #variants = new Map<string, Variant>();
  #isDisposed = false;

  constructor(program: ProgramSpec, compile: (program: ProgramSpec) => Runnable) {
    this.#program = additiveForm(program);
    this.#compile = compile;
    this.#inputs = program.buffers.flatMap(({ role }, i) => (role === "input" ? [i] : []));
  }

  /** Like a program that is not recorded, it rounds to a narrow `dtype` only at the end. */
  run(op: string, arrays: readonly TensorImpl[], dtype: DType): Tensor[] {
    this.#isDisposed = false;
    return scope(() => {
      const inputs = arrays.map((array) => castTo(array, kernelDType(op, dtype)));
      const variant = this.#variantFor(this.#inputs.filter((_, i) => isTracked(inputs[i])));
      const outputs = variant.forward.run(op, inputs);
      const keep = [
        ...inputs.filter((_, i) => variant.kept.has(this.#inputs[i])),
        ...outputs.filter((_, i) => variant.kept.has(variant.outputs[i])),
      ];
      recordAll(
        "custom",
        { backward: (context: Context) => this.#backward(variant, context) },
        outputs,
        inputs,
        keep,
      );
      return outputs
        .filter((_, i) => this.#program.buffers[variant.outputs[i]].role === "output")
        .map((output) => wrap(castTo(output, dtype)));
    });
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const { forward, adjoints } of this.#variants.values()) {
      forward[Symbol.dispose]();
      for (const { program } of adjoints.values()) program.dispose();
    }
  }

  #variantFor(wanted: readonly number[]): Variant {
    const known = this.#variants.get(String(wanted));
    if (known) return known;
    const kept = factorsOf(this.#program, dependentsOf(this.#program, wanted));
    const buffers = this.#program.buffers.map((buffer, i) =>
      buffer.role === "temporary" && kept.has(i) ? { ...buffer, role: "output" as const } : buffer,
    );
    const variant = {
      forward: new ProgramImpl(checkProgram({ buffers, steps: this.#program.steps })),
      outputs: buffers.flatMap(({ role }, i) => (role === "output" ? [i] : [])),
      kept,
      adjoints: new Map(),
    };
    this.#variants.set(String(wanted), variant);
    return variant;
  }

  /** The gradient by each input that leads to one that was asked for. */
  #backward({ outputs, adjoints }: Variant, context: Context): Tensor[] {
    const seeded = outputs.filter((_, i) => context.isUsed(i));
    const wanted = this.#inputs.filter((_, i) => context.isNeeded(i));
    const key = `${seeded};${wanted}`;
    let adjoint = adjoints.get(key);
    if (adjoint === undefined) {
      const { program, inputs } = adjointOf(this.#program, wanted, seeded);
      adjoint = { program: this.#compile(program), inputs };
      adjoints.set(key, adjoint);
    }
    const given = adjoint.inputs.map(({ buffer, isGradient }) => {
      const output = outputs.indexOf(buffer);
      if (isGradient) return context.cotangent(output);
      return output < 0 ? context.input(this.#inputs.indexOf(buffer)) : context.output(output);
    });
    const gradients = adjoint.program.run(given, { op: "grad" });
    // Nobody would free what the device has just prepared.
    if (this.#isDisposed) adjoint.program.dispose();
    return this.#inputs.map((buffer, i) => {
      const [gradient, { shape }] = [gradients[wanted.indexOf(buffer)], context.inputs[i]];
      return shape.length === 1 ? gradient : gradient?.reshape(shape);
    });
  }
}
