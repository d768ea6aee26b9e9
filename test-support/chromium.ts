import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const chromiumPath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

/** Chromium serves as the browser, and brings a software adapter for Node. */
export const testsWebgpu = chromiumPath !== undefined || process.env.CI === "true";
