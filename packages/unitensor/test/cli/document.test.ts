// Model files as programs write them: with long tables of terms, aliases, and sorted keys.
import { readdirSync, readFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";
import { describe, expect, test } from "vitest";
import { parse, parseDocument, stringify } from "yaml";
import { errorOf } from "#support/errors.ts";
import { seeded } from "#support/matrices.ts";
import { prefixOfPythonWith, runPython } from "#support/python.ts";
import { ModelDocument } from "../../dist/study/file/document.js";
import { termTablesIn } from "../../dist/study/file/term-table.js";
import { identityOf } from "../../dist/study/solve.js";
import { FOUR_SITES, model } from "./four-sites.ts";

const mistakesOf = (text) => errorOf(() => readModel(text)).mistakes;
const marked = (text) =>
  mistakesOf(text).map(({ line, column, length }) =>
    text.split("\n")[line - 1].substr(column - 1, length),
  );

const head = { site: "spin-1/2", length: 4, state: "up", parameters: { J: 1 } };
const terms = Array.from({ length: 40 }, (_, k) => [
  [k / 7, -1e-7 * k, "2 * J", [k, 0], "0.5"][k % 5],
  "Sz",
  k % 4,
  ...(k % 2 ? ["S+", 1, "S-", 1] : []),
]);
const row = (term) => stringify(term, { collectionStyle: "flow" }).trim();
const forms = {
  JSON: (list) => JSON.stringify({ ...head, terms: list }),
  "indented JSON": (list) => JSON.stringify({ ...head, terms: list }, null, "\t"),
  "rows with comments": (list) =>
    `${stringify(head)}terms:\n${list.map((term, k) => `  - ${row(term)}${k % 3 ? "" : " # [1, Sx, 0], [2]\n\n  # - [1, Sy, 0]"}\n`).join("")}`,
  "rows in brackets": (list) =>
    `${stringify(head)}terms: [\n${list.map((term) => `  ${row(term)}, # a\n`).join("")}]\n`,
  "wide dashes": (list) =>
    `%YAML 1.2\n---\n${stringify(head)}terms:\n${list.map((term) => `-   ${row(term).replace(/ ]$/, ",]")}\n`).join("")}`,
  "nested wide dashes": (list) =>
    stringify({ ...head, terms: list }, { indentSeq: false }).replace(
      /^( *)((?:- )+)/gm,
      (_, indent, dashes) => `${" ".repeat(2 * indent.length)}${"-   ".repeat(dashes.length / 2)}`,
    ),
  "nested dashes": (list) => stringify({ ...head, terms: list }, { indentSeq: false }),
};

describe.each(Object.entries(forms))("a table of terms as %s", (_, write) => {
  test("has the values that the YAML parser gives", () => {
    const text = write(terms);
    expect(termTablesIn(text).map((table) => table.terms.length)).toEqual([38]);
    expect(new ModelDocument(text).value).toEqual({ ...head, terms });
  });

  test("has each mistake at its place", () => {
    const wrong = terms
      .with(7, [1, "Sq", 0])
      .with(20, [[1, 0], "Sz", 9])
      .with(39, ["K", "Sz", 0]);
    expect(marked(write(wrong)).map((text) => text.replaceAll('"', ""))).toEqual(["Sq", "9", "K"]);
    const [{ line }] = mistakesOf(`${write(terms)}\n}`);
    expect(line).toBe(write(terms).split("\n").length + 1);
  });

  test("agrees with the YAML parser after random damage", () => {
    const next = seeded(1);
    const below = (limit) => Math.floor(((next() + 1) / 2) * limit);
    const pieces = [
      "",
      " ",
      "\n",
      ",",
      ": ",
      "- ",
      " #",
      "#",
      "[",
      "]",
      "'",
      '"',
      "true",
      "0x1",
      "~",
      " |\n ",
    ];
    for (let round = 0, whole = write(terms); round < 300; round++) {
      const at = below(whole.length);
      const text = whole.slice(0, at) + pieces[below(pieces.length)] + whole.slice(at + below(3));
      const expected = parseDocument(text, { logLevel: "error" });
      if (expected.errors.length + expected.warnings.length > 0) continue;
      expect(new ModelDocument(text).value, text).toEqual(expected.toJS());
    }
  });
});

test("what looks like a table within a text stays text", () => {
  const rows = terms.map(() => "  - [1, Sz, 0]\n").join("");
  const line = terms.map(() => "[1, Sz, 0]").join(", ");
  for (const text of [
    `title: |\n${rows}`,
    `title: '${line}'`,
    `title: a ${line}`,
    `a: 1 # ${line}`,
  ])
    expect(new ModelDocument(text).value).toEqual(parse(text));
});

test("a slip in every term is reported a thousand times at most", () => {
  const { mistakes, message } = errorOf(() =>
    readModel(forms.JSON(Array(5000).fill([1, "Sq", 0]))),
  );
  expect([mistakes.length, message]).toEqual([1000, expect.stringContaining("at least 970 more")]);
});

test("an alias may be used often, but not stand for billions", async () => {
  const often = model.replace("[0, Sz, 0]", `[&J 0.25, Id, 0]${"\n  - [*J, Id, 1]".repeat(999)}`);
  expect((await solve(readModel(often))).energy).toBeCloseTo(FOUR_SITES + 250, 9);
  const nested = (wrap) =>
    Array.from(
      { length: 12 },
      (_, k) => `a${k + 1}: &a${k + 1} ${wrap(Array(9).fill(`*a${k}`))}\n`,
    ).join("");
  for (const text of [
    `a0: &a0 1\n${nested((items) => `[${items.join(", ")}]`)}`,
    `a0: &a0 { b: 1 }\n${nested((items) => `{ <<: [${items.join(", ")}] }`)}`,
    "terms: &a [*a]",
  ])
    expect(mistakesOf(text)).toMatchObject([
      { message: expect.stringContaining("more than 1000000 values") },
    ]);
});

test.runIf(prefixOfPythonWith("yaml"))("a model that has been through PyYAML is the same", () => {
  const gallery = new URL("../../gallery/", import.meta.url);
  const texts = readdirSync(gallery).map((name) => readFileSync(new URL(name, gallery), "utf8"));
  texts.push(
    `${model.replace("0.5", "half")}parameters: { one: 1, half: one / 2 }`,
    forms["rows with comments"](terms),
  );
  const code = `import json, sys, yaml
models = map(yaml.safe_load, json.loads(sys.argv[1]))
print(json.dumps([[yaml.safe_dump(m), yaml.dump(m, default_flow_style=None), json.dumps(m)] for m in models]))`;
  const systemOf = (text) => identityOf(readModel(text), 0).system;
  for (const [k, copies] of JSON.parse(runPython(code, JSON.stringify(texts))).entries())
    expect(copies.map(systemOf)).toEqual(Array(3).fill(systemOf(texts[k])));
});

test("parameters that are computed from each other are one mistake", () => {
  expect(mistakesOf(`${model}parameters: { a: b, b: 2 * a }`)).toMatchObject([
    { message: expect.stringContaining("from themselves") },
  ]);
});

test.each([
  ["[Sz, Sz]", "[Sz, Sq]", "Sq"],
  ["[Sz, Sz]", "[Sz]", "[Sz]"],
  ["coefficient: 1,", "coefficient: 2 * K,", "2 * K"],
  ["plusConjugate", "hc", "hc"],
  ["conserve", "symmetry", "symmetry"],
  ["length: 4", "length: 4.5 # sites", "4.5"],
  ["[0, Sz, 0]", "[0, Sz, 0, Sq, 1]", "Sq"],
])("%j as %j marks %j alone", (old, replacement, mistake) => {
  expect(marked(model.replace(old, replacement))).toEqual([mistake]);
});

test("a site of 256 states is no reason to refuse DMRG, but is for TEBD", async () => {
  const bosons = (nMax, length) => `{ site: boson, nMax: ${nMax}, length: ${length}, state: "0",
    terms: [{ on: sites, coefficient: 1, ops: N }, { on: sites, coefficient: 0.3, ops: B, plusConjugate: true }],
    dmrg: { truncate: { maxDim: 4 }, search: false }`;
  // Each site is a displaced oscillator.
  expect((await solve(readModel(`${bosons(255, 3)} }`))).energy).toBeCloseTo(-3 * 0.09, 8);
  expect(
    mistakesOf(`${bosons(255, 400)}, quench: { time: 1, steps: 1, method: tebd } }`),
  ).toMatchObject([{ message: expect.stringContaining("tdvp needs far less") }]);
});
