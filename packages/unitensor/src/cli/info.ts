import { createRequire } from "node:module";
import { cpuInfo } from "@unitensor/core-tensor";
import { openGpu } from "./gpu.js";

const require = createRequire(import.meta.url);

export const version: string = require("unitensor/package.json").version;

/** `unitensor info`. */
export async function info(): Promise<void> {
  const { kernels, threads, blas, blasNote } = cpuInfo();
  const blasThreads = blas?.threads === undefined ? "" : `; BLAS ${blas.threads}`;
  const rows = {
    unitensor: version,
    core: require("@unitensor/core-tensor/package.json").version,
    node: `${process.versions.node} on ${process.platform} ${process.arch}`,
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
