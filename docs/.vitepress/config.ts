import { defineConfig, type MarkdownRenderer } from "vitepress";
import { copyExamples, linkExamples } from "./examples.js";
import { sidebar } from "./sidebar.js";

const base = process.env.DOCS_BASE ?? "/";

/** The module `mps` and its class `Mps` would have one anchor. The title of a page needs none of that name. */
function renameTitleAnchors(markdown: MarkdownRenderer): void {
  markdown.core.ruler.before("anchor", "title", ({ tokens, env }) => {
    if (env.relativePath?.startsWith("api/"))
      tokens.find(({ tag }) => tag === "h1")?.attrSet("id", "top-of-page");
  });
}

export default defineConfig({
  base,
  title: "unitensor",
  description: "Tensors and tensor networks in TypeScript, for Node and browsers",
  head: [
    ["link", { rel: "icon", href: `${base}logo.svg` }],
    ["script", { src: `${base}theme.js` }],
  ],
  // These two leave no inline script, so that the playground's policy can cover the whole site.
  metaChunk: true,
  transformHtml: (html) =>
    html.replace(/<script id="check-(?:mac-os|dark-mode)">.*?<\/script>/gs, ""),
  // The playground is built after the pages.
  ignoreDeadLinks: [/playground\//],
  markdown: {
    config(markdown: MarkdownRenderer): void {
      linkExamples(markdown);
      renameTitleAnchors(markdown);
    },
  },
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
    // A function here, such as a tokenizer, would need `eval` in the page. Whole words count far
    // more than beginnings, or the U of U(1) would find every name with a u.
    search: {
      provider: "local",
      options: {
        miniSearch: {
          searchOptions: { combineWith: "AND", weights: { prefix: 0.05, fuzzy: 0.05 } },
        },
      },
    },
  },
});
