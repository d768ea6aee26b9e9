// V8's joining of vectors is experimental, and has miscompiled a kernel, so each Node that we know must agree with itself.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { nodes } from "#support/nodes.ts";

const script = fileURLToPath(new URL("kernel-digests.mjs", import.meta.url));

async function digestsOn(node, wide) {
  const env = { ...process.env, UNITENSOR_BLAS: "off", UNITENSOR_WIDE: wide };
  // Otherwise only the kernels that have grown hot would be optimised, and joined.
  const { stdout } = await promisify(execFile)(node, ["--no-liftoff", script], { env });
  return JSON.parse(stdout);
}

test.each(nodes)("256-bit vectors change no bit of a result in %s", async (node) => {
  const [narrow, wide] = await Promise.all(["off", "auto"].map((mode) => digestsOn(node, mode)));
  expect(narrow).toHaveProperty(["complex64 svd 150"]);
  expect(wide).toEqual(narrow);
});
