// Runs the recipes of docs/coming-from-cytnx.md as they are written there.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as top from "unitensor";
import * as core from "unitensor/core";
import { saveTensor } from "unitensor/interop";
import * as operators from "unitensor/operators";
import { afterAll, expect, test } from "vitest";
import { root } from "../workspace.mjs";

const { bond, FermionParity, Network, U1, UniTensor } = top;
const { tensor } = core;
const read = (...path) => readFileSync(join(root, ...path), "utf8");
const spans = new Set(
  read("docs/coming-from-cytnx.md")
    .split("\n")
    .filter((line) => line.startsWith("| "))
    .flatMap((line) => Array.from(line.split(" | ")[1].matchAll(/`([^`]+)`/g), ([, code]) => code)),
);
const folder = mkdtempSync(join(tmpdir(), "unitensor-"));
afterAll(() => rmSync(folder, { recursive: true }));

const { E, SQRT2 } = Math;
const i = (im, re = 0) => ({ re, im });
const A = [
  [1, 2],
  [3, 4],
];
const sectorsOf = (...pairs) => pairs.map(([charge, dim]) => ({ charge: [charge], dim }));
const leg = (...pairs) => bond({ direction: "in", symmetries: [U1], sectors: sectorsOf(...pairs) });
const matrix = (values, labels = ["a", "b"]) => UniTensor.from(tensor(values), { labels });
const labels = ["a", "b"];

const arrays = () => ({
  t: tensor(A),
  a: tensor(A),
  b: tensor([
    [1, 0],
    [0, 2],
  ]),
  dtype: "int8",
  device: core.cpu,
});
const bonds = () => ({ b: leg([1, 2], [0, 1], [1, 1]), c: leg([0, 1], [2, 1]), charge: [1] });
const dense = () => ({
  t: matrix(A),
  b: matrix(
    [
      [1, 4],
      [2, 8],
    ],
    ["b", "a"],
  ),
  labels,
  left: ["a"],
  right: ["b"],
  label: "a",
  x: 2,
});
function symmetric() {
  const own = [leg([0, 1], [1, 2]), leg([0, 1], [1, 2]).flip()];
  return {
    t: UniTensor.from(
      tensor([
        [1, 0, 0],
        [0, 2, 3],
        [0, 4, 5],
      ]),
      { labels, bonds: own },
    ),
    labels,
    bonds: own,
  };
}
function fermionic() {
  const odd = bond({
    direction: "in",
    symmetries: [FermionParity],
    sectors: sectorsOf([0, 1], [1, 1]),
  });
  const t = UniTensor.from(
    tensor([
      [1, 0],
      [0, 2],
    ]),
    { labels, bonds: [odd, odd.flip()] },
  );
  return { t, a: t, b: t, order: [1, 0], labels: ["b", "a"], bonds: [odd.flip(), odd] };
}
const pair = () => [
  matrix(A),
  matrix(
    [
      [1, 0],
      [1, 1],
    ],
    ["b", "c"],
  ),
];
const PRODUCT = [
  [3, 2],
  [7, 4],
];
const NET = "A: a, b\nB: b, c\nTOUT: a, c";
const networks = () => ({
  network: Network.parse(NET),
  text: NET,
  tensors: { A: pair()[0], B: pair()[1] },
});
const krylov = () => ({
  apply: (v) => v.mul(tensor([1, 2, 5])),
  start: tensor([1, 1, 1]),
  v: tensor([1, 1, 1]),
  count: 1,
});
const wide = () => core.arange(40).astype("float64").reshape([2, 5, 4]);

/** For each recipe: its variables, what it must give, and an expression for that if it is not the recipe's own `result`. */
const recipes = {
  "t.astype(dtype)": [arrays, "int8", "result.dtype"],
  "real(t)": [{ t: tensor([i(2, 1)]) }, [1]],
  "imag(t)": [{ t: tensor([i(2, 1)]) }, [2]],
  "t.to(device)": [arrays, A],
  "cpuInfo()": [{}, true, "result.threads >= 1"],
  "item()": [{ item: () => tensor(3).item() }, 3],
  "get(index)": [{ get: (index) => tensor(A).get(index), index: [1, 0] }, 3],
  "reshape([-1])": [{ reshape: (shape) => tensor(A).reshape(shape) }, [1, 2, 3, 4]],
  "fromStorage(storage)": [
    () => ({ storage: tensor([1, 2]).storage }),
    [1, 9],
    "storage.set(1, 9), result",
  ],
  "a.storage.impl === b.storage.impl": [() => ((a) => ({ a, b: a.slice(0) }))(tensor(A)), true],
  "t.ndim === 0": [{ t: tensor(1) }, true],
  "t.size === 0": [{ t: core.zeros([2, 0]) }, true],
  't.slice(0, "1:5:2", [3, 1])': [
    { t: wide() },
    [
      [7, 5],
      [15, 13],
    ],
  ],
  't.put([0, "1:5:2", [3, 1]], b)': [
    { t: wide(), b: tensor(A) },
    [
      [4, 2, 6, 1],
      [12, 4, 14, 3],
    ],
    't.slice(0, "1:5:2")',
  ],
  "a = a.add(b)": [
    { a: tensor([1, 2], { dtype: "int32" }), b: tensor([i(1, 0.5)]) },
    [i(1, 1.5), i(1, 2.5)],
    "a",
  ],
  "a.assign(a.add(b))": [
    arrays,
    [
      [2, 2],
      [3, 6],
    ],
    "a",
  ],
  "concat([a, expandDims(slice)])": [{ a: tensor(A), slice: tensor([5, 6]) }, [...A, [5, 6]]],
  'saveTensor("a.bin", t)': [
    {
      t: tensor(A),
      saveTensor: (name, t) => saveTensor(join(folder, name), t),
      saved: () => readFileSync(join(folder, "a.bin")),
    },
    [32, 4],
    "[saved().length, saved().readDoubleLE(24)]",
  ],
  "where(greater(abs(a), clip), reciprocal(a), 0)": [
    { a: tensor([0, 0.1, -4]), clip: 0.1 },
    [0, 0, -0.25],
  ],
  "a.mul(d)": [
    { a: tensor(A), d: tensor([2, 3]) },
    [
      [2, 6],
      [6, 12],
    ],
  ],
  'einsum("ij,j->ij", a, d)': [
    { a: tensor(A), d: tensor([2, 3]) },
    [
      [2, 6],
      [6, 12],
    ],
  ],
  "matmul(x, y).mul(a).add(c.mul(b))": [
    { x: tensor(A), y: core.eye(2), c: core.ones([2, 2]), a: 2, b: 3 },
    [
      [5, 7],
      [9, 11],
    ],
  ],
  "directSum(a, b, { shared })": [
    () => ({ ...arrays(), shared: [0] }),
    [
      [1, 2, 1, 0],
      [3, 4, 0, 2],
    ],
  ],
  "UniTensor.from(a, { labels })": [{ a: tensor(A), labels }, A],
  "linalg.qr(random.normal(shape)).q": [
    { shape: [5, 2] },
    [
      [1, 0],
      [0, 1],
    ],
    "matmul(matrixTranspose(result), result)",
  ],
  "linalg.expm(m.mul(a)).mul(exp(tensor(b)))": [
    {
      m: tensor([
        [0, 1],
        [0, 0],
      ]),
      a: 2,
      b: i(Math.PI / 2, 1),
    },
    [
      [i(E), i(2 * E)],
      [i(0), i(E)],
    ],
  ],

  "Zn(n)": [{ n: 3 }, 1, "result.add(2, 2)"],
  "b.parityOf(charge)": [{ b: fermionic().bonds[0], charge: [1] }, 1],
  "bond({ dim })": [{ dim: 3 }, 3, "result.dim"],
  "bond({ direction, symmetries, sectors })": [
    { direction: "in", symmetries: [U1], sectors: sectorsOf([1, 2]) },
    2,
    "result.dim",
  ],
  "b.flip()": [bonds, "out", "result.direction"],
  "b.dual().sectors": [bonds, sectorsOf([-1, 2], [0, 1], [-1, 1])],
  "b.fuse(c)": [bonds, [8, 3], "[result.dim, result.dimOf([3])]"],
  "b.dimOf(charge)": [bonds, 3],
  "b.charges.length < b.sectors.length": [bonds, true],
  "b.sorted()": [bonds, sectorsOf([0, 1], [1, 3]), "result.sectors"],
  "b.equals(c)": [{ b: leg([1, 1], [1, 1]), c: leg([1, 2]) }, true],

  "UniTensor.from(dense, { labels })": [{ dense: tensor(A), labels }, A],
  "t.labels.indexOf(label)": [dense, 0],
  "t.diagonal()": [dense, [1, 4]],
  "t.relabel(map)": [() => ({ ...dense(), map: { a: "z" } }), ["z", "b"], "result.labels"],
  "t.bond(label)": [dense, 2, "result.dim"],
  "UniTensor.from(t.toDense(), { labels, bonds })": [
    { t: matrix(A), labels, bonds: ["in", "out"].map((direction) => bond({ dim: 2, direction })) },
    "out",
    'result.bond("b").direction',
  ],
  "t.toDense()": [dense, A],
  "t.item()": [{ t: UniTensor.from(tensor(3), { labels: [] }) }, 3],
  't.slice({ a: 0, b: "1:3" })': [{ t: matrix([[1, 2, 3]]) }, [2, 3]],
  'const d = t.toDense(); d.put([0, "1:3"], values); UniTensor.from(d, { labels, bonds })': [
    {
      t: matrix([[1, 2, 3]]),
      values: tensor([8, 9]),
      labels,
      bonds: [1, 3].map((dim) => bond({ dim })),
    },
    [[[1, 8, 9]], [[1, 2, 3]]],
    "[result, t]",
  ],
  "t.block(charges)": [
    () => ({ ...symmetric(), charges: { a: [1], b: [1] } }),
    [
      [2, 3],
      [4, 5],
    ],
  ],
  "t.blocks()": [symmetric, 2, "result.length"],
  "t.permute(labels)": [
    { t: matrix(A), labels: ["b", "a"] },
    [
      [1, 3],
      [2, 4],
    ],
  ],
  "t.split(label, labels, { bonds })": [
    {
      t: matrix([1, 2, 3, 4], ["x"]),
      label: "x",
      labels,
      bonds: [bond({ dim: 2 }), bond({ dim: 2 })],
    },
    A,
  ],
  "t.fuse(legs, label)": [() => ({ ...dense(), legs: labels }), [1, 2, 3, 4]],
  "t.fuse([label], label)": [
    { t: UniTensor.ones({ labels, bonds: [bonds().b, bonds().b.flip()] }), label: "a" },
    sectorsOf([0, 1], [1, 3]),
    'result.bond("a").sectors',
  ],
  "t.truncate(label, keep)": [() => ({ ...dense(), keep: 1 }), [[1, 2]]],
  "t.conj()": [{ t: matrix([[i(1), i(2)]]) }, [[i(-1), i(-2)]]],
  "t.dagger()": [{ t: matrix([[i(1), i(2)]]) }, [[i(-1)], [i(-2)]]],
  "t.dagger().conj()": [{ t: matrix([[i(1), i(2)]]) }, [[i(1)], [i(2)]]],
  "t.trace(a, b)": [{ t: matrix(A), a: "a", b: "b" }, 5],
  "t.add(b)": [
    dense,
    [
      [2, 4],
      [7, 12],
    ],
  ],
  "t.sub(b)": [
    dense,
    [
      [0, 0],
      [-1, -4],
    ],
  ],
  "t.scale(x)": [
    dense,
    [
      [2, 4],
      [6, 8],
    ],
  ],
  "t.div(x)": [
    dense,
    [
      [0.5, 1],
      [1.5, 2],
    ],
  ],
  "t.map((v) => v.add(x))": [
    () => ({ ...symmetric(), x: 1 }),
    [
      [2, 0, 0],
      [0, 3, 4],
      [0, 5, 6],
    ],
  ],
  "t.map(multiply, b)": [
    dense,
    [
      [1, 4],
      [12, 32],
    ],
  ],
  "t.map(divide, b)": [
    dense,
    [
      [1, 1],
      [0.75, 0.5],
    ],
  ],
  "t.pow(p)": [
    () => ({ ...dense(), p: 2 }),
    [
      [1, 4],
      [9, 16],
    ],
  ],
  "t.pow(-1, { minSingularValue })": [
    {
      t: UniTensor.diagonal(tensor([2, 0.5, 0.1]), { labels, bond: bond({ dim: 3 }) }),
      minSingularValue: 0.5,
    },
    [0.5, 2, 0],
    "result.diagonal()",
  ],
  "t.norm()": [dense, Math.sqrt(30)],
  "t.div(t.norm())": [{ t: matrix([[3, 4]]) }, [[0.6, 0.8]]],
  "console.log(t)": [{ t: matrix(A), console: { log: String } }, true, 'result.includes("b")'],
  "formatBlocks(t)": [symmetric, true, "result.length > 0"],
  "console.log(t.blocks())": [
    () => ({ ...symmetric(), console: { log: (blocks) => blocks.length } }),
    2,
  ],
  "toSvg(t)": [symmetric, true, 'result.startsWith("<svg")'],

  "UniTensor.from(t.toDense().permute(order), { labels, bonds })": [
    fermionic,
    [
      [
        [1, 0],
        [0, 2],
      ],
      [
        [1, 0],
        [0, -2],
      ],
    ],
    "[result, t.permute(labels)]",
  ],
  "t.twist(labels)": [
    () => ({ ...fermionic(), labels: ["a"] }),
    [
      [1, 0],
      [0, -2],
    ],
  ],

  "svd(t, { left, labels, truncate })": [
    {
      t: matrix([
        [1, 1],
        [1, 1],
      ]),
      left: ["a"],
      labels: ["l", "r"],
      truncate: { maxDim: 1 },
    },
    [[2]],
    "result.s",
  ],
  "expm(t, { left, right, scale: a }).scale(exp(tensor(b)))": [
    () => ({
      ...dense(),
      t: matrix([
        [0, 1],
        [0, 0],
      ]),
      a: 2,
      b: i(Math.PI / 2, 1),
      expm: top.expm,
    }),
    [
      [i(E), i(2 * E)],
      [i(0), i(E)],
    ],
  ],
  "hosvd(t, { groups, labels, truncate })": [
    {
      t: matrix([
        [1, 1],
        [1, 1],
      ]),
      groups: [["a"], ["b"]],
      labels: ["l", "r"],
      truncate: { maxDim: 1 },
    },
    [[2]],
    "result.core",
  ],
  "await lanczos(apply, start, { count, which })": [
    () => ({ ...krylov(), which: "lowest" }),
    [1],
    "result.values",
  ],
  "await arnoldi(apply, start, { count, which })": [
    () => ({ ...krylov(), which: "largestReal" }),
    [i(0, 5)],
    "result.values",
  ],
  "await expmMultiply(apply, v, { scale })": [
    () => ({ ...krylov(), scale: -1 }),
    [1 / E, E ** -2, E ** -5],
    "result.vector",
  ],

  "contract(a, b)": [{ a: pair()[0], b: pair()[1] }, PRODUCT],
  "contract(...list)": [{ list: pair() }, PRODUCT],
  "ncon(tensors, indices, { order, labels })": [
    {
      tensors: pair(),
      indices: [
        [-1, 1],
        [1, -2],
      ],
      order: [1],
      labels,
    },
    PRODUCT,
  ],
  "new Network({ tensors, output, order })": [
    {
      tensors: { A: labels, B: ["b", "c"] },
      output: ["a", "c"],
      order: ["A", "B"],
      given: networks().tensors,
    },
    PRODUCT,
    "result.contract(given)",
  ],
  "Network.parse(text)": [networks, PRODUCT, "result.contract(tensors)"],
  "network.toNet()": [networks, PRODUCT, "Network.parse(result).contract(tensors)"],
  "network.explain(tensors)": [networks, ["A", "B"], "result.order"],
  'spin(S, "x")': [
    { S: 1 },
    [
      [0, 1 / SQRT2, 0],
      [1 / SQRT2, 0, 1 / SQRT2],
      [0, 1 / SQRT2, 0],
    ],
  ],
  'pauli("x")': [
    {},
    [
      [0, 1],
      [1, 0],
    ],
  ],
  'UniTensor.fromOperator(spin(0.5, "+"), { left, right, bonds: [spinBond(0.5)], charge: [2] })': [
    { left: ["a"], right: ["b"] },
    [
      [0, 1],
      [0, 0],
    ],
  ],
};
/** It needs an adapter, and the tests of the WebGPU back end run it. */
const ELSEWHERE = ["gpuInfo(gpu)", "unitensor info"];

/** Plain data, with numbers rounded to ten decimals. */
function plain(value) {
  if (value instanceof UniTensor) return plain(value.toDense());
  if (value instanceof core.Tensor) return plain(value.toArray());
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value === "object")
    return Object.fromEntries(Object.entries(value).map(([key, own]) => [key, plain(own)]));
  return typeof value === "number" ? Math.round(value * 1e10) / 1e10 + 0 : value;
}

const AsyncFunction = (async () => {}).constructor;
const isRecipe = (code) => /[(=<]/.test(code);

test.each(Object.keys(recipes))("%s", async (code) => {
  const [variables, wanted, shown = "result"] = recipes[code];
  const names = {
    ...top,
    ...operators,
    ...core,
    svd: top.svd,
    ...(typeof variables === "function" ? variables() : variables),
  };
  const statements = code.split("; ");
  const body = `${statements.slice(0, -1).join(";")}; const result = await (${statements.at(-1)}); return (${shown});`;
  expect(plain(await new AsyncFunction("names", `with (names) { ${body} }`)(names))).toEqual(
    plain(wanted),
  );
});

test("those are all of the guide's recipes", () => {
  const written = [...spans].filter((code) => isRecipe(code) && !ELSEWHERE.includes(code));
  expect(Object.keys(recipes).sort()).toEqual(written.sort());
});

test("every other name in it is part of the API", () => {
  const reports = readdirSync(join(root, "api")).filter((name) => name.endsWith(".api.md"));
  const known = new Set(reports.flatMap((name) => read("api", name).match(/\w+/g)));
  const words = [...spans]
    .filter((code) => !isRecipe(code) && !ELSEWHERE.includes(code))
    .flatMap((code) => code.match(/\w{2,}/g) ?? []);
  expect(words.filter((word) => !known.has(word))).toEqual([]);
});
