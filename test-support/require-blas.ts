import { cpuInfo } from "@unitensor/core-tensor";
import { beforeEach } from "vitest";

beforeEach((context) => {
  const { blas, blasNote } = cpuInfo();
  if (blas !== null) return;
  if (process.env.CI === "true") throw new Error(`CI must test BLAS, but: ${blasNote}`);
  context.skip(`BLAS ${blasNote}`);
});
