/// <reference lib="esnext.disposable" preserve="true" />
import { callSynchronously, checkNoOptions } from "./validation.js";

/**
 * Names a method by which an object tells `scope` what it holds in private fields. The method
 * returns an array of tensors, or of other values that hold some.
 */
export const heldValues: unique symbol = Symbol.for("unitensor.heldValues");

interface Handle {
  dispose(): void;
}

/** The handles made in the innermost scope, if there is one. */
let current: Handle[] | undefined;

/** Hands a new handle to the innermost scope. */
export function track(handle: Handle): void {
  current?.push(handle);
}

function contentsOf(value: object): Iterable<unknown> {
  if (heldValues in value) return (value[heldValues] as () => unknown[])();
  if (Array.isArray(value) || value instanceof Set) return value;
  if (value instanceof Map) return [...value.keys(), ...value.values()];
  return ArrayBuffer.isView(value) ? [] : Object.values(value);
}

function reachableFrom(root: object): Set<unknown> {
  const found = new Set<object>().add(root);
  // A Set visits what is added while it is iterated, so this is a search without recursion.
  for (const value of found) {
    for (const item of contentsOf(value)) {
      if (typeof item === "object" && item !== null) found.add(item);
    }
  }
  return found;
}

/**
 * Runs `compute`, and disposes of every tensor that it made and did not return. Results are found
 * inside arrays, records, maps, sets and the library's own types. On a throw, all are disposed of.
 *
 * @throws {ArgumentError} If `compute` is asynchronous.
 */
export function scope<T>(compute: () => T): T {
  checkNoOptions("scope", arguments, 1);
  const outer = current;
  const made: Handle[] = [];
  let kept: Set<unknown> | undefined;
  current = made;
  try {
    const result = callSynchronously(
      "scope",
      compute,
      "Across an await, use `using` or dispose().",
    );
    if (made.length > 0 && typeof result === "object" && result !== null)
      kept = reachableFrom(result);
    return result;
  } finally {
    current = outer;
    for (const handle of made) {
      if (kept?.has(handle)) track(handle);
      else handle.dispose();
    }
  }
}

/** As `scope`, but no enclosing scope will dispose of the result: for caches, which own theirs. */
export function detachedScope<T>(compute: () => T): T {
  checkNoOptions("detachedScope", arguments, 1);
  return untracked(() => scope(compute));
}

/** Runs `make` outside every scope. */
export function untracked<T>(make: () => T): T {
  const outer = current;
  current = undefined;
  try {
    return make();
  } finally {
    current = outer;
  }
}
