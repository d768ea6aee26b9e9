/** Whether OpenBLAS has taken older kernels than the processor could run, as it does on one that is newer than itself. */
import { readFileSync } from "node:fs";
import { fmaRuns } from "../wasm/modules.js";
import type { Blas } from "./library.js";

const WITHOUT_AVX = /\b(Katmai|Prescott|Core2|Penryn|Dunnington|Nehalem|Barcelona|Atom)\b/i;
const WITHOUT_AVX512 = /\b(Sandybridge|Haswell|Zen)\b/i;

/** Such a library is most likely slower than wasm. A processor with FMA has AVX. */
export const isOutdated = ({ version = "" }: Blas): boolean =>
  WITHOUT_AVX.test(version) && fmaRuns();

/** Only Linux tells. */
function reportsAvx512(): boolean {
  try {
    return readFileSync("/proc/cpuinfo", "latin1").includes("avx512vl");
  } catch {
    return false;
  }
}

export function adviceOn(blas: Blas): string | undefined {
  const hasAvx512 = reportsAvx512();
  const names = isOutdated(blas) ? WITHOUT_AVX : hasAvx512 ? WITHOUT_AVX512 : undefined;
  const kernels = names?.exec(blas.version ?? "")?.[0];
  return (
    kernels &&
    `${blas.path} runs its ${kernels} kernels, which are older than this processor. Set OPENBLAS_CORETYPE to ` +
      `${hasAvx512 ? "SkylakeX" : "Haswell"}, or leave it unset and install a newer OpenBLAS, as "pip install numpy" does.`
  );
}
