import { type DType, ruleOf } from "@unitensor/core-storage";
import { invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, scope, type Tensor } from "@unitensor/core-tensor";
import { KrylovBasis, type WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { checkSameDevice } from "../errors.js";
import { asComplex } from "../runtime/complex.js";
import type { Pacer } from "../runtime/pacer.js";
import { type Flattening, flatteningOf, floatTypeOf, type Vector } from "./vectors.js";

/** A Krylov basis for a user's operator, in a workspace of the widest dtype so far. */
export class KrylovSpace<V extends Vector> extends KrylovBasis {
  readonly form: Flattening<V>;
  products = 0;
  readonly #op: string;
  readonly #apply: (vector: V) => V;
  readonly #pacer: Pacer;

  constructor(op: string, apply: (vector: V) => V, start: V, pacer: Pacer) {
    const expected = "a function from a vector to another like it";
    if (typeof apply !== "function") throw invalidArgument(op, "the operator", expected, apply);
    const form = flatteningOf(op, start);
    super(new Workspace({ device: start.device, dtype: floatTypeOf(op, [start.dtype]) }), {
      length: form.length,
      apply: async (vector) => this.take(await this.imageOf(vector)),
      method: "arnoldi",
      name: op,
    });
    [this.form, this.#op, this.#apply, this.#pacer] = [form, op, apply, pacer];
  }

  /** Takes over a flat vector. The buffer lasts until the dtype widens. */
  take(flat: Tensor): WorkBuffer {
    using given = flat;
    checkSameDevice(this.#op, this.workspace.device, given.device, ["the start", "another vector"]);
    this.epsilon = Math.max(this.epsilon, ruleOf(given.dtype).epsilon);
    this.#widen(given.dtype);
    return this.workspace.upload(given);
  }

  /** The operator times a vector, flat. */
  async imageOf(vector: WorkBuffer): Promise<Tensor> {
    await this.#pacer.pause();
    const { form, workspace } = this;
    this.products++;
    return scope(() => form.flatten(this.#apply(form.restore(workspace.download(vector)))));
  }

  override combine(weights: readonly (number | Complex)[]): WorkBuffer {
    if (weights.some((weight) => asComplex(weight).im !== 0)) this.#widen("complex64");
    return super.combine(weights);
  }

  override [Symbol.dispose](): void {
    this.workspace.dispose();
  }

  #widen(other: DType): void {
    const old = this.workspace;
    const dtype = floatTypeOf(this.#op, [old.dtype, other]);
    if (dtype === old.dtype) return;
    this.moveTo(new Workspace({ device: old.device, dtype }));
    old.dispose();
  }
}
