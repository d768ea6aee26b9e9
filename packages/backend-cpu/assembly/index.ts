// The exports of each module. `src/wasm/kernels.ts` gives their types to TypeScript.

export { solveCondensed, solvePart } from "./condensed";
export {
  fixColumnPhases,
  fixQrSigns,
  fixVectorPhases,
  hermitianDefect,
  largestMagnitude,
} from "./conventions";
export { copyBlocks, copyMatrix } from "./copy";
export { areEigenpairs, eig, eigWorkBytes } from "./eig";
export { eighValues, eighVectors, eighWorkBytes } from "./eigh";
export { GEMM_WORK_BYTES, multiplyBlocks, scaledGemm, TEAM_BYTES } from "./gemm";
export { help } from "./helper";
export { PART_COLUMNS } from "./householder";
export { cholesky, hasNoisePivot, lu, luWorkBytes, substituteBack } from "./lu";
export { qr, qrWorkBytes } from "./qr";
export { svdLeftVectors, svdRightVectors, svdValues, svdWorkBytes } from "./svd";
export { makeCalls } from "./tasks";
export { disband, formTeam } from "./team";
