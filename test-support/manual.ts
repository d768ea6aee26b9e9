import { readFileSync } from "node:fs";

/** A program, with the output that its comments promise. */
export const withOutput = (code) => ({
  code,
  output: Array.from(code.matchAll(/\); \/\/ (.*)$/gm), ([, text]) => `${text}\n`).join(""),
});

/** The `js` blocks of a page, whose path counts from the repository. */
export const examplesIn = (page) =>
  Array.from(
    readFileSync(new URL(`../${page}`, import.meta.url), "utf8").matchAll(/^```js\n(.*?)^```/gms),
    ([, code]) => withOutput(code),
  );
