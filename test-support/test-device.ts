// A second device, built on the published back-end contract, that counts its allocations.
import { isFloatDType } from "@unitensor/core-storage";
import {
  backendOf,
  createDevice,
  factorizations,
  StorageImpl,
} from "@unitensor/core-storage/backend";
import { cpu } from "@unitensor/core-tensor";

const host = backendOf(cpu);

/**
 * Like a browser's GPU, it can by default be read only asynchronously, and factorises nothing.
 * With `ops`, it declines all others. A `minimal` one has only the required methods, declines every op, and can be read at once.
 */
export function testDevice({ minimal = false, ops } = {}) {
  const live = new Set();
  const prepared = new Set();

  class TestStorage extends StorageImpl {
    constructor(dtype, length, zeroed) {
      super(dtype, length);
      this.memory = host.allocate(dtype, length, true);
      // Shows up any use of memory that was not asked to be zero.
      if (!zeroed) new Uint8Array(this.memory.readSync().buffer).fill(0xff);
      if (minimal) this.readSync = () => this.memory.readSync().slice();
      live.add(this);
    }

    write(data) {
      this.memory.write(data);
    }

    async read() {
      await Promise.resolve();
      return this.memory.readSync().slice();
    }

    free() {
      if (!live.delete(this)) throw new Error("freed twice");
      this.memory = undefined;
    }
  }

  const onHost = (view) => ({ ...view, storage: view.storage.memory });

  /** Runs a step as a CPU program that starts from the target's old contents. */
  function prepareStep(step, dtype) {
    const handle = {
      run(inputs, [target]) {
        const lengths = [
          ...inputs.map(({ storage, offset }) => storage.length - offset),
          target.length,
        ];
        const [old, fresh] = [inputs.length, inputs.length + 1];
        const everything = {
          shape: [target.length],
          sourceOffset: 0,
          sourceStrides: [1],
          targetOffset: 0,
          targetStrides: [1],
        };
        const program = {
          buffers: [
            ...lengths.map((length) => ({ role: "input", length })),
            { role: "output", length: target.length },
          ],
          steps: [
            {
              kind: "copy",
              source: old,
              target: fresh,
              blocks: target.length > 0 ? [everything] : [],
            },
            { ...step, source: 0, left: 0, right: 1, target: fresh },
          ],
          needsZeros: Array(fresh + 1).fill(false),
        };
        host
          .prepareProgram(program, dtype)
          .run([...inputs.map(onHost), { storage: target.memory, offset: 0 }], [target.memory]);
      },
      dispose: () => prepared.delete(handle),
    };
    prepared.add(handle);
    return handle;
  }

  const forward =
    (method) =>
    (op, ...views) =>
      host[method](op, ...views.map(onHost));
  const device = createDevice({
    name: minimal ? "minimal" : "remote",
    allocate: (dtype, length, zeroed) => new TestStorage(dtype, length, zeroed),
    supports: (op, dtype) =>
      !minimal &&
      (ops?.includes(op) ?? true) &&
      !Object.hasOwn(factorizations, op) &&
      (op !== "gemm" || isFloatDType(dtype)),
    copy: (source, target) => host.copy(onHost(source), onHost(target)),
    unary: forward("unary"),
    binary: forward("binary"),
    reduce: forward("reduce"),
    ...(minimal ? {} : { prepareCopy: prepareStep, prepareGemm: prepareStep }),
  });
  return { device, live, prepared };
}
