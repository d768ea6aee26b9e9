import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";

const released = {
  core: `
export class Device {}
export class Failure<Code> {}
export type Scalar = number | bigint;
export const VERSION = 1;
function det(a: Device): number;
function inv(a: Device): Device;
declare namespace linalg { export { det, inv } }
export { det as determinant }`,
  "core.double": "export interface Double { readonly hi: number; }",
  top: `
import { Device } from '@unitensor/core';
import { Failure } from '@unitensor/core';
import { Scalar } from '@unitensor/core';
export { Scalar }
export * from "@unitensor/core/double";
type Nested = string | readonly Nested[];
export function flatten(labels: Nested): string[];
export class LegError extends Failure<"MISSING" | "DUPLICATE"> {}
export abstract class State { dispose(): void; }
export class Mps extends State {
    constructor(length: number);
    get device(): Device;
    norm(): number;
    static product(names: string[]): Mps;
}
export interface Options { readonly limits?: Limits; readonly seed?: number; }
export interface Limits { readonly maxDim: number; }
export interface Result { readonly energy: number; }
export function solve(start: Mps, options?: Options): Result;
export function sum(values: number[], options?: { axis?: number; }): number;
export function sum<T>(values: T[], zero: T): T;`,
};

/** Each change is a report, a text in it and what replaces that text. No text drops the report. */
function check(changes) {
  const at = scratchFolder();
  const current = { ...released };
  for (const [name, from, to] of changes) {
    if (from === undefined) delete current[name];
    else {
      expect(current[name]).toContain(from);
      current[name] = current[name].replaceAll(from, to);
    }
  }
  mkdirSync(at("released"));
  for (const [place, reports] of Object.entries({ released, ".": current }))
    for (const [name, code] of Object.entries(reports))
      writeFileSync(at(`${place}/${name}.api.md`), `## Report\n\n\`\`\`ts\n${code}\n\`\`\`\n`);
  const script = fileURLToPath(new URL("../check-released-api.mjs", import.meta.url));
  return spawnSync(process.execPath, [script, at()], { encoding: "utf8" });
}

test("additions, and changes that no program can see, pass", () => {
  const changes = [
    ["top", "export function flatten", "export class Peps {}\nexport function flatten"],
    ["top", "readonly seed?", "readonly mixer?: boolean; readonly seed?"],
    ["top", "axis?: number;", "keep?: boolean; axis?: number;"],
    ["top", "readonly energy", "readonly variance: number; readonly energy"],
    ["top", "export function solve", "export function solve(): void;\nexport function solve"],
    ["top", "get device", "entropy(): number;\n// (undocumented)\nget device"],
    ["top", "names: string[]", "names: string[], seed?: number"],
    ["top", "class Mps", "class Mps<T = number>"],
    ["top", '"MISSING" | "DUPLICATE"', '"DUPLICATE" | "FUSED" | "MISSING"'],
    ["top", "Nested", "Tree"],
    ["top", "zero: T): T", "zero: T): NoInfer<Simplified<T, T, never>>"],
    ["top", "{ Device }", "{ Device as Device_2 }"],
    ["top", "(): Device", "(): Device_2"],
    ["top", "norm(): number;", ""],
    ["top", "dispose(): void;", "dispose(): void; norm(): number;"],
    ["top", "export interface Limits { readonly maxDim: number; }", "export { Limits }"],
    ["top", "import { Scalar }", "import { Limits, Scalar }"],
    ["core", "export const", "export interface Limits { readonly maxDim: number; }\nexport const"],
  ];
  expect(check(changes)).toMatchObject({ status: 0, stderr: "" });
});

// Each row breaks another name, so that one run can hold a whole group.
test.each([
  [
    "lost names",
    [
      ["top.api.md: solve is gone", "top", "function solve", "function search"],
      ["top.api.md: Limits is gone", "top", "export interface Limits", "interface Limits"],
      ["top.api.md: Scalar is gone", "top", "export { Scalar }", ""],
      ["top.api.md: Double is gone", "top", 'export * from "@unitensor/core/double";', ""],
      ["core.api.md: linalg.inv is gone", "core", "det, inv", "det"],
      ["core.api.md: determinant is gone", "core", "det as determinant", ""],
      ["core.double.api.md: Double is gone", "core.double"],
    ],
  ],
  [
    "lost members",
    [
      ["Mps has lost or changed `norm", "top", "norm(): number;", ""],
      ["Mps has lost or changed `constructor", "top", "constructor(length: number);", ""],
      ["Mps has lost or changed `State`", "top", " extends State", ""],
      ["Options has lost or changed `readonly seed", "top", "seed?", "random?"],
      ["sum has lost or changed `export function sum(", "top", "axis?: number;", ""],
      ["sum has lost or changed `export function sum<", "top", "sum<T>", "total<T>"],
      ["LegError has lost or changed", "top", '"MISSING" | ', ""],
    ],
  ],
  [
    "changed signatures",
    [
      ["solve has lost or changed", "top", "options?: Options", "options: Options"],
      ["Result has lost or changed", "top", "energy: number", "energy: number | null"],
      ["Options has lost or changed `readonly seed", "top", "seed?", "seed"],
      ["Mps has lost or changed `static product", "top", "static product", "product"],
      ["Mps has lost or changed `get device", "top", "(): Device", "(): Scalar"],
      ["Mps has lost or changed `constructor", "top", "(length: number)", "(length: string)"],
      ["sum has lost or changed `export function sum<", "top", ", zero: T", ""],
      ["flatten has lost or changed", "top", "string | readonly Nested[]", "string | Nested[]"],
      ["linalg.det has lost or changed", "core", "(a: Device): number", "(a: Device): bigint"],
      ["top.api.md: Scalar has lost or changed", "core", "number | bigint", "number"],
      ["State has lost or changed `dispose", "top", "dispose(): void", "dispose(): NoInfer<1>"],
      ["VERSION has lost or changed", "core", "= 1", "= 2"],
    ],
  ],
  [
    "new demands on callers",
    [
      ["flatten has lost or changed", "top", "labels: Nested", "labels: Nested, depth: number"],
      ["Options now requires", "top", "readonly seed?", "steps: number; readonly seed?"],
      ["Limits now requires", "top", "readonly maxDim", "minDim: number; readonly maxDim"],
      ["sum has lost or changed", "top", "axis?: number;", "axis?: number; keep: boolean;"],
      ["State now requires", "top", "dispose(): void;", "dispose(): void; abstract free(): void;"],
    ],
  ],
])("finds %s", (_, rows) => {
  const { status, stderr } = check(rows.map((row) => row.slice(1)));
  expect(status).toBe(1);
  for (const [message] of rows) expect(stderr).toContain(message);
});
