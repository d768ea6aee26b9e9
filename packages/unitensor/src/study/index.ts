/**
 * Model files, read and solved as the command line does, also in browsers.
 *
 * @module
 */
export { InputError, type Mistake } from "./errors.js";
export { type Model, type ReadModelOptions, readModel } from "./file/model.js";
export { type ReportOptions, report } from "./report/index.js";
export type {
  DynamicsResult,
  Frame,
  Level,
  Mean,
  Measurements,
  PepsResult,
  PointResult,
  QuenchResult,
  Search,
  SpectralFunction,
  Temperature,
} from "./results.js";
export { solve } from "./solve.js";
export type { SolveOptions } from "./task.js";
