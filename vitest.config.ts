import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// Tests that compute run on each set of CPU kernels. `--mode full` runs the slow suites instead.
export default defineConfig(({ mode }) => {
  const suffix = mode === "full" ? "slow.ts" : "test.ts";
  const project = (name, folders, env, setupFiles = []) => ({
    resolve: { alias: { "#support": fileURLToPath(new URL("test-support", import.meta.url)) } },
    test: {
      name,
      include: folders.map((folder) => `${folder}/test/**/*.${suffix}`),
      env: { UNITENSOR_THREADS: "1", ...env },
      setupFiles,
      testTimeout: mode === "full" ? 900_000 : 120_000,
      // Node loads the built packages itself, as it does for users.
      server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    },
  });
  return {
    test: {
      maxWorkers: "100%",
      projects: [
        project("wasm", ["packages/*", "scripts"], {
          UNITENSOR_BLAS: "off",
          UNITENSOR_THREADS: "2",
        }),
        project("wasm-no-fma", ["packages/backend-cpu"], {
          UNITENSOR_BLAS: "off",
          UNITENSOR_FMA: "off",
        }),
        project(
          "blas",
          ["packages/{backend-cpu,core-tensor,unitensor}"],
          { UNITENSOR_BLAS: process.env.UNITENSOR_BLAS?.replace(/^off$/, "auto") || "auto" },
          ["test-support/require-blas.ts"],
        ),
      ],
    },
  };
});
