// A complete back end, on published entry points alone. Like a GPU, it has memory of its own and
// queues its work until someone reads. It has kernels for the real floats, and leaves the rest to
// the core, which falls back on simpler methods or on the host.
import { ruleOf } from "@unitensor/core-storage";
import { createDevice, hostArray, StorageImpl } from "@unitensor/core-storage/backend";

const unaryKernels = {
  negative: (x) => -x,
  conj: (x) => x,
  abs: Math.abs,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
};

const binaryKernels = {
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  mul: (x, y) => x * y,
  div: (x, y) => x / y,
  maximum: Math.max,
  less: (x, y) => (x < y ? 1 : 0),
};

const reduceKernels = {
  sum: { start: 0, step: binaryKernels.add },
  prod: { start: 1, step: binaryKernels.mul },
  max: { start: -Infinity, step: Math.max },
  min: { start: Infinity, step: Math.min },
};

const supported = new Set([
  "copy",
  "gemm",
  ...[unaryKernels, binaryKernels, reduceKernels].flatMap(Object.keys),
]);

/** Calls `visit` with the position in each view of every index of `shape`. */
function forEachIndex(shape, views, visit) {
  const walk = (axis, positions) => {
    if (axis === shape.length) return visit(...positions);
    for (let i = 0; i < shape[axis]; i++)
      walk(
        axis + 1,
        positions.map((position, k) => position + i * views[k].strides[axis]),
      );
  };
  walk(
    0,
    views.map(({ offset }) => offset),
  );
}

/** Returns a back end with a queue of its own. Pass it to `createDevice`. */
export function queuedBackend() {
  const queue = [];
  const flush = () => {
    for (const job of queue.splice(0)) job();
  };

  // One class serves every dtype: to hold and move elements, it need not understand them.
  class QueuedStorage extends StorageImpl {
    constructor(dtype, length) {
      super(dtype, length);
      this.memory = hostArray(dtype, length);
    }

    write(data) {
      const snapshot = data.slice();
      queue.push(() => this.memory.set(snapshot));
    }

    async read() {
      return this.readSync();
    }

    // Without this method the device still works, but nothing can fall back on the host.
    readSync() {
      flush();
      return this.memory.slice();
    }

    // Jobs that were queued earlier may still need the memory.
    free() {
      queue.push(() => {
        this.memory = undefined;
      });
    }
  }

  /** Queues `target = kernel(...sources)`, element by element. */
  function map(kernel, target, ...sources) {
    queue.push(() =>
      forEachIndex(target.shape, [target, ...sources], (to, ...from) => {
        target.storage.memory[to] = kernel(
          ...sources.map(({ storage }, k) => storage.memory[from[k]]),
        );
      }),
    );
  }

  function multiply({ m, n, k, ...layouts }, left, right, target, accumulate) {
    const at = ({ offset, rowStride, columnStride }, i, j) =>
      offset + i * rowStride + j * columnStride;
    for (let i = 0; i < m; i++) {
      for (let j = 0; j < n; j++) {
        const to = at(layouts.target, i, j);
        let sum = accumulate ? target.memory[to] : 0;
        for (let p = 0; p < k; p++) {
          sum +=
            left.storage.memory[left.offset + at(layouts.left, i, p)] *
            right.storage.memory[right.offset + at(layouts.right, p, j)];
        }
        target.memory[to] = sum;
      }
    }
  }

  return {
    name: "queued",

    allocate: (dtype, length) => new QueuedStorage(dtype, length),

    // Saying no to unknown names keeps the back end working when the core gains ops.
    supports: (op, dtype) =>
      supported.has(op) && ruleOf(dtype).kind === "real" && ruleOf(dtype).bytes >= 4,

    // The core has checked, promoted and broadcast, so the methods below only loop.
    copy: (source, target) => map((x) => x, target, source),

    unary: (op, source, target) => map(unaryKernels[op], target, source),

    binary: (op, left, right, target) => map(binaryKernels[op], target, left, right),

    reduce(op, source, target) {
      const { start, step } = reduceKernels[op];
      const [count, stride] = [source.shape.at(-1), source.strides.at(-1)];
      queue.push(() =>
        forEachIndex(target.shape, [target, source], (to, from) => {
          let total = start;
          for (let i = 0; i < count; i++)
            total = step(total, source.storage.memory[from + i * stride]);
          target.storage.memory[to] = total;
        }),
      );
    },

    // A real device would upload the list here, once. Real values have nothing to conjugate.
    prepareGemm: ({ products, accumulate }) => ({
      run([left, right], [target]) {
        queue.push(() => {
          for (const product of products) multiply(product, left, right, target, accumulate);
        });
      },
    }),
  };
}

export const queued = createDevice(queuedBackend());
