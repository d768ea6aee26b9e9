/** A worker's whole life: it takes calls from the queue, and returns to its event loop only for a module that it lacks. */
import type { Blas } from "../blas/library.js";
import { type Engine, link } from "../wasm/calls.js";
import { engineOf } from "../workspace/runner.js";
import { type ModuleMessage, type WorkerSetup, WorkQueue } from "./queue.js";

/** A worker watches for about as long as it has worked, so that one with little to do leaves its core to the engine's compilers. */
const WATCH_MILLISECONDS = { least: 0.05, most: 5 };

/** Gives the function that takes each module in turn, and then works until a call needs the next. */
export function serve(
  { queue: buffer, laneAddress }: WorkerSetup,
  blasAt: (path: string) => Blas | undefined,
): (message: ModuleMessage) => void {
  const queue = new WorkQueue(buffer);
  const instances: { engine: Engine; memory: WebAssembly.Memory; pages: number }[] = [];
  const messages: ModuleMessage[] = [];

  // A library loads only within a call, which the caller waits for, since ending a worker while it loads would abort the process.
  function prepare(position: number, pages: number): Engine {
    while (instances.length <= position) {
      const { module, dtype, memory, blas, float64 } = messages[instances.length];
      const borrowed = float64 === undefined ? undefined : instances[float64].engine;
      const library = blas === undefined ? undefined : blasAt(blas);
      const engine = engineOf(link(module, memory, borrowed), dtype, memory, () => library);
      instances.push({ engine, memory, pages: 0 });
    }
    const instance = instances[position];
    // Growing by nothing tells this thread's instances that another has grown the memory.
    if (pages !== instance.pages) instance.pages = instance.memory.grow(0);
    return instance.engine;
  }

  return (message) => {
    messages.push(message);
    for (let watch = 0, began = performance.now(); ; ) {
      const { events } = queue;
      if (!queue.drain(prepare, laneAddress, messages.length)) return;
      const ended = performance.now();
      watch = Math.min(watch + ended - began, WATCH_MILLISECONDS.most);
      queue.awaitEvent(events, watch + WATCH_MILLISECONDS.least);
      began = performance.now();
      watch = Math.max(0, watch - (began - ended));
    }
  };
}
