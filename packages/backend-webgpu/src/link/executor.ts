/** Runs batches on a `GPUDevice`. Nothing else touches the WebGPU API. */
import {
  type Adapter,
  BATCH_BUFFER,
  BATCH_BYTES,
  type Batch,
  type Command,
  type Fault,
  type Outcome,
} from "./protocol.js";

// The specification's flags, whose names are not global in Node.
const [MAP_READ, COPY_SRC, COPY_DST, STORAGE] = [0x1, 0x4, 0x8, 0x80];
const COMPUTE_STAGE = 0x4;
const MAX_GROUPS_A_ROW = 65535;
const LOSS_DELAY_MILLISECONDS = 100;
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render/i;
/** In the order of their reports, since exhausted memory makes later commands invalid too. */
const SCOPES = { "out-of-memory": "memory", internal: "refused", validation: "refused" } as const;

export const messageOf = (error: unknown): string => String((error as Error)?.message ?? error);

const faultOf = (error: unknown): Fault => ({
  kind: error instanceof RangeError ? "memory" : "refused",
  message: messageOf(error),
});

export class Executor {
  readonly adapter: Adapter;
  readonly lost: Promise<Fault>;
  readonly #device: GPUDevice;
  readonly #buffers = new Map<number, GPUBuffer>();
  readonly #pipelines = new Map<
    number,
    { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout }
  >();
  #encoder: GPUCommandEncoder | undefined;
  #pass: GPUComputePassEncoder | undefined;
  #thrown: Fault | undefined;
  #loss: Fault | undefined;
  #lastRead: Promise<unknown> = Promise.resolve();

  private constructor(device: GPUDevice, adapter: Adapter) {
    this.#device = device;
    this.adapter = adapter;
    this.lost = device.lost.then(({ message }) => {
      this.#loss = { kind: "lost", message };
      return this.#loss;
    });
    this.#openScopes();
    this.#execute(["create", BATCH_BUFFER, BATCH_BYTES]);
  }

  /** Nothing if there is no adapter. */
  static async open(gpu: GPU): Promise<Executor | undefined> {
    const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) return undefined;
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
    const name = [...new Set([vendor, architecture, device, description])]
      .filter(Boolean)
      .join(", ");
    return new Executor(
      await adapter.requestDevice({
        requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
      }),
      {
        name,
        software: isFallbackAdapter || SOFTWARE.test(name),
        maxBufferBytes: 16 * Math.floor(Math.min(maxBufferSize, maxStorageBufferBindingSize) / 16),
      },
    );
  }

  submit({ commands, data }: Batch): void {
    const all: Command[] =
      data.byteLength > 0 ? [["write", BATCH_BUFFER, data], ...commands] : [...commands];
    for (const command of all) this.#guarded(() => this.#execute(command));
    this.#guarded(() => this.#submitEncoded());
  }

  /** WebGPU reads zeros after a fault, so the error scopes decide whether the bytes count. */
  read(buffer: number, bytes: number): Promise<Outcome> {
    const copied = this.#download(buffer, bytes).catch((error) => this.#faultBehind(error));
    const fault = this.#closeScopes();
    this.#openScopes();
    const outcome = Promise.all([fault, copied, this.#lastRead]).then(
      ([found, data]) => this.#loss ?? found ?? data,
    );
    this.#lastRead = outcome;
    return outcome;
  }

  async idle(): Promise<void> {
    await this.#lastRead;
    await this.#device.queue.onSubmittedWorkDone().catch(() => {});
  }

  async close(): Promise<void> {
    await this.idle();
    this.#device.destroy();
    await this.lost;
  }

  #execute(command: Command): void {
    switch (command[0]) {
      case "create": {
        const [, id, size] = command;
        this.#buffers.set(
          id,
          this.#device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST }),
        );
        break;
      }
      case "destroy":
        // Commands that are encoded but not submitted may still use it.
        this.#submitEncoded();
        this.#buffer(command[1]).destroy();
        this.#buffers.delete(command[1]);
        break;
      case "clear":
        this.#outsidePass().clearBuffer(this.#buffer(command[1]), 0, command[2]);
        break;
      case "write":
        // A write would overtake them.
        this.#submitEncoded();
        this.#device.queue.writeBuffer(this.#buffer(command[1]), 0, command[2]);
        break;
      case "copy": {
        const [, source, from, target, to, bytes] = command;
        this.#outsidePass().copyBufferToBuffer(
          this.#buffer(source),
          from,
          this.#buffer(target),
          to,
          bytes,
        );
        break;
      }
      case "compile":
        this.#compile(command);
        break;
      case "dispatch":
        this.#dispatch(command);
    }
  }

  /** The layout is explicit, as an automatic one lacks the buffers that a shader happens not to use. */
  #compile([, id, code, sources, targets]: Extract<Command, { 0: "compile" }>): void {
    const device = this.#device;
    const layout = device.createBindGroupLayout({
      entries: Array.from({ length: 1 + sources + targets }, (_, binding) => ({
        binding,
        visibility: COMPUTE_STAGE,
        buffer: { type: binding <= sources ? "read-only-storage" : "storage" },
      })),
    });
    const pipeline = device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ code }) },
    });
    this.#pipelines.set(id, { pipeline, layout });
  }

  #dispatch([, id, buffers, offset, size, groups]: Extract<Command, { 0: "dispatch" }>): void {
    const compiled = this.#pipelines.get(id);
    if (compiled === undefined) throw new Error("a kernel did not compile");
    const resources = [
      { buffer: this.#buffer(BATCH_BUFFER), offset, size },
      ...buffers.map((buffer) => ({ buffer: this.#buffer(buffer) })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    this.#pass ??= this.#outsidePass().beginComputePass();
    this.#pass.setPipeline(compiled.pipeline);
    this.#pass.setBindGroup(0, this.#device.createBindGroup({ layout: compiled.layout, entries }));
    const rows = Math.ceil(groups / MAX_GROUPS_A_ROW);
    this.#pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
  }

  async #download(buffer: number, bytes: number): Promise<ArrayBuffer> {
    let staging: GPUBuffer | undefined;
    this.#guarded(() => {
      staging = this.#device.createBuffer({ size: bytes, usage: MAP_READ | COPY_DST });
      this.#outsidePass().copyBufferToBuffer(this.#buffer(buffer), 0, staging, 0, bytes);
      this.#submitEncoded();
    });
    if (staging === undefined) throw new Error("no buffer to read into");
    try {
      await staging.mapAsync(MAP_READ);
      return staging.getMappedRange().slice(0);
    } finally {
      staging.destroy();
    }
  }

  #buffer(id: number): GPUBuffer {
    return this.#buffers.get(id) as GPUBuffer;
  }

  #outsidePass(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    this.#encoder ??= this.#device.createCommandEncoder();
    return this.#encoder;
  }

  #submitEncoded(): void {
    if (this.#encoder === undefined) return;
    const encoder = this.#outsidePass();
    this.#encoder = undefined;
    this.#device.queue.submit([encoder.finish()]);
  }

  #guarded(act: () => void): void {
    try {
      act();
    } catch (error) {
      this.#thrown ??= faultOf(error);
    }
  }

  /** A lost device may reject a promise shortly before it reports the loss. */
  #faultBehind(error: unknown): Promise<Fault> {
    return Promise.race([
      this.lost,
      new Promise<Fault>((resolve) => setTimeout(resolve, LOSS_DELAY_MILLISECONDS, faultOf(error))),
    ]);
  }

  #openScopes(): void {
    for (const filter of Object.keys(SCOPES).reverse())
      this.#device.pushErrorScope(filter as GPUErrorFilter);
  }

  async #closeScopes(): Promise<Fault | undefined> {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    const faults = Object.values(SCOPES).map((kind) =>
      this.#device.popErrorScope().then(
        (error): Fault | undefined => (error ? { kind, message: error.message } : undefined),
        (error) => this.#faultBehind(error),
      ),
    );
    return (await Promise.all(faults)).find(Boolean) ?? thrown;
  }
}
