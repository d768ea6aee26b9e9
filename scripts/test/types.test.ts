import { fileURLToPath } from "node:url";
import ts from "typescript";
import { describe, expect, test } from "vitest";

const options = {
  strict: true,
  declaration: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
  types: [],
};
const pathOf = (name) => fileURLToPath(new URL(`../../packages/${name}`, import.meta.url));

test.each([
  ["dtypes show in the types, and an incomplete kernel table fails to compile", "core-tensor"],
  ["labels show in the types, and a typo fails to compile", "unitensor"],
])("%s", (_, name) => {
  const program = ts.createProgram([pathOf(`${name}/test/types.ts`)], options);
  expect(
    ts
      .getPreEmitDiagnostics(program)
      .map((problem) => ts.formatDiagnostic(problem, ts.createCompilerHost({}))),
  ).toEqual([]);
});

describe("in an editor", () => {
  const file = pathOf("unitensor/test/editor.ts");
  const head =
    'import { svd, type UniTensor } from "unitensor";\ndeclare const t: UniTensor<"row" | "column">;\n';
  let text = head;
  const editor = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => [file],
    getScriptVersion: (name) => (name === file ? text : "0"),
    getScriptSnapshot: (name) =>
      ts.ScriptSnapshot.fromString(name === file ? text : ts.sys.readFile(name)),
  });

  test.each([
    't.permute(["§"])',
    't.bond("§")',
    't.trace("row", "§")',
    'svd(t, { left: ["§"], labels: ["l", "r"] })',
    't.relabel({ "§": "x" })',
    't.slice({ "§": 0 })',
  ])("%s completes the labels, and a typo lists them", (call) => {
    text = head + call.replace("§", "");
    const { entries } = editor.getCompletionsAtPosition(file, head.length + call.indexOf("§"), {});
    expect(entries.map(({ name }) => name)).toEqual(expect.arrayContaining(["row", "column"]));
    text = head + call.replace("§", "typo");
    const [{ messageText }] = editor.getSemanticDiagnostics(file);
    expect(ts.flattenDiagnosticMessageText(messageText, " ")).toMatch(
      /"row" \| "column"|"column" \| "row"/,
    );
  });
});
