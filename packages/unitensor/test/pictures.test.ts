import { execFileSync } from "node:child_process";
import { inspect } from "node:util";
import { bond, formatBlocks, toSvg, UniTensor } from "unitensor";
import { spinBond } from "unitensor/operators";
import { expect, test } from "vitest";
import { prefixOfPythonWith, python } from "#support/python.ts";
import { testDevice } from "#support/test-device.ts";

const site = spinBond(0.5);
const bonds = [site, site, spinBond(1).flip()];
const t = UniTensor.zeros({ labels: ["a", "格子", "total"], bonds });

/** The texts of an SVG document and the names of its elements, from an XML parser. */
function parsed(svg) {
  const script = `import json, sys, xml.etree.ElementTree as E
nodes = [(n.tag.split("}")[1], n.text, n.get("class")) for n in E.fromstring(sys.stdin.buffer.read()).iter()]
print(json.dumps(nodes))`;
  return JSON.parse(execFileSync(python, ["-c", script], { input: svg, encoding: "utf8" }));
}

test("console.log shows the legs in order, with directions, sizes and sectors", () => {
  expect(inspect(t).split("\n")).toEqual([
    "UniTensor: float64 on cpu, U1, charge (0), 4 blocks",
    "┌───┐",
    '│   ├──<── "a"      2  (1) x 1, (-1) x 1',
    '│   ├──<── "格子"   2  (1) x 1, (-1) x 1',
    '│   ├──>── "total"  3  (2) x 1, (0) x 1, (-2) x 1',
    "└───┘",
  ]);
  const plain = UniTensor.zeros({
    labels: ["a", "b"],
    bonds: [bond({ dim: 2 }), bond({ dim: 3 })],
    device: testDevice().device,
  });
  expect(String(plain.fuse(["a", "b"], "f"))).toBe(
    'UniTensor: float64 on remote\n┌───┐\n│   ├───── "f"  6 = 2 x 3\n└───┘',
  );
});

test("the table of blocks has their charges and shapes, up to a limit", () => {
  expect(formatBlocks(t.fuse(["a", "格子"], "f"), { maxBlocks: 2 }).split("\n")).toEqual([
    '"f"   "total"  shape',
    "(-2)  (-2)     1 x 1",
    "(0)   (0)      2 x 1",
    "4 numbers in 3 blocks, of which 1 not shown",
  ]);
});

test.runIf(prefixOfPythonWith("xml"))(
  "the SVG has the same, and labels stay text everywhere",
  () => {
    const nodes = parsed(toSvg(t));
    expect(nodes.map(([, , direction]) => direction).filter(Boolean)).toEqual(["in", "in", "out"]);
    expect(nodes.map(([, text]) => text)).toEqual(
      expect.arrayContaining(['"格子"', "(-2)", "4 numbers in 4 blocks"]),
    );

    const labels = ["</text><script>x</script>&", "\u001b[2J\n\u009b\u202e", "\ud800\uffff"];
    const hostile = UniTensor.zeros({ labels, bonds });
    const elements = parsed(toSvg(hostile));
    expect([...new Set(elements.map(([name]) => name))]).toEqual([
      "svg",
      "title",
      "rect",
      "text",
      "path",
    ]);
    expect(elements.map(([, text]) => text)).toContain(`"${labels[0]}"`);
    for (const text of [String(hostile), formatBlocks(hostile)])
      expect([text.split("\n").length, /[^\n\P{C}]/u.test(text)]).toEqual([6, false]);
    expect(parsed(toSvg(UniTensor.ones({ labels: [], bonds: [] }))).at(-1)[1]).toBe(
      "1 number in 1 block",
    );
  },
);
