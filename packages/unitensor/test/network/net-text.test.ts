import { FermionParity, Network } from "unitensor";
import { expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { distance } from "../dense.ts";
import { forAllDraws } from "../random-tensors.ts";
import { randomNetwork } from "./random-networks.ts";

const TEXT =
  "left: a, x-1\nmid: x-1, 0, y\nright: y, -2\nTOUT: -2, a; 0\nORDER: ((mid,right),left)\n";
const fieldsOf = ({ tensors, output, order }) => ({ tensors: [...tensors], output, order });

test("a text is read, and written back as it was", () => {
  const network = Network.parse(TEXT);
  expect(fieldsOf(network)).toEqual({
    tensors: [
      ["left", ["a", "x-1"]],
      ["mid", ["x-1", "0", "y"]],
      ["right", ["y", "-2"]],
    ],
    output: ["-2", "a", "0"],
    order: [["mid", "right"], "left"],
  });
  expect(network.toNet()).toBe(TEXT);
});

test.each([
  ["CRLF and a byte-order mark", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
  ["CR alone", TEXT.replaceAll("\n", "\r")],
  ["tabs", TEXT.replaceAll(" ", "\t").replaceAll(":", "\t:")],
  ["comments", `# note: a, b\n\n${TEXT.replaceAll("\n", " # why: not;\n")}`],
  [
    "the old dialect",
    TEXT.replace("a, x-1", "; a, x-1").replace("0, y", "0; y").replace("y, -2", "y, -2;"),
  ],
  ["an order without brackets, first", `ORDER : mid, right, left\n${TEXT.replace(/ORDER.*/, "")}`],
])("%s make no difference", (_, text) => {
  expect(Network.parse(text).toNet()).toBe(TEXT);
});

test.each([
  ["A i\n", 1, "one colon"],
  ["\nA: i: j", 2, "one colon"],
  ["A B: i", 1, "no name"],
  ["A: i\nA: i", 2, "already on line 1"],
  ["A: i,,j", 1, "missing beside a comma"],
  ["A: i;j;k", 1, "semicolon"],
  ["A: i\nB: i\nC: i", 3, "third time"],
  ["A: i\nB: i, j", 2, '"j" is neither'],
  ["A: i\nTOUT: i, i", 2, "twice"],
  ["A: i\nB: i\nTOUT: i", 3, "summed over"],
  ["A: i\nTOUT: i, k", 2, "no tensor has"],
  ["A: i\ntout: i", 2, "capitals"],
  ["A: i\nB: i\nORDER: (A,B", 3, "bracket open"],
  ["A: i\nB: i\nORDER: A,B)", 3, "not open"],
  ["A: i\nB: i\nORDER: A B", 3, "a comma"],
  ["A: i\nB: i\nORDER: A,(),B", 3, "a name"],
  ["A: i\nB: i\nORDER: A,B,", 3, "at its end"],
  ["A: i\nB: i\nORDER: A,A", 3, "twice"],
  ["A: i\nB: i\nORDER: A,b", 3, 'nearest is "B"'],
  ["A: i\nB: i\nORDER: A", 3, "leaves out"],
  ["# nothing", 1, "no tensor"],
  ["A\0:\0", 1, "UTF-8"],
])("%j is refused at line %i", (text, line, cause) => {
  expect(errorOf(() => Network.parse(text))).toMatchObject({
    code: "INVALID_NETWORK",
    line,
    message: expect.stringContaining(cause),
  });
});

test("names that look like numbers keep their order, and so their signs", () => {
  forAllDraws(
    60,
    (draw) => {
      const { list, oneByOne } = randomNetwork(draw, 3, 3);
      const names = ["2", "__proto__", "1"];
      const made = new Network({ tensors: new Map(list.map((t, i) => [names[i], t.labels])) });
      const found = Network.parse(made.toNet()).contract(
        Object.fromEntries(list.map((t, i) => [names[i], t])),
      );
      expect(distance(found, oneByOne())).toBeLessThan(1e-11);
    },
    [[FermionParity]],
  );
});

test("a deep order is read and written", () => {
  const names = Array.from({ length: 20_000 }, (_, i) => `T${i}`);
  const text = Network.parse(
    `${names.map((name) => `${name}:\n`).join("")}ORDER: ${names}`,
  ).toNet();
  expect(Network.parse(text).toNet()).toBe(text);
});

test("what the format cannot hold is not written", () => {
  for (const tensors of [
    { "A B": [] },
    { TOUT: [] },
    { A: ["i,j"] },
    { A: [" i"] },
    { A: ["i\nB: j"] },
  ])
    expect(codeOf(() => new Network({ tensors }).toNet())).toBe("INVALID_ARGUMENT");
});

test("indices without a comma between them are refused", () => {
  for (const gap of [" ", "\t"])
    expect(errorOf(() => Network.parse(`A: a${gap}b\nB: a${gap}b`))).toMatchObject({
      line: 1,
      message: expect.stringContaining("commas"),
    });
});
