import { DeviceError, type FloatDType } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";
import { platform } from "#platform";
import type { NativeFunction, NativeLibrary } from "../platform/types.js";

/** The routines of one dtype. */
export interface Routines {
  readonly gemm: NativeFunction;
  readonly gesdd: NativeFunction;
  /** Divide and conquer. The faster `syevr` leaves eigenvectors less orthogonal than we promise. */
  readonly heevd: NativeFunction;
  readonly geqrf: NativeFunction;
  readonly ungqr: NativeFunction;
}

const POINTER = "void *";

function bind(library: NativeLibrary, prefix: "s" | "d" | "c" | "z"): Routines {
  const complex = prefix === "c" || prefix === "z";
  const scalar = { s: "float", d: "double", c: POINTER, z: POINTER }[prefix];
  const repeat = (type: string, count: number): string[] => Array(count).fill(type);
  // Fortran takes everything by pointer, and then the length of each character argument.
  const fortran = (name: string, pointers: number, characters: number): NativeFunction =>
    library.func(`${prefix}${name}_`, "void", [
      ...repeat(POINTER, pointers),
      ...repeat("size_t", characters),
    ]);
  const matrix = [POINTER, "int"];
  return {
    gemm: library.func(`cblas_${prefix}gemm`, "void", [
      ...repeat("int", 6),
      scalar,
      ...matrix,
      ...matrix,
      scalar,
      ...matrix,
    ]),
    gesdd: fortran("gesdd", complex ? 15 : 14, 1),
    heevd: complex ? fortran("heevd", 13, 2) : fortran("syevd", 11, 2),
    geqrf: fortran("geqrf", 8, 0),
    ungqr: fortran(complex ? "ungqr" : "orgqr", 9, 0),
  };
}

/** A system library with CBLAS and LAPACK, using 32-bit integers. */
export class Blas {
  readonly routines: Readonly<Record<FloatDType, Routines>>;
  readonly path: string;
  readonly #library: NativeLibrary;
  readonly #getThreads: NativeFunction | undefined;
  readonly #setThreads: NativeFunction | undefined;

  constructor(path: string) {
    this.path = path;
    this.#library = platform.loadLibrary(path);
    this.#getThreads = this.#optional("openblas_get_num_threads", "int", []);
    this.#setThreads = this.#optional("openblas_set_num_threads", "void", ["int"]);
    if (this.info().version?.includes("USE64BITINT")) {
      throw new Error("it was built for 64-bit integers");
    }
    this.routines = {
      float32: bind(this.#library, "s"),
      float64: bind(this.#library, "d"),
      complex64: bind(this.#library, "c"),
      complex128: bind(this.#library, "z"),
    };
  }

  info(): { library: string; version?: string; threads?: number } {
    return {
      library: this.path,
      version: this.#optional("openblas_get_config", "const char *", [])?.() as string | undefined,
      threads: this.#getThreads?.() as number | undefined,
    };
  }

  setThreads(count: number): void {
    this.#setThreads?.(count);
  }

  /** Runs `work`, during which each call of the library stays on the thread that makes it. */
  onOneThread<Result>(work: () => Result): Result {
    const before = this.#getThreads?.() as number;
    this.setThreads(1);
    try {
      return work();
    } finally {
      this.setThreads(before);
    }
  }

  #optional(name: string, result: string, parameters: string[]): NativeFunction | undefined {
    try {
      return this.#library.func(name, result, parameters);
    } catch {
      return undefined;
    }
  }
}

/** Kept for good: the garbage collector must not unload a library whose threads are running. */
const loaded = new Map<string, Blas>();

/** The library that a `blas` setting chooses, or the reason why there is none. */
export function findBlas(setting: string): Blas | string {
  if (setting === "off") return "turned off";
  const reasons = new Set<string>();
  for (const path of setting === "auto" ? platform.blasCandidates : [setting]) {
    try {
      const blas = loaded.get(path) ?? new Blas(path);
      loaded.set(path, blas);
      return blas;
    } catch (error) {
      reasons.add((error as Error).message);
    }
  }
  const remedy =
    'Install OpenBLAS (on Debian, "apt install libopenblas0") and the npm package koffi';
  if (setting === "auto") {
    return reasons.size === 0 ? "not available here" : `none found: ${[...reasons][0]}. ${remedy}.`;
  }
  throw new DeviceError(
    "BLAS_UNAVAILABLE",
    `The BLAS library ${describe(setting)} cannot be used: ${[...reasons][0]}. ${remedy}, or set ` +
      'UNITENSOR_BLAS to "auto" or "off".',
  );
}
