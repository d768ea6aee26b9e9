import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { testsWebgpu } from "./test-support/chromium.ts";

const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";
const GPU_TESTS = ["packages/backend-webgpu/test", "packages/unitensor/test/gpu"];
/** These test what no kernel changes. */
const RUN_ONCE = ["packages/unitensor/test/cli"];
const BLAS_TESTS = ["packages/backend-cpu/test/blas"];
/** The quick tests that lean most on a BLAS. The others meet one in the slow run. */
const QUICK_ON_BLAS = [
  "packages/backend-cpu/test/**/*.test.ts",
  "packages/core-tensor/test/{conformance,numpy-linalg}.test.ts",
  "packages/unitensor/test/{contraction,factorizations,mps/dmrg}.test.ts",
];
// Chromium's software adapter serves unless another is chosen.
const adapter = {
  ...(existsSync(SWIFTSHADER) && { VK_DRIVER_FILES: process.env.VK_DRIVER_FILES ?? SWIFTSHADER }),
  XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR ?? tmpdir(),
};

if (!testsWebgpu) console.warn("The WebGPU tests are left out, as chromium is not on the path.");

// Tests that compute run on each set of CPU kernels. `--mode full` runs the slow suites instead.
export default defineConfig(({ mode }) => {
  const isFull = mode === "full";
  const within = (...folders) =>
    folders.map((folder) => `${folder}/**/*.${isFull ? "slow" : "test"}.ts`);
  const project = (name, include, env, setupFiles = []) => ({
    resolve: { alias: { "#support": fileURLToPath(new URL("test-support", import.meta.url)) } },
    test: {
      name,
      include,
      exclude: [
        "**/node_modules",
        ...(name === "webgpu" ? [] : GPU_TESTS),
        ...(name === "blas" ? [] : BLAS_TESTS),
        ...(name === "wasm" ? [] : RUN_ONCE),
      ].map((folder) => `${folder}/**`),
      env: { UNITENSOR_THREADS: "1", ...adapter, ...env },
      setupFiles,
      testTimeout: isFull ? 900_000 : 120_000,
      // Node loads the built packages itself, as it does for users.
      server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    },
  });
  return {
    test: {
      maxWorkers: "100%",
      projects: [
        project("wasm", within("packages/*/test", "scripts/test"), {
          UNITENSOR_BLAS: "off",
          UNITENSOR_THREADS: "2",
        }),
        project("wasm-no-fma", within("packages/backend-cpu/test"), {
          UNITENSOR_BLAS: "off",
          UNITENSOR_FMA: "off",
        }),
        project(
          "blas",
          isFull
            ? ["packages/{backend-cpu,core-tensor,unitensor}/test/**/*.{test,slow}.ts"]
            : QUICK_ON_BLAS,
          { UNITENSOR_BLAS: process.env.UNITENSOR_BLAS?.replace(/^off$/, "auto") || "auto" },
          ["test-support/require-blas.ts"],
        ),
        ...(testsWebgpu
          ? [project("webgpu", within(...GPU_TESTS), { UNITENSOR_BLAS: "off" })]
          : []),
      ],
    },
  };
});
