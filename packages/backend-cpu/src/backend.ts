import { type Device, type DType, isFloatDType, ruleOf } from "@unitensor/core-storage";
import {
  account,
  type Backend,
  type Capability,
  createDevice,
  sizeOf,
  startClock,
  type WorkKind,
} from "@unitensor/core-storage/backend";
import type { WorkspaceBackend } from "@unitensor/core-storage/internal";
import type { CpuView } from "./elementwise/lines.js";
import {
  binary,
  copyMovingStorages,
  gather,
  reduce,
  scan,
  scatterAdd,
  unary,
  where,
} from "./elementwise/ops.js";
import { argsort } from "./elementwise/sort.js";
import { CpuStorage } from "./storage.js";

/** A method on strided views, which tells a profile of its work. */
export function counted<Args extends unknown[]>(
  kind: WorkKind,
  method: (...args: Args) => void,
): (...args: Args) => void {
  return (...args: Args): void => {
    const began = startClock();
    method(...args);
    if (began === undefined) return;
    const views = args.filter((arg): arg is CpuView => typeof arg === "object");
    const sizes = views.map(({ shape }) => sizeOf(shape));
    const bytes = views.reduce(
      (sum, { storage }, i) =>
        sum + Math.min(sizes[i], storage.length) * ruleOf(storage.dtype).bytes,
      0,
    );
    account(kind, began, kind === "copy" ? 0 : Math.max(...sizes), bytes);
  };
}

export const countedCopy: typeof copyMovingStorages = counted("copy", copyMovingStorages);

/** What every program has. `kernel-sets.ts` adds the other methods. */
export const backend: Backend<CpuStorage> & Partial<WorkspaceBackend> = {
  name: "cpu",
  garbageCollected: true,
  holdsCustomDTypes: true,
  allocate: CpuStorage.allocate,
  adopt: CpuStorage.adopt,
  // Whole programs run in wasm. For the other dtypes, the core takes them step by step.
  supports: (op: Capability, dtype: DType): boolean => op !== "program" || isFloatDType(dtype),
  copy: countedCopy,
  unary: counted("elementwise", unary),
  binary: counted("elementwise", binary),
  reduce: counted("reduction", reduce),
  where: counted("elementwise", where),
  gather: counted("copy", gather),
  scatterAdd: counted("elementwise", scatterAdd),
  scan: counted("reduction", scan),
  argsort: counted("reduction", argsort),
};

export const device: Device = createDevice(backend);
