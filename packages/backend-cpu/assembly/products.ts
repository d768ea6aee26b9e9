// The exports of the smaller modules, which a page takes if it factorises nothing.

export { copyBlocks, copyMatrix } from "./copy";
export { GEMM_WORK_BYTES, multiplyBlocks } from "./gemm";
