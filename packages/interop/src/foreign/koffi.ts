import { createRequire } from "node:module";
import type * as Koffi from "koffi";
import { BridgeError } from "../errors.js";

let loaded: typeof Koffi | undefined;

/** The optional package through which native code is called. */
export function koffi(): typeof Koffi {
  if (loaded) return loaded;
  try {
    loaded = createRequire(import.meta.url)("koffi") as typeof Koffi;
  } catch (cause) {
    throw new BridgeError(
      "BRIDGE_UNAVAILABLE",
      'The native bridges need the package koffi: run "npm install koffi".',
      { cause },
    );
  }
  try {
    // Python's imports go deeper than the default stack allows.
    loaded.config({ sync_stack_size: 16 << 20 });
  } catch {
    // The size is fixed once any library has been loaded.
  }
  return loaded;
}

const RTLD_LAZY = 1;

/**
 * Loads a library that is never unloaded. koffi would unload it as Node ends, and before the handlers
 * that the library has left for the end of the process are run, as those of Open MPI 5 are.
 */
export function loadForGood(
  path: string,
  options: { readonly global?: boolean },
): ReturnType<typeof Koffi.load> {
  const library = koffi().load(path, options);
  // A second reference, which is never given back, has the effect of RTLD_NODELETE on every Unix.
  if (process.platform !== "win32")
    koffi().load(null).func("void *dlopen(str, int)")(path, RTLD_LAZY);
  return library;
}
