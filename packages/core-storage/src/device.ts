import type { Backend } from "./backend/contract.js";
import { invalidArgument, notAHandle } from "./validation.js";

const deviceBrand: unique symbol = Symbol.for("unitensor.device");
const backends = new WeakMap<Device, Backend>();

/** A place where tensors live and are computed on. Devices are compared by identity. */
export interface Device {
  readonly name: string;
  readonly [deviceBrand]: true;
}

const requiredMethods = ["allocate", "supports", "copy", "unary", "binary", "reduce"] as const;

/** Makes a device whose storage and ops are those of `backend`. */
export function createDevice(backend: Backend): Device {
  if (typeof backend?.name !== "string") {
    throw invalidArgument("createDevice", "backend.name", "a string", backend?.name);
  }
  for (const method of requiredMethods) {
    if (typeof backend[method] !== "function") {
      throw invalidArgument("createDevice", `backend.${method}`, "a function", backend[method]);
    }
  }
  const device: Device = Object.freeze({ name: backend.name, [deviceBrand]: true as const });
  backends.set(device, backend);
  return device;
}

/** The back end behind a device. Throws, in the name of `op`, for anything that is not a device. */
export function backendOf(device: Device, op = "backendOf"): Backend {
  const backend = backends.get(device);
  if (backend === undefined) throw notAHandle(op, "Device", deviceBrand, device);
  return backend;
}
