/**
 * Matrix product states and operators on chains and lattices: ground states, time evolution and measurements.
 *
 * @module
 */

export { type Chain, type SiteKind, type SitesOptions, sites } from "../models/chain.js";
export { ModelError } from "../models/errors.js";
export {
  type Coupling,
  type CouplingOptions,
  type Lattice,
  type LatticeOptions,
  type LatticeSite,
  lattice,
  type NeighbourOptions,
} from "../models/lattice.js";
export type { SiteOperator } from "../models/site.js";
export type { SiteDefinition } from "../models/site-definition.js";
export type { SiteOrder } from "../models/site-order.js";
export type { SiteState } from "../models/site-state.js";
export type { SiteName } from "../models/site-types.js";
export type { MatrixTerm, Term } from "../models/terms.js";
export type { LatticeKind, UnitCell } from "../models/unit-cell.js";
export type { MemoryOptions } from "../runtime/budget.js";
export { type DmrgResult, type DmrgStop, dmrg } from "./dmrg/dmrg.js";
export type { Extrapolation } from "./dmrg/extrapolation.js";
export type {
  Checkpoint,
  DmrgOptions,
  SweepOptions,
  SweepProgress,
  SweepRecord,
} from "./dmrg/options.js";
export type { TruncationSchedule } from "./dmrg/schedule.js";
export {
  type Excitation,
  type ExcitationOptions,
  type ExcitationResult,
  excitations,
} from "./infinite/excitations.js";
export {
  type IdmrgResult,
  idmrg,
} from "./infinite/idmrg.js";
export { InfiniteMpo, type InfiniteMpoOptions } from "./infinite/mpo.js";
export {
  type CorrelationLengthOptions,
  InfiniteMps,
  type InfiniteSampleOptions,
  type TransferSpectrumOptions,
} from "./infinite/mps.js";
export type { IdmrgMethodOptions, IdmrgOptions } from "./infinite/options.js";
export type { TransferMode } from "./infinite/spectrum.js";
export type {
  InfiniteEvolutionOptions,
  InfiniteEvolutionResult,
} from "./infinite/time/evolution.js";
export { itdvp } from "./infinite/time/itdvp.js";
export { type ItebdOptions, itebd } from "./infinite/time/itebd.js";
export type { StructureFactor, StructureFactorOptions } from "./measure/fourier.js";
export type {
  CorrelationOptions,
  EntropyOptions,
  PairCorrelationOptions,
  SchmidtSector,
  State,
} from "./measure/state.js";
export { type FromTermsOptions, Mpo } from "./mpo/mpo.js";
export {
  type CompressOptions,
  type CompressResult,
  Mps,
  type RandomMpsOptions,
  type SampleOptions,
} from "./mps.js";
export { type EffectiveHamiltonian, Environments } from "./own-solvers.js";
export type { SiteTensors } from "./site-tensors.js";
export type { ConservingOptions } from "./states/conserving.js";
export type { QuantumNumbers } from "./states/sector.js";
export {
  type ThermalOptions,
  type ThermalResult,
  type Thermodynamics,
  thermal,
} from "./thermal/thermal.js";
export type { Drive, EvolutionOptions, EvolutionResult, StepRecord } from "./time/options.js";
export { type TdvpOptions, tdvp } from "./time/tdvp.js";
export { type TebdOptions, tebd } from "./time/tebd.js";
