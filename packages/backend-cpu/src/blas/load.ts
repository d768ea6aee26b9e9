/** Loads each library once on a thread, and checks it. */
import { unavailable } from "./errors.js";
import { withEnvironment } from "./koffi.js";
import { Blas } from "./library.js";
import { multipliesRightly } from "./trial.js";

/** A library starts its threads only when a call asks for them, and MKL's then spin for no longer than OpenBLAS's, in milliseconds. */
const QUIET_THREADS = {
  OPENBLAS_NUM_THREADS: "1",
  KMP_BLOCKTIME: "25",
};

const loaded = new Map<string, Blas>();

/** Throws an error that says why, if the library cannot be used. */
export function loadBlas(path: string): Blas {
  let blas = loaded.get(path);
  if (blas === undefined) {
    blas = withEnvironment(QUIET_THREADS, () => new Blas(path));
    if (!multipliesRightly(blas)) throw new Error("it gives a wrong product");
    loaded.set(path, blas);
  }
  return blas;
}

/** The library that the user has named. */
export function requireBlas(path: string): Blas {
  try {
    return loadBlas(path);
  } catch (cause) {
    throw unavailable(path, cause as Error);
  }
}
