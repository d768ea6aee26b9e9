import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  // Relative paths would miss where a server gives this page at /playground, without a slash.
  base: `${process.env.DOCS_BASE ?? "/"}playground/`,
  logLevel: "warn",
  resolve: { conditions: ["unitensor-threads", ...defaultClientConditions] },
  worker: { format: "es" },
  build: {
    outDir: "../.vitepress/dist/playground",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
  },
});
