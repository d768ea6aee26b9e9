import { isMainThread } from "node:worker_threads";
import type { FloatDType } from "@unitensor/core-storage";
import { loadCopy, loadLibrary, type NativeFunction, type NativeLibrary } from "./koffi.js";
import { Lapack } from "./lapack.js";
import { namingOf, optional, POINTER, type Routines, routinesOf } from "./routines.js";

function mklVersionOf(library: NativeLibrary): string | undefined {
  const text = new Uint8Array(256);
  optional(library, "MKL_Get_Version_String", "void", [POINTER, "int"])?.(text, text.length);
  return /Version (\S+?)-/.exec(new TextDecoder().decode(text))?.[1].replace(/^/, "MKL ");
}

/** A library with CBLAS and LAPACK. Outside `withThreads`, each call stays on the thread that makes it. */
export class Blas {
  readonly routines: Readonly<Record<FloatDType, Routines>>;
  readonly path: string;
  readonly version: string | undefined;
  /** How it runs one call on several cores. An `unknown` library does as it pleases. */
  readonly threading: "serial" | "pthreads" | "openmp" | "unknown";
  readonly #setThreads: NativeFunction | undefined;

  constructor(path: string) {
    let library = loadLibrary(path);
    const naming = namingOf(library, path);
    const openblas = (
      name: string,
      result: string,
      ...rest: string[]
    ): NativeFunction | undefined => optional(library, naming.c(`openblas_${name}`), result, rest);
    this.path = path;
    this.#setThreads =
      openblas("set_num_threads", "void", "int") ??
      optional(library, "MKL_Set_Num_Threads_Local", "int", ["int"]);
    this.#setThreads?.(1);
    const parallel = (openblas("get_parallel", "int")?.() as number | undefined) ?? 2;
    this.threading = this.#setThreads
      ? (["serial", "pthreads", "openmp"] as const)[parallel]
      : "unknown";
    this.version =
      (openblas("get_config", "const char *")?.() as string | undefined) ?? mklVersionOf(library);
    // Calls from two threads corrupt the buffers of a serial build that has no locks, as Debian's has none.
    if (this.threading === "serial" && !isMainThread) library = loadCopy(path);
    this.routines = routinesOf(library, naming);
  }

  lapack(dtype: FloatDType): Lapack {
    return new Lapack(this.routines[dtype], dtype);
  }

  /** The count may hold for the whole process, so no other thread may call the library meanwhile. */
  withThreads<Result>(count: number, work: () => Result): Result {
    this.#setThreads?.(count);
    try {
      return work();
    } finally {
      this.#setThreads?.(1);
    }
  }
}
