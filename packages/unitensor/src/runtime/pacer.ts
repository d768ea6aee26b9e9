import { invalidArgument } from "@unitensor/core-storage/validation";
import { AbortError } from "../errors.js";

const SLICE_MILLISECONDS = 50;

const { setImmediate } = globalThis as { setImmediate?: (task: () => void) => unknown };

/**
 * A message comes back on the next turn of the event loop; a timer waits, and longer in a hidden tab. Node has a
 * call for this, and would load all of `fetch` for its first message.
 */
function nextTurn(): Promise<void> {
  if (setImmediate) return new Promise((resolve) => void setImmediate(resolve));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener("message", () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  });
}

/** Lets a long computation share its thread, and be stopped. */
export class Pacer {
  readonly #op: string;
  readonly #signal: AbortSignal | undefined;
  #sliceEnd = performance.now() + SLICE_MILLISECONDS;

  constructor(op: string, signal: AbortSignal | undefined) {
    if (signal !== undefined && typeof signal?.aborted !== "boolean")
      throw invalidArgument(op, "signal", "an AbortSignal", signal);
    this.#op = op;
    this.#signal = signal;
  }

  /** Yields to the event loop if that is due, and throws if the signal has been aborted. */
  async pause(): Promise<void> {
    if (performance.now() >= this.#sliceEnd) {
      await nextTurn();
      this.#sliceEnd = performance.now() + SLICE_MILLISECONDS;
    }
    this.check();
  }

  check(): void {
    if (this.#signal?.aborted)
      throw new AbortError("ABORTED", `${this.#op}: stopped by its signal.`, {
        cause: this.#signal.reason,
      });
  }
}
