import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

test("dtypes show in the types, and an incomplete kernel table fails to compile", () => {
  const file = fileURLToPath(new URL("../../packages/core-tensor/test/types.ts", import.meta.url));
  const program = ts.createProgram([file], {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
  });
  expect(
    ts
      .getPreEmitDiagnostics(program)
      .map((problem) => ts.formatDiagnostic(problem, ts.createCompilerHost({}))),
  ).toEqual([]);
});
