/** Turns a shader and its operands into a dispatch. */
import { simplifyAxes } from "@unitensor/core-storage/backend";
import type { Buffer, Pipeline, Queue } from "../queue/queue.js";
import { compose, type Shader, WORKGROUP_SIZE } from "../wgsl/shader.js";

export interface Kernel<Field extends string> extends Pipeline {
  readonly fields: readonly Field[];
}

/** A family of kernels, each composed when its parameters first come up. */
export function kernels<Parameters extends (string | number)[], const Field extends string = never>(
  shaderFor: (...parameters: Parameters) => Shader<Field>,
): (...parameters: Parameters) => Kernel<Field> {
  const known = new Map<string, Kernel<Field>>();
  return (...parameters) => {
    const key = parameters.join();
    let kernel = known.get(key);
    if (kernel === undefined) {
      const shader = shaderFor(...parameters);
      const [sources, targets] = [shader.sources, shader.targets].map(
        (list) => Object.keys(list).length,
      );
      kernel = { code: compose(shader), fields: shader.fields, sources, targets };
      known.set(key, kernel);
    }
    return kernel;
  };
}

interface Strided {
  readonly offset: number;
  readonly strides: readonly number[];
}

/** What `locate` needs to go through up to four views of `shape`, in the order of the last one's memory. */
export function walkOf(shape: readonly number[], views: readonly Strided[]): number[] {
  const four = (values: readonly number[]): number[] => [0, 1, 2, 3].map((i) => values[i] ?? 0);
  const axes = simplifyAxes(
    shape,
    views.map(({ strides }) => strides),
  ).reverse();
  if (axes.length === 0) axes.push({ size: 1, strides: [] });
  return [
    axes.length,
    ...four(views.map(({ offset }) => offset)),
    ...axes.flatMap(({ size, strides }) => [size, ...four(strides)]),
  ];
}

export interface Launch<Field extends string> {
  /** The shader's sources and then its targets. */
  readonly buffers: readonly Buffer[];
  /** Or the workgroups, for a shader with a `main` of its own and a `groupSize` of 1. */
  readonly threads: number;
  readonly groupSize?: number;
  /** How many submissions the work fills. If left out, each thread counts as a few thousand operations. */
  readonly load?: number;
  readonly args: Readonly<Record<Field, number | boolean>>;
  readonly walk?: readonly number[];
}

const THREADS_A_SUBMISSION = 2 ** 23;

/** Systems reset a GPU that is busy with one submission for about two seconds, so more work is cut up. */
export function launch<Field extends string>(
  queue: Queue,
  kernel: Kernel<Field>,
  call: Launch<NoInfer<Field>>,
): void {
  const { buffers, threads, groupSize = WORKGROUP_SIZE, args, walk = [0] } = call;
  if (threads === 0) return;
  // One dispatch cannot read and write the same buffer, not even in different places.
  const shared = buffers.findIndex(
    (buffer, i) => i < kernel.sources && buffers.includes(buffer, kernel.sources),
  );
  if (shared >= 0) {
    const { size } = buffers[shared].memory;
    using snapshot = queue.allocate(size);
    queue.copy(buffers[shared], 0, snapshot, 0, size);
    launch(queue, kernel, { ...call, buffers: buffers.with(shared, snapshot) });
    return;
  }
  const { load = threads / THREADS_A_SUBMISSION } = call;
  const share = Math.ceil(threads / Math.max(1, Math.ceil(load)));
  const values = kernel.fields.map((field) => Number(args[field]));
  for (let first = 0; first < threads; first += share) {
    const count = Math.min(share, threads - first);
    const words = Int32Array.of(first, first + count, threads, ...values, ...walk);
    queue.dispatch(kernel, buffers, words, Math.ceil(count / groupSize), (load * count) / threads);
  }
}
