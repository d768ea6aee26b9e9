/**
 * Loads shared libraries through the optional package koffi, with the stack that a BLAS or Python needs.
 * For Node only. This entry is closed: it keeps working, but gains only what our own packages need.
 *
 * @module
 * @hidden
 */
import { loadForGood } from "./koffi.js";

/** The part of koffi's library object that callers can count on. */
export interface NativeLibrary {
  /** Binds a function by its C prototype. */
  func(prototype: string): (...args: unknown[]) => unknown;
  /** The address of an exported object. */
  symbol(name: string, type: string): unknown;
}

/**
 * The library then stays loaded until the process ends.
 *
 * @throws {BridgeError} If koffi is not installed.
 */
export function loadLibrary(
  path: string,
  options: { readonly global?: boolean } = {},
): NativeLibrary {
  return loadForGood(path, options);
}
