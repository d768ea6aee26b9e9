/**
 * The WebGPU back end, for Node and browsers.
 *
 * @module
 */
export { type GpuInfo, gpuInfo, webgpu } from "./device.js";
