// Bundles the GPU benchmark and the conformance kit for a machine that has only Node and the package webgpu.
// Usage: node bench/bundle-gpu.mjs FOLDER, and there: node FOLDER/run/gpu.mjs or node FOLDER/run/conformance.mjs
import { copyFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
if (process.argv.length !== 3) {
  console.error("Name the folder to write to.");
  process.exit(2);
}
const outDir = resolve(process.argv[2]);

// Each worker lies where its back end looks for it, relative to the program.
const entries = {
  "run/gpu.mjs": "gpu.mjs",
  "run/conformance.mjs": "gpu-conformance.mjs",
  "run/worker.js": "../packages/backend-webgpu/dist/link/worker.js",
  "threads/worker.js": "../packages/backend-cpu/dist/threads/worker.js",
};
for (const [entryFileNames, source] of Object.entries(entries)) {
  await build({
    configFile: false,
    logLevel: "error",
    ssr: { noExternal: true },
    build: {
      ssr: pathOf(source),
      outDir,
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames } },
    },
  });
}
copyFileSync(pathOf("gpu_torch.py"), join(outDir, "run/gpu_torch.py"));
writeFileSync(join(outDir, "package.json"), '{ "type": "module" }\n');
