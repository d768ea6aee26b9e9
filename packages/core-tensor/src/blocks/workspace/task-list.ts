import { ArgumentError } from "@unitensor/core-storage";
import type { WorkspaceImpl } from "@unitensor/core-storage/internal";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import type { Held, Owner, WorkBuffer } from "./buffer.js";
import type { TaskRecorder } from "./recorder.js";

const OP = "Workspace";

/** Tasks that were recorded once, and run as often as needed. */
export interface TaskList extends Disposable {
  /** Takes a buffer in the place of each parameter, of the same length. */
  run(...buffers: readonly WorkBuffer[]): void;
}

export class RecordedTasks implements TaskList, Held {
  place = 0;
  readonly #owner: Owner;
  readonly #recorder: TaskRecorder;
  readonly #prepared: ReturnType<WorkspaceImpl["prepare"]>;
  /** Those of the parameters. */
  readonly #lengths: number[] = [];
  readonly #others: readonly WorkBuffer[];

  constructor(owner: Owner, recorder: TaskRecorder, parameters: readonly WorkBuffer[]) {
    this.#owner = owner;
    this.#recorder = recorder;
    for (const { length } of parameters) this.#lengths.push(length);
    this.#others = recorder.buffers.slice(parameters.length);
    this.#prepared = owner.impl.prepare(recorder.finish());
    owner.add(this);
  }

  run(...given: readonly WorkBuffer[]): void {
    if (!this.#owner.has(this))
      throw new ArgumentError(
        "DISPOSED",
        `${OP}: this list of tasks was released, and cannot run again.`,
      );
    const lengths = this.#lengths;
    const buffers = [...given];
    for (const other of this.#others) buffers.push(other);
    let fits = given.length === lengths.length;
    for (let i = 0; fits && i < given.length; i++)
      fits = given[i].length === lengths[i] && !buffers.includes(given[i], i + 1);
    if (!fits)
      throw invalidArgument(
        OP,
        "the buffers of a run",
        `different from each other and from those recorded, with the lengths ${describe(lengths)}`,
        given.map(({ length }) => length),
      );
    this.#prepared.run(this.#owner.memoriesOf(buffers));
  }

  [Symbol.dispose](): void {
    if (!this.#owner.delete(this)) return;
    this.#prepared.dispose?.();
    this.#recorder.release();
  }
}
