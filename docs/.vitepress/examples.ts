/** Pages link to the example programs by their paths in the repository. The site serves them as text. */
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { MarkdownRenderer, SiteConfig } from "vitepress";

export function linkExamples(markdown: MarkdownRenderer): void {
  markdown.core.ruler.push("examples", ({ tokens }) => {
    for (const token of tokens.flatMap(({ children }) => children ?? [])) {
      const target = token.attrGet("href");
      if (target?.startsWith("../examples/")) token.attrSet("href", `${target.slice(1)}.txt`);
    }
  });
}

export function copyExamples({ srcDir, outDir }: SiteConfig): void {
  const folder = join(srcDir, "../examples");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (statSync(join(folder, name)).isFile())
      cpSync(join(folder, name), join(outDir, "examples", `${name}.txt`));
  }
}
