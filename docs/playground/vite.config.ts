import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  logLevel: "warn",
  worker: { format: "es" },
  build: {
    outDir: "../.vitepress/dist/playground",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
  },
});
