import { join } from "node:path";
import { expect } from "vitest";
import { openSite } from "#support/browser.ts";
import { root } from "../../workspace.mjs";

/** `pnpm run docs` writes it. */
export const built = join(root, "docs/.vitepress/dist");

/** Opens a path of the site under a strict policy, and fails on any complaint of the browser. */
export async function visit(path, flags = [], more = {}) {
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'", ...more };
  const site = await openSite(built, { flags, headers });
  const { page, url } = site;
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(url))
      complaints.push(`fetched ${request.url()}`);
  });
  await page.goto(url + path);
  return {
    page,
    url,
    async [Symbol.asyncDispose]() {
      await site[Symbol.asyncDispose]();
      expect(complaints).toEqual([]);
    },
  };
}

export const overflowOf = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
