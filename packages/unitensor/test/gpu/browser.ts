// Serves a Vite build of page.ts on this machine, and opens it in Chromium.
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { openSite } from "#support/browser.ts";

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
  const files = {
    "/index.html": '<script type="module" src="/page.js"></script>',
    "/page.js": await bundle(),
  };
  const site = await openSite(files, { flags });
  await site.page.goto(site.url);
  return {
    run: (job, argument) =>
      site.page.evaluate(([name, value]) => globalThis.jobs[name](value), [job, argument]),
    close: site[Symbol.asyncDispose],
  };
}
