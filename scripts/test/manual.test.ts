import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { testsWebgpu } from "#support/chromium.ts";
import { prefixOfPythonWith } from "#support/python.ts";

const root = new URL("../../", import.meta.url);
const canRun = { "webgpu.md": testsWebgpu, "python.md": prefixOfPythonWith("numpy") !== undefined };
const pages = [
  "README.md",
  ...readdirSync(new URL("docs", root))
    .filter((name) => name.endsWith(".md") && (canRun[name] ?? true))
    .map((name) => `docs/${name}`),
];
const examples = pages.flatMap((page) =>
  Array.from(
    readFileSync(new URL(page, root), "utf8").matchAll(/^```js\n(.*?)^```/gms),
    ([, code]) => [page, code],
  ),
);

for (const name of readdirSync(new URL("examples/dtypes", root))) {
  examples.push([name, readFileSync(new URL(`examples/dtypes/${name}`, root), "utf8")]);
}

test.each(examples)("the example in %s prints what its comments say", (_, code) => {
  const promised = Array.from(code.matchAll(/\); \/\/ (.*)$/gm), ([, text]) => `${text}\n`);
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    input: code,
    cwd: fileURLToPath(root),
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  });
  expect(printed).toBe(promised.join(""));
});
