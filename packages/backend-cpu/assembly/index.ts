// The exports of each module. `src/wasm/kernels.ts` gives their types to TypeScript.
export { fixQrSigns, fixVectorPhases, hermitianDefect, largestMagnitude } from "./conventions";
export { copyBlocks, copyMatrix } from "./copy";
export { eig, eigWorkBytes } from "./eig";
export { eigh, eighWorkBytes } from "./eigh";
export { GEMM_WORK_BYTES, multiplyBlocks } from "./gemm";
export { cholesky, hasNoisePivot, lu, luWorkBytes, substituteBack } from "./lu";
export { qr, qrWorkBytes } from "./qr";
export { sumDoubles } from "./sum";
export { svd, svdWorkBytes } from "./svd";
