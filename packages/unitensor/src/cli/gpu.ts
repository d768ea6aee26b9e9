import { gpuInfo, webgpu } from "@unitensor/backend-webgpu";
import type { Device } from "@unitensor/core-tensor";

/** The GPU, with a line about it for people. */
export async function openGpu(): Promise<{ device: Device; description: string }> {
  const device = await webgpu();
  const { adapter, software } = gpuInfo(device);
  const warning = software
    ? ". WARNING: this is a software adapter, far slower than --device cpu."
    : "";
  return { device, description: adapter + warning };
}
