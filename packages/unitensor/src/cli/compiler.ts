import { setFlagsFromString } from "node:v8";

/** The versions of Node whose engine has a quick compiler below its best one, and is known to take the flag. */
const TIERED_VERSIONS = [24];

/**
 * Keeps the engine's slowest compiler for the hottest functions. Each rank of a shared run compiles the same code, on a core that it
 * needs for its sweeps, and with large bonds those spend their time in the kernels.
 */
export function compileLess(): void {
  if (TIERED_VERSIONS.includes(Number.parseInt(process.versions.node, 10)))
    setFlagsFromString("--invocation-count-for-turbofan=100000");
}
