/** Binds the routines of a library, whatever their prefix and the width of their integers. */
import type { FloatDType } from "@unitensor/core-storage";
import type { NativeFunction, NativeLibrary } from "./koffi.js";

/** The routines of one dtype. */
export interface Routines {
  readonly gemm: NativeFunction;
  readonly gesdd: NativeFunction;
  /** Divide and conquer. The faster `syevr` leaves eigenvectors less orthogonal than we promise. */
  readonly heevd: NativeFunction;
  readonly geqrf: NativeFunction;
  readonly ungqr: NativeFunction;
  /** The wasm kernels stand in for any of these that a library lacks. */
  readonly getrf?: NativeFunction;
  readonly trtrs?: NativeFunction;
  readonly potrf?: NativeFunction;
  readonly geev?: NativeFunction;
}

/** The symbols under which a library exports a C function, and a Fortran routine. */
export interface Naming {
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

export const POINTER: string = "void *";
const repeat = (type: string, count: number): string[] => Array(count).fill(type);

export function optional(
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

/** Every platform of koffi is little-endian, so a library reads this rightly as 32 bits or as 64. */
export const int = (value: number): Int32Array => Int32Array.of(value, value >> 31);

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
  const signature = (
    name: string,
    pointers: number,
    characters: number,
  ): [string, string, string[]] => [
    naming.fortran(prefix + name),
    "void",
    [...repeat(POINTER, pointers), ...repeat("size_t", characters)],
  ];
  const fortran = (...args: Parameters<typeof signature>): NativeFunction =>
    library.func(...signature(...args));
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
    getrf: optional(library, ...signature("getrf", 6, 0)),
    trtrs: optional(library, ...signature("trtrs", 10, 3)),
    potrf: optional(library, ...signature("potrf", 5, 1)),
    geev: optional(library, ...signature("geev", 14, 2)),
  };
}

/** Throws if the library has no LAPACK that we can use. */
export function namingOf(library: NativeLibrary, path: string): Naming {
  const isAccelerate = /(Accelerate|vecLib)[^/]*$/.test(path);
  const naming = (isAccelerate ? [NEW_LAPACK] : NAMINGS).find(({ fortran }) =>
    optional(library, fortran("dgesdd"), "void"),
  );
  if (naming) return naming;
  throw new Error(isAccelerate ? "its LAPACK needs macOS 13.3" : "it has no LAPACK");
}

export function routinesOf(library: NativeLibrary, naming: Naming): Record<FloatDType, Routines> {
  const integer = integerTypeOf(library, naming);
  return {
    float32: bind(library, naming, integer, "s"),
    float64: bind(library, naming, integer, "d"),
    complex64: bind(library, naming, integer, "c"),
    complex128: bind(library, naming, integer, "z"),
  };
}
