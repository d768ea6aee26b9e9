import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { chromiumPath } from "./chromium.ts";

const QUIET = [
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Serves a folder, or a record of files, on this machine, and opens a blank page in Chromium. */
export async function openSite(files, { flags = [], headers = {} } = {}) {
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    const body =
      typeof files === "string" ? await readFile(join(files, path)).catch(() => {}) : files[path];
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({
    executablePath: chromiumPath,
    args: [...QUIET, ...flags],
  });
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    browser,
    page: await browser.newPage(),
    async [Symbol.asyncDispose]() {
      await browser.close();
      server.close();
    },
  };
}
