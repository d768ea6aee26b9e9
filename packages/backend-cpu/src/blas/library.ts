import { DeviceError, type FloatDType } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";
import { platform } from "#platform";
import type { NativeFunction, NativeLibrary } from "../platform/types.js";
import { int } from "./lapack.js";
import { multipliesRightly } from "./trial.js";

/** The routines of one dtype. */
export interface Routines {
  readonly gemm: NativeFunction;
  readonly gesdd: NativeFunction;
  /** Divide and conquer. The faster `syevr` leaves eigenvectors less orthogonal than we promise. */
  readonly heevd: NativeFunction;
  readonly geqrf: NativeFunction;
  readonly ungqr: NativeFunction;
}

/** The symbols under which a library exports a C function, and a Fortran routine. */
interface Naming {
  c(name: string): string;
  fortran(name: string): string;
}

const affixed = (prefix: string, suffix: string): Naming => ({
  c: (name) => `${prefix}${name}${suffix}`,
  fortran: (name) => `${prefix}${name}_${suffix}`,
});

/** Accelerate, from macOS 13.3 on. Its plain names are those of LAPACK 3.2, whose `gesdd` is reported to be wrong. */
const NEW_LAPACK: Naming = {
  c: (name) => `${name}$NEWLAPACK`,
  fortran: (name) => `${name}$NEWLAPACK`,
};

/** The last three are those of the wheels of NumPy 2, SciPy and NumPy 1. */
const NAMINGS = [
  NEW_LAPACK,
  affixed("", ""),
  affixed("scipy_", "64_"),
  affixed("scipy_", ""),
  affixed("", "64_"),
];

const POINTER = "void *";
const repeat = (type: string, count: number): string[] => Array(count).fill(type);

function optional(
  library: NativeLibrary,
  name: string,
  result: string,
  parameters: string[] = [],
): NativeFunction | undefined {
  try {
    return library.func(name, result, parameters);
  } catch {
    return undefined;
  }
}

/** Neither name nor version tells this for MKL, but a routine that sets `info` writes the whole integer. */
function integerTypeOf(library: NativeLibrary, naming: Naming): string {
  const geqrf = library.func(naming.fortran("dgeqrf"), "void", repeat(POINTER, 8));
  const [numbers, info] = [new Float64Array(1), int(-1)];
  geqrf(int(1), int(1), numbers, int(1), numbers, numbers, int(-1), info);
  return info[1] === 0 ? "int64_t" : "int";
}

function bind(
  library: NativeLibrary,
  naming: Naming,
  integer: string,
  prefix: "s" | "d" | "c" | "z",
): Routines {
  const complex = prefix === "c" || prefix === "z";
  const scalar = { s: "float", d: "double", c: POINTER, z: POINTER }[prefix];
  // Fortran takes everything by pointer, and then the length of each character argument.
  const fortran = (name: string, pointers: number, characters: number): NativeFunction =>
    library.func(naming.fortran(prefix + name), "void", [
      ...repeat(POINTER, pointers),
      ...repeat("size_t", characters),
    ]);
  const matrix = [POINTER, integer];
  return {
    gemm: library.func(naming.c(`cblas_${prefix}gemm`), "void", [
      ...repeat("int", 3),
      ...repeat(integer, 3),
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
    let library = platform.loadLibrary(path);
    const isAccelerate = /Accelerate|vecLib/.test(path.split("/").at(-1) as string);
    const naming = (isAccelerate ? [NEW_LAPACK] : NAMINGS).find(({ fortran }) =>
      optional(library, fortran("dgesdd"), "void"),
    );
    if (naming === undefined)
      throw new Error(isAccelerate ? "its LAPACK needs macOS 13.3" : "it has no LAPACK");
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
    if (this.threading === "serial" && !platform.isMainThread) library = platform.loadCopy(path);
    const integer = integerTypeOf(library, naming);
    this.routines = {
      float32: bind(library, naming, integer, "s"),
      float64: bind(library, naming, integer, "d"),
      complex64: bind(library, naming, integer, "c"),
      complex128: bind(library, naming, integer, "z"),
    };
    if (!multipliesRightly(this)) throw new Error("it gives a wrong product");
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

/** A library starts its threads only when a call asks for them, and they soon leave the cores to ours. */
const QUIET_THREADS = {
  OPENBLAS_NUM_THREADS: "1",
  OPENBLAS_THREAD_TIMEOUT: "22",
  KMP_BLOCKTIME: "1",
};

const loaded = new Map<string, Blas>();

/** Throws an error that says why, if the library cannot be used. */
export function loadBlas(path: string): Blas {
  const blas = loaded.get(path) ?? platform.withEnvironment(QUIET_THREADS, () => new Blas(path));
  loaded.set(path, blas);
  return blas;
}

/** The library that the user has named. */
export function requireBlas(path: string): Blas {
  try {
    return loadBlas(path);
  } catch (cause) {
    throw new DeviceError(
      "BLAS_UNAVAILABLE",
      `The BLAS library ${describe(path)} cannot be used: ${(cause as Error).message}. Name an ` +
        'OpenBLAS or an MKL, or set UNITENSOR_BLAS to "auto" or "off".',
      { cause },
    );
  }
}
