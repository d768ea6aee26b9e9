import type { Device } from "@unitensor/core-storage";
import { backendOf, createDevice } from "@unitensor/core-storage/backend";
import { checkNoOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { connect } from "#link";
import { backendOn } from "./backend.js";
import { Queue } from "./queue/queue.js";

export interface GpuInfo {
  /** As the driver describes it. */
  readonly adapter: string;
  /** Whether the adapter runs on the CPU, so that its speed says nothing of a GPU's. */
  readonly software: boolean;
  /** The size of the largest tensor. */
  readonly maxTensorBytes: number;
  /** The memory of all live tensors and prepared block lists. */
  readonly usedBytes: number;
  /** Released memory that is kept for reuse. */
  readonly pooledBytes: number;
}

const queues = new WeakMap<Device, Queue>();
let current: Promise<Device> | undefined;

async function open(): Promise<Device> {
  let queue: Queue | undefined;
  const link = await connect((fault) => {
    if (queue) queue.loss ??= fault;
  });
  queue = new Queue(link);
  const device = createDevice(backendOn(queue));
  queues.set(device, queue);
  return device;
}

/**
 * The GPU as a device. Every call gives the same one, until that is lost.
 *
 * @throws {DeviceError} With the code `NO_ADAPTER`, and what to install.
 * @example
 * const gpu = await webgpu();
 * const product = await matmul(a.to(gpu), b.to(gpu)).read();
 */
export function webgpu(): Promise<Device> {
  checkNoOptions("webgpu", arguments);
  current = current?.then((device) => (queues.get(device)?.loss ? open() : device), open) ?? open();
  return current;
}

/** The adapter behind a device from `webgpu`, and the memory that it holds now. */
export function gpuInfo(device: Device): GpuInfo {
  checkNoOptions("gpuInfo", arguments, 1);
  const { name } = backendOf(device, "gpuInfo");
  const queue = queues.get(device);
  if (queue === undefined)
    throw invalidArgument("gpuInfo", "the device", "one from webgpu()", name);
  const { adapter, usedBytes, pooledBytes } = queue;
  return {
    adapter: adapter.name,
    software: adapter.software,
    maxTensorBytes: adapter.maxBufferBytes,
    usedBytes,
    pooledBytes,
  };
}
