import { LimitError } from "@unitensor/core-storage";

let known: number | undefined;

/** The memory that this process may use, or Infinity where that is not known, as in browsers. */
export function machineBytes(): number {
  known ??= Math.min(
    globalThis.process?.getBuiltinModule?.("node:os").totalmem() ?? Infinity,
    globalThis.process?.constrainedMemory?.() || Infinity,
  );
  return known;
}

export function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB", "PB"];
  const power = Math.max(0, Math.min(Math.floor(Math.log10(bytes) / 3), units.length - 1));
  const value = Number((bytes / 1000 ** power).toPrecision(3));
  return `${value < 1e4 ? value : value.toExponential()} ${units[power]}`;
}

/** Refuses work that plainly cannot fit in this machine. */
export function checkFits(op: string, subject: string, bytes: number, remedy: string): void {
  if (bytes <= machineBytes()) return;
  throw new LimitError(
    "OUT_OF_MEMORY",
    `${op}: ${subject} needs ${formatBytes(bytes)}, but this machine has ${formatBytes(machineBytes())}. ${remedy}`,
  );
}

/** The error for a size that is past one of the library's own limits. */
export function overLimit(op: string, cause: string): LimitError {
  return new LimitError("LIMIT_EXCEEDED", `${op}: ${cause}`);
}
