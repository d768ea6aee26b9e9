/** Completes a shader with the declarations that it uses, so that a driver compiles no others. */
import { complex } from "./complex.js";
import { constants } from "./constants.js";
import { elementary } from "./elementary.js";
import { formats } from "./formats.js";
import { integers } from "./integers.js";
import { rounding } from "./rounding.js";
import { single } from "./single.js";
import { wideArithmetic } from "./wide.js";

const DECLARED_NAME = /\b(?:fn|const|struct|alias|var<[^>]*>)\s+(\w+)/;

/** The top-level declarations by name, each of which ends at a semicolon or brace outside all braces. */
function declarationsOf(source: string): Map<string, string> {
  const text = source.replace(/\/\/.*/g, "");
  const declarations = new Map<string, string>();
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[{};]/g)) {
    if (mark !== ";") depth += mark === "{" ? 1 : -1;
    if (depth > 0) continue;
    const declaration = text.slice(start, index + 1).trim();
    declarations.set(DECLARED_NAME.exec(declaration)?.[1] ?? "", declaration);
    start = index + 1;
  }
  return declarations;
}

let library: Map<string, string> | undefined;

/** All that `main` reaches, in `source` or else in the library. */
export function link(source: string): string {
  library ??= declarationsOf(
    [integers, wideArithmetic, formats, rounding, constants, elementary, complex, single].join(
      "\n",
    ),
  );
  const own = declarationsOf(source);
  const names = new Set(["main"]);
  const used: string[] = [];
  for (const name of names) {
    const declaration = own.get(name) ?? library.get(name);
    if (declaration === undefined) continue;
    used.push(declaration);
    for (const [word] of declaration.matchAll(/\w+/g)) names.add(word);
  }
  return used.join("\n");
}
