// Serves a Vite build of page.ts on this machine, and opens it in Chromium.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build } from "vite";
import { chromiumPath } from "#support/chromium.ts";

const QUIET = [
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

async function bundle() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: { "#support": pathOf("../../../../test-support") } },
    build: { write: false, minify: false, lib: { entry: pathOf("page.ts"), formats: ["es"] } },
  });
  return output[0].code;
}

/** `run` calls one of the page's jobs. */
export async function openPage(flags = ["--enable-unsafe-webgpu"]) {
  const script = await bundle();
  const server = createServer(({ url }, response) => {
    const [type, body] =
      url === "/page.js"
        ? ["text/javascript", script]
        : ["text/html", '<script type="module" src="/page.js"></script>'];
    response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({
    executablePath: chromiumPath,
    args: [...QUIET, ...flags],
  });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return {
    run: (job, argument) =>
      page.evaluate(([name, value]) => globalThis.jobs[name](value), [job, argument]),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
