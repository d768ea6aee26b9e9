import { ShapeError } from "@unitensor/core-storage";
import type { FactorizationSpec, ProgramSpec } from "@unitensor/core-storage/backend";
import { checkArray, describe } from "@unitensor/core-storage/validation";
import { isTracked } from "../autodiff/graph.js";
import { broadeningOf, type SpectralOptions } from "../linalg/decompositions.js";
import { sameShape } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import { checkFactorization, checkProgram } from "./check.js";
import { FactorizationImpl } from "./factorization-impl.js";
import { ProgramImpl } from "./program-impl.js";
import { factorizeRecorded } from "./recorded-factorization.js";
import { RecordedProgram } from "./recorded-program.js";

/**
 * Block copies and grouped matrix products over flat buffers: checked once, prepared once for each
 * device and dtype, and run as often as needed. The lists must not be changed afterwards.
 *
 * @example
 * const block = { shape: [2, 3], sourceOffset: 0, sourceStrides: [3, 1], targetOffset: 0, targetStrides: [1, 2] };
 * const transpose = new BlockProgram({
 *   buffers: [{ role: "input", length: 6 }, { role: "output", length: 6 }],
 *   steps: [{ kind: "copy", source: 0, target: 1, blocks: [block] }],
 * });
 * const [flat] = transpose.run([matrix]);
 */
export class BlockProgram {
  readonly #impl: ProgramImpl;
  readonly #program: ProgramSpec;
  readonly #inputLengths: readonly number[];
  #recorded: RecordedProgram | undefined;

  constructor(program: ProgramSpec) {
    this.#impl = new ProgramImpl(checkProgram(program));
    this.#program = program;
    this.#inputLengths = program.buffers
      .filter(({ role }) => role === "input")
      .map(({ length }) => length);
  }

  /**
   * Takes a tensor for each input buffer, read in row-major order, and returns a flat tensor for
   * each output buffer, in the dtype to which the inputs promote. Errors speak in the name of `op`.
   */
  run(
    inputs: readonly Tensor[],
    { op = "BlockProgram.run" }: { readonly op?: string } = {},
  ): Tensor[] {
    checkArray(op, "the inputs", inputs);
    const arrays = inputs.map((input) => implOf(op, input));
    const sizes = arrays.map(({ size }) => size);
    if (!sameShape(sizes, this.#inputLengths)) {
      throw new ShapeError(
        "SHAPE_MISMATCH",
        `${op}: the inputs have ${describe(sizes)} elements, but the program's input buffers have ` +
          `${describe(this.#inputLengths)}.`,
      );
    }
    if (!arrays.some(isTracked)) return this.#impl.run(op, arrays).map((output) => wrap(output));
    this.#recorded ??= new RecordedProgram(this.#program, (adjoint) => new BlockProgram(adjoint));
    return this.#recorded.run(op, arrays, this.#impl.resultDType(op, arrays));
  }

  /** Frees what devices hold for this program. A later `run` prepares it again. */
  dispose(): void {
    this.#impl[Symbol.dispose]();
    this.#recorded?.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** The same factorisation of many matrices in one flat buffer, with the conventions of `linalg`. */
export class BlockFactorization {
  readonly #impl: FactorizationImpl;
  readonly #batch: FactorizationSpec;
  readonly #minLength: number;

  constructor(batch: FactorizationSpec) {
    this.#minLength = checkFactorization("BlockFactorization", batch);
    this.#batch = batch;
    this.#impl = new FactorizationImpl(batch);
  }

  /**
   * Returns `[u, s, vh]`, `[q, r]` or `[values, vectors]`. Each is flat, and holds that factor of
   * every matrix, row-major and end to end.
   */
  run(input: Tensor, options: SpectralOptions = {}): Tensor[] {
    const op = "BlockFactorization.run";
    const broadening = broadeningOf(op, options);
    const array = implOf(op, input);
    if (array.size < this.#minLength) {
      throw new ShapeError(
        "SHAPE_MISMATCH",
        `${op}: the input has ${array.size} elements, but the matrices take ${this.#minLength}.`,
      );
    }
    if (isTracked(array)) return factorizeRecorded(this.#batch, input, broadening);
    return this.#impl.run(array).map((output) => wrap(output));
  }

  /** Frees what devices hold for this batch. A later `run` prepares it again. */
  dispose(): void {
    this.#impl[Symbol.dispose]();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
