import { cpuInfo } from "@unitensor/core-tensor";
import { openGpu } from "./gpu.js";
import { versions } from "./versions.js";

/** `unitensor info`. */
export async function info(): Promise<void> {
  const { kernels, threads, blas, blasNote } = cpuInfo();
  const blasThreads = blas?.threads === undefined ? "" : `; BLAS ${blas.threads}`;
  const rows = {
    ...versions,
    node: `${versions.node} on ${process.platform} ${process.arch}`,
    kernels,
    threads: `wasm ${threads}${blasThreads}`,
    BLAS: blas ? `${blas.library}${blas.version ? ` (${blas.version})` : ""}` : blasNote,
    WebGPU: await openGpu().then(
      ({ description }) => description,
      ({ message }: Error) => message.replace(/^webgpu: /, ""),
    ),
  };
  for (const [name, value] of Object.entries(rows))
    process.stdout.write(`${name.padEnd(11)}${value}\n`);
}
