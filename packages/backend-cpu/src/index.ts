/**
 * The CPU back end. `@unitensor/core-tensor` brings it along, and exports the same names.
 *
 * @module
 */
export { cpu } from "./kernel-sets.js";
export { type CpuInfo, type CpuOptions, configureCpu, cpuInfo } from "./settings.js";
