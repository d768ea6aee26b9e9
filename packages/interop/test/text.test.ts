import { random, tensor } from "@unitensor/core-tensor";
import { decodeText, encodeText } from "@unitensor/interop";
import { expect, test } from "vitest";
import { errorOf } from "#support/errors.ts";

const TABLE = [
  [1.5, -0.002, 3],
  [4, 5e-100, 6.25],
];
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each([
  ["commas", "1.5,-2e-3,3\n4,5e-100,6.25\n"],
  ["commas and spaces", " 1.5, -2e-3, 3,\n 4, 5e-100, 6.25,"],
  ["semicolons", "1.5;-2e-3;3\n4;5e-100;6.25"],
  ["tabs", "1.5\t-2e-3\t3\n4\t5e-100\t6.25"],
  ["aligned columns", "   1.5  -.002    3.\n  +4    5E-100   6.25  \n"],
  ["decimal commas", "1,5;-0,002;3\n4;5e-100;6,25"],
  ["decimal commas and tabs", "1,5\t-2,0E-03\t3\n4\t5e-100\t6,25"],
  ["decimal commas in quotes", '"1,5","-0,002","3"\n4,5e-100,"6,25"'],
  ["Fortran's exponents", "0.15D+01 -2.0d-3 3\n4 5.0-100 0.625Q1"],
  ["a byte-order mark and CRLF", "\ufeff1.5,-2e-3,3\r\n4,5e-100,6.25\r\n"],
  ["lone carriage returns", "1.5 −2e−3 3\r4 5e-100 6.25\r"],
  ["UTF-16", utf16("h\tE\tΔ\r\n1.5\t-2e-3\t3\r\n4\t5e-100\t6.25\r\n")],
  ["a Latin-1 header", Buffer.from("T/°C;é;x\n1,5;-0,002;3\n4;5e-100;6,25", "latin1")],
  ["comments", "# a, b\n% c\n1.5 -2e-3 3 # one\n! d\n// e\n4 5e-100 6.25"],
  [
    "a title, a header and empty rows",
    "Run 7 of 2026;;\n;;\nh;E0;gap (J)\n\n1,5;-0,002;3\n;;\n4;5e-100;6,25\n\n",
  ],
  ["an empty first column", ";E0;E1;d2\n;1.5;-2e-3;3\n;4;5e-100;6.25"],
  ["tabs that align", "1.5\t\t-2e-3\t3 ! first\n4\t\t5e-100\t6.25"],
  ["Excel's hint", "sep=;\n1.5;-2e-3;3\n4;5e-100;6.25"],
])("a table with %s", (_, text) => {
  expect(decodeText(text).toArray()).toEqual(TABLE);
});

test("complex cells in the forms of NumPy, MATLAB and Fortran", () => {
  const { re, im } = { re: 1.5e-3, im: -2e3 };
  expect(decodeText("(1.5e-3-2e+3j) 1.5e-3-2000i (1.5D-3, -2.0D+3) -2e+3j 7").toArray()).toEqual([
    [
      { re, im },
      { re, im },
      { re, im },
      { re: 0, im },
      { re: 7, im: 0 },
    ],
  ]);
});

test.each([
  ["1,5\n2,5", /delimiter: "," or decimal: ","/, { decimal: "," }, [[1.5], [2.5]]],
  [
    "1,5\n2,5",
    /line 1/,
    { delimiter: "," },
    [
      [1, 5],
      [2, 5],
    ],
  ],
  [
    "1,234\t5\n7\t8",
    /group thousands/,
    { decimal: "," },
    [
      [1.234, 5],
      [7, 8],
    ],
  ],
  ["1.0 2.O\n3 4", /line 1.*skipRows: 1/, { skipRows: 1 }, [[3, 4]]],
  ["0.1 2 (unconverged)\n3 4", /line 1/, { skipRows: 1 }, [[3, 4]]],
  ["x,y\nNA,NA\n3.5,4", /line 2.*skipRows: 2/, { skipRows: 2 }, [[3.5, 4]]],
  ["Run 3, chain\n-1,25", /decimal comma/, { decimal: "," }, [[-1.25]]],
  ["Sum\n1,234.5", /group thousands/, { delimiter: "," }, [[1, 234.5]]],
  [
    "1\t\t3\n4\t5\t",
    /line 2 has an empty cell/,
    { delimiter: " " },
    [
      [1, 3],
      [4, 5],
    ],
  ],
  ["1 000\t2 000", /grouped thousands/, { delimiter: " " }, [[1, 0, 2, 0]]],
  ["1.0.0\n3", /line 1.*skipRows: 1/, { skipRows: 1 }, [[3]]],
])("%j is ambiguous until an option settles it", (text, advice, options, expected) => {
  const { code, message } = errorOf(() => decodeText(text));
  expect([code, message]).toEqual(["AMBIGUOUS_FILE", expect.stringMatching(advice)]);
  expect(decodeText(text, options).toArray()).toEqual(expected);
});

test.each([
  ["h\tE\nabout 0.5\t-1.25", 2],
  ["h E\nabout 0.5 -1.25", 2],
  ["h E\n1/2", 2],
  ["1/2 1/3 1/4", 1],
  ["½ ⅓", 1],
  ["x y\npi/2 pi/4", 2],
  ["np.float64(0.5) np.float64(1.5)", 1],
  ["1/2 1/3", 1],
  ["-1.#IND -1.#IND", 1],
  ["1.#QNAN 1.#INF", 1],
  ["-nan(ind) -nan(ind)", 1],
  ["50% 20%", 1],
  ["$5 $6", 1],
  ["1e 2e", 1],
])("the first row of %j is refused by its line, and not dropped", (first, line) => {
  const gap = first.includes("\t") ? "\t" : " ";
  expect(errorOf(() => decodeText(`${first}\n1${gap}2\n3${gap}4`)).message).toContain(
    `line ${line},`,
  );
});

test.each([
  "Run 2024-05-01",
  "2024-05-01 10:00",
  "Version 1.2.3",
  "Spin 1/2",
  "Table 1:",
  "Size 4×4",
  "t |0>",
  "E 1/E",
  "x 10^3",
  "x y\n[1] [eV]",
  "x y\n1/cm 1/s",
  "Scaling data\n1/L 1/N",
  "10K 20K",
  "1/T E",
  "2theta I",
  "x1 x2",
  "Run 3 of 5\nh E",
  "2026-01-02\nh E\nK meV",
  "h E\n-- --",
])("%j is a header", (header) => expect(decodeText(`${header}\n1 2\n3 4`).shape).toEqual([2, 2]));

test("with skipRows, no other line is skipped", () => {
  expect(errorOf(() => decodeText("title\nx\n1", { skipRows: 1 })).message).toMatch(/line 2/);
});

test("a header with two names settles a comma", () => {
  expect(decodeText("n,count\n1,5\n2,5").shape).toEqual([2, 2]);
});

test.each([
  ["1 2\n3", /line 2 has 1 numbers, but line 1 has 2/],
  ["1,2,3\n4,,6", /line 2 has an empty cell/],
  ["1.5;2\n3;n/a", /line 2 has the cell "n\/a"/],
  [`${"1 2\n".repeat(5000)}3 x`, /line 5001/],
  ["1.5;2\n3,5;4", /line 2/],
  ["1,2,3\n#DIV/0!,5,6", /line 2 has the cell "#DIV\/0!"/],
  ["a,b,c\n1,2,\n,3,4", /line 3 and line 2 begin in different columns/],
  ["1.5\n-1.#IND", /line 2 has the cell "-1.#IND"/],
  ["1\u202f234,5", /no line is a row/],
  ["# nothing\n", /no numbers/],
  ["1e999", /line 1: float64 cannot hold/],
])("a bad table is refused with its line (%#)", (text, message) => {
  expect(errorOf(() => decodeText(text)).message).toMatch(message);
});

test("integers are exact in an integer dtype, and nothing is cut to fit one", () => {
  expect(decodeText("9007199254740993 -1e3", { dtype: "int64" }).toArray()).toEqual([
    [9007199254740993n, -1000n],
  ]);
  for (const text of ["1.5", "300", "1+2j"])
    expect(errorOf(() => decodeText(text, { dtype: "uint8" })).code).toBe("LOSSY_CAST");
});

test("what is written reads back exactly, across the steps in which a long file is read", () => {
  const long = random.normal([60_000, 2], { seed: 1 });
  const text = new TextDecoder()
    .decode(encodeText(long, { delimiter: ";" }))
    .replaceAll("\n", "\r\n");
  expect(Buffer.compare(decodeText(text).toBytes(), long.toBytes())).toBe(0);
  expect(decodeText(encodeText(tensor([[1, 5]]), { delimiter: "," })).toArray()).toEqual([[1, 5]]);
});
