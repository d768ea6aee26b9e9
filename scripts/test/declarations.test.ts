import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

test("the published types compile in a strict browser project", () => {
  const entries = [
    "index",
    "core",
    "webgpu",
    "interop",
    "io/index",
    "mps/index",
    "operators/index",
  ].map((name) =>
    fileURLToPath(new URL(`../../packages/unitensor/dist/${name}.d.ts`, import.meta.url)),
  );
  const program = ts.createProgram(entries, {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
  });
  expect(
    ts
      .getPreEmitDiagnostics(program)
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
  ).toEqual([]);
});
