import { defineConfig } from "vitepress";
import { copyExamples, linkExamples } from "./examples.js";
import { sidebar } from "./sidebar.js";

const base = process.env.DOCS_BASE ?? "/";

export default defineConfig({
  base,
  title: "unitensor",
  description: "Tensors and tensor networks in TypeScript, for Node and browsers",
  head: [["link", { rel: "icon", href: `${base}logo.svg` }]],
  // These three leave no inline script, so that the playground's policy can cover the whole site.
  appearance: false,
  metaChunk: true,
  transformHtml: (html) => html.replace(/<script id="check-mac-os">.*?<\/script>/s, ""),
  // The playground is built after the pages.
  ignoreDeadLinks: [/playground\//],
  markdown: { config: linkExamples },
  buildEnd: copyExamples,
  vite: { build: { chunkSizeWarningLimit: 4000 } },
  themeConfig: {
    logo: "/logo.svg",
    nav: [
      { text: "Manual", link: "/install" },
      { text: "Reference", link: "/api/" },
      { text: "Playground", link: "/playground/", target: "_self" },
    ],
    sidebar,
    outline: [2, 3],
    search: { provider: "local" },
  },
});
