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
