/**
 * Linear algebra of real and complex matrices. Each function works on the last two axes, and treats
 * the axes before them as a batch. Integers become float64, and 16-bit floats float32. NaN or
 * infinity in a matrix that is factorised throws a `NumericalError`.
 *
 * @module
 */
export {
  cholesky,
  type EighResult,
  type EigResult,
  eig,
  eigh,
  eighTridiagonal,
  type LuResult,
  lu,
  type QrResult,
  qr,
  type RandomizedSvdOptions,
  randomizedSvd,
  type SpectralOptions,
  type SvdResult,
  svd,
} from "./decompositions.js";
export { expm } from "./expm.js";
export { type MatrixNormOptions, matrixNorm, norm, vectorNorm } from "./norms.js";
export {
  det,
  inv,
  type LstsqResult,
  lstsq,
  matrixPower,
  matrixRank,
  pinv,
  type RankOptions,
  slogdet,
  solve,
} from "./solving.js";
