import { cpuInfo } from "@unitensor/core-tensor";
import { beforeEach } from "vitest";

// Asked before any test, since some turn the BLAS off.
const { blas, blasNote } = cpuInfo();

beforeEach((context) => {
  if (blas !== null) return;
  if (process.env.CI === "true") throw new Error(`CI must test BLAS, but: ${blasNote}`);
  context.skip(`BLAS ${blasNote}`);
});
