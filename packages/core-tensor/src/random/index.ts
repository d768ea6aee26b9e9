/**
 * Random tensors. One seed gives the same numbers on every platform and device.
 *
 * @module
 */
export * from "./distributions.js";
export { Generator, type SeedOptions } from "./generator.js";
export * from "./selections.js";
