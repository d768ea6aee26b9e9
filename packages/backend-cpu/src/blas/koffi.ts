/** Loads shared libraries, through koffi. */
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { FloatArray } from "@unitensor/core-storage";

export type NativeArgument = number | FloatArray | Int32Array | Uint8Array;
export type NativeFunction = (...args: NativeArgument[]) => unknown;

/** A shared library. Types are C's, by name. */
export interface NativeLibrary {
  /** Throws if the library lacks the symbol. */
  func(name: string, result: string, parameters: string[]): NativeFunction;
}

interface Koffi {
  config(settings: { sync_stack_size: number }): void;
  load(path: string): NativeLibrary;
}

function requireKoffi(): Koffi {
  const require = createRequire(import.meta.url);
  try {
    return require("koffi");
  } catch (cause) {
    try {
      // `unitensor` brings only koffi's binary, since koffi itself has an install script, for which pnpm stops.
      return require(`@koromix/koffi-${process.platform}-${process.arch}`);
    } catch {
      throw new Error("the optional package koffi did not load", { cause });
    }
  }
}

/** A library is unloaded once it is collected, though its threads may be running, or others may have bound to it. */
const kept: NativeLibrary[] = [];

/** Throws an error that says why, if the library cannot be loaded. */
export function loadLibrary(path: string): NativeLibrary {
  const koffi = requireKoffi();
  try {
    // Threaded OpenBLAS overflows the default 2 MiB stack in some routines.
    koffi.config({ sync_stack_size: 16 << 20 });
  } catch {
    // The size is fixed once any library has been loaded, by an earlier call or by the application.
  }
  const library = koffi.load(path);
  kept.push(library);
  return library;
}

/** The copy shares no state with the library. */
export function loadCopy(path: string): NativeLibrary {
  const folder = mkdtempSync(join(tmpdir(), "unitensor-"));
  try {
    copyFileSync(path, join(folder, basename(path)));
    return loadLibrary(join(folder, basename(path)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs `work` while native code sees these variables. It does not see those of a worker, whose `process.env` is a copy. */
export function withEnvironment<Result>(
  variables: Readonly<Record<string, string>>,
  work: () => Result,
): Result {
  const before = Object.keys(variables).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, variables);
  try {
    return work();
  } finally {
    for (const [name, value] of before)
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
  }
}
