/**
 * Linear algebra of real and complex matrices. Each function works on the last two axes, and treats
 * the axes before them as a batch. Integers become float64, and 16-bit floats float32. NaN or
 * infinity in a matrix that is factorised throws a `NumericalError`.
 *
 * @module
 */
export { diagonal, matrixTranspose } from "../functions/axes.js";
export { trace } from "../functions/matrices.js";
export { matmul, outer, tensordot, vecdot } from "../functions/products.js";
export { cross } from "./cross.js";
export {
  cholesky,
  type EighResult,
  type EigResult,
  eig,
  eigh,
  eighTridiagonal,
  eigvals,
  eigvalsh,
  type LuResult,
  lu,
  type QrOptions,
  type QrResult,
  qr,
  type RandomizedSvdOptions,
  randomizedSvd,
  type SpectralOptions,
  type SvdOptions,
  type SvdResult,
  svd,
  svdvals,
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
