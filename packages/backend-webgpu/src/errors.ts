import { DeviceError, LimitError, type UnitensorError } from "@unitensor/core-storage";
import type { Fault } from "./link/protocol.js";

const SPOILED =
  "The tensors that were made or changed since the last good read are void, and earlier ones are intact.";

export function noAdapter(why: string, remedy: string): DeviceError {
  return new DeviceError("NO_ADAPTER", `webgpu: no GPU can be used (${why.trim()}). ${remedy}`);
}

export function errorOf({ kind, message }: Fault): UnitensorError {
  const report = message.trim();
  switch (kind) {
    case "memory":
      return new LimitError(
        "OUT_OF_MEMORY",
        `The GPU ran out of memory. ${SPOILED} Release tensors sooner, with dispose() or scope(). It reports: ${report}`,
      );
    case "refused":
      return new DeviceError(
        "DEVICE_FAILED",
        `The GPU refused some work. ${SPOILED} It reports: ${report}`,
      );
    case "lost":
      return new DeviceError(
        "DEVICE_LOST",
        `The GPU was lost, with all its tensors. Call webgpu() for a new device. It reports: ${report}`,
      );
  }
}

export function tooLarge(bytes: number, limit: number): LimitError {
  return new LimitError(
    "LIMIT_EXCEEDED",
    `A buffer of ${bytes} bytes is needed, but this GPU binds at most ${limit} in one ` +
      "(maxStorageBufferBindingSize). Split the tensor, use a narrower dtype, or compute on the CPU.",
  );
}
