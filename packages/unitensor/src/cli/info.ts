import { cpuInfo } from "@unitensor/core-tensor";
import { openGpu } from "./gpu.js";
import { versions } from "./versions.js";

const LABEL_WIDTH = 11;

/** `unitensor info`. */
export async function info(): Promise<void> {
  const { kernels, threads, blas, blasReason, blasAdvice } = cpuInfo();
  const blasThreads = blas?.threads === undefined ? "" : `; BLAS ${blas.threads}`;
  const gainsFromNewerNode =
    !blas && process.arch === "x64" && Number.parseInt(process.versions.node, 10) < 24;
  const advice = [
    ...blasAdvice,
    ...(gainsFromNewerNode ? ["Use Node 24 or later, whose wasm has 256-bit vectors."] : []),
  ];
  const rows = {
    ...versions,
    node: `${versions.node} on ${process.platform} ${process.arch}`,
    kernels,
    threads: `wasm ${threads}${blasThreads}`,
    BLAS: blas ? `${blas.library}${blas.version ? ` (${blas.version})` : ""}` : blasReason,
    ...(blas && { why: blasReason }),
    ...(advice.length > 0 && { faster: advice.join("\n") }),
    WebGPU: await openGpu().then(
      ({ description }) => description,
      ({ message }: Error) => message.replace(/^webgpu: /, ""),
    ),
  };
  for (const [name, value] of Object.entries(rows))
    process.stdout.write(
      `${name.padEnd(LABEL_WIDTH)}${value.replaceAll("\n", `\n${" ".repeat(LABEL_WIDTH)}`)}\n`,
    );
}
