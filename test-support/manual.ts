import { readFileSync } from "node:fs";

/** A program, with the output that its comments promise. */
export const withOutput = (code) => ({
  code,
  output: Array.from(code.matchAll(/\); \/\/ (.*)$/gm), ([, text]) => `${text}\n`).join(""),
});

/** The fenced blocks of a page, whose path counts from the repository. */
export const blocksIn = (page) =>
  Array.from(
    readFileSync(new URL(`../${page}`, import.meta.url), "utf8").matchAll(
      /^ *```(\w*)\n(.*?)^ *```/gms,
    ),
    ([, language, text]) => ({ language, text }),
  );

export const textsIn = (page, language) =>
  blocksIn(page).flatMap((block) => (block.language === language ? [block.text] : []));

/** What the comments of a Python script say that it prints. */
export const printedBy = (script) =>
  Array.from(script.matchAll(/^ *print\(.*\) {2}# (.*)$/gm), ([, text]) => `${text}\n`).join("");

export const examplesIn = (page) => textsIn(page, "js").map(withOutput);
