import * as core from "@unitensor/core-tensor";
import { numpyDTypes, testAgainstNumpy } from "#support/numpy.ts";

const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const named = (name, ...operands) => [
  core[name],
  `np.${snake(name)}(${"abcd".slice(0, operands.length).split("")})`,
  ...operands,
];
const py = (value) =>
  value === undefined
    ? "None"
    : Array.isArray(value)
      ? `(${value.map((x) => `${x},`).join("")})`
      : typeof value === "boolean"
        ? value
          ? "True"
          : "False"
        : value;
const realDTypes = numpyDTypes.filter((dtype) => !dtype.startsWith("complex"));
const floatDTypes = numpyDTypes.filter((dtype) => /float|complex/.test(dtype));
const words = (text) => text.split(/\s+/);

const unary =
  words(`negative sign square real imag abs ceil floor trunc sqrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan
  sinh cosh tanh asinh acosh atanh isfinite isinf isnan signbit bitwiseInvert logicalNot`);
const binary =
  words(`add subtract multiply divide pow floorDivide remainder atan2 hypot copysign logaddexp nextafter equal notEqual
  bitwiseAnd bitwiseOr bitwiseXor bitwiseLeftShift bitwiseRightShift logicalAnd logicalOr logicalXor`);
// NumPy orders complex numbers, and the standard does not.
const ordered = words("maximum minimum less lessEqual greater greaterEqual");

testAgainstNumpy(
  "functions of each element",
  (s) => [
    ...numpyDTypes.flatMap((dtype) => unary.map((name) => named(name, s.tensor(dtype)))),
    ...floatDTypes.flatMap((dtype) =>
      words("reciprocal round conj").map((name) => named(name, s.tensor(dtype))),
    ),
  ],
  { rounds: 3 },
);

testAgainstNumpy("special values", () => {
  const special = core.tensor([
    0,
    -0,
    0.5,
    -0.5,
    1,
    -1,
    2.5,
    -2.5,
    3,
    Infinity,
    -Infinity,
    Number.NaN,
  ]);
  const cuts = core.tensor(
    [-2, -0.5, 0.5, 2].flatMap((x) =>
      [0, -0].flatMap((zero) => [
        { re: x, im: zero },
        { re: zero, im: x },
      ]),
    ),
  );
  return [
    ...[...unary, "round"].flatMap((name) => [named(name, special), named(name, cuts)]),
    ...[...binary, ...ordered].map((name) => named(name, special.reshape([-1, 1]), special)),
    ...ordered.map((name) =>
      named(
        name,
        core.tensor([[2n ** 63n - 1n], [-1n]]),
        core.tensor([2n ** 63n, 2n ** 63n - 1n, 0n], { dtype: "uint64" }),
      ),
    ),
  ];
});

testAgainstNumpy(
  "functions of pairs, with broadcasting and promotion",
  (s) =>
    [...binary, ...ordered].map((name) => {
      const [dtypes, shape] = [ordered.includes(name) ? realDTypes : numpyDTypes, s.shape()];
      const other = shape.slice(s.integer(0, 1)).map((length) => s.choice([length, length, 1]));
      return named(name, s.tensor(s.choice(dtypes), shape), s.tensor(s.choice(dtypes), other));
    }),
  { rounds: 150, ulps: 32 },
);

testAgainstNumpy("long runs, which take other kernels", (s) =>
  ["float32", "float64"].flatMap((dtype) => {
    const [a, b] = [0, 1].map((seed) =>
      core.random.normal([2, 20_011], { seed: seed + s.integer(0, 99), dtype }).slice(":", "3:"),
    );
    return [
      ...words("add subtract multiply divide").map((name) => named(name, a, b)),
      [
        (x) =>
          x
            .slice(":", ":20000")
            .clone()
            .reshape([10, 20, 10, 20])
            .slice("::-1")
            .permute([0, 2, 1, 3])
            .clone(),
        "a[:, :20000].reshape(10, 20, 10, 20)[::-1].transpose(0, 2, 1, 3)",
        a,
      ],
      [(x) => core.sum(x, { axis: 1 }), "a.sum(1, dtype=np.longdouble).astype(a.dtype)", a],
      [
        (x) => core.matrixTranspose(x.slice(":", ":20000").reshape([200, 200])).clone(),
        "a[:, :20000].reshape(200, 200).T",
        a,
      ],
    ];
  }),
);

testAgainstNumpy("JavaScript values as operands", (s) =>
  numpyDTypes.flatMap((dtype) =>
    [2, -3, 1000, 0.5, true, { re: 1, im: 2 }].flatMap((value) =>
      words("add multiply divide equal").map((name) => named(name, value, s.tensor(dtype, [3]))),
    ),
  ),
);

testAgainstNumpy("casts", (s) =>
  realDTypes.flatMap((from) =>
    numpyDTypes.map((to) => [
      (a) => a.astype(to),
      `a.astype("${to}")`,
      to.startsWith("uint") && from.includes("float") ? core.abs(s.tensor(from)) : s.tensor(from),
    ]),
  ),
);

testAgainstNumpy(
  "reductions",
  (s) =>
    words("sum prod mean var std max min argmax argmin all any countNonzero").map((name) => {
      const a = s.tensor(
        s.choice(
          /m(ax|in)/.test(name) ? realDTypes : numpyDTypes.filter((dtype) => dtype !== "float16"),
        ),
        s.shape(1),
      );
      const axis = s.choice([undefined, 0, -1, ...(name.startsWith("arg") ? [] : [[0, -1], []])]);
      const keepDims = s.choice([true, false]);
      return [
        (x) => core[name](x, { axis, keepDims }),
        `np.${snake(name)}(a, axis=${py(axis)}, keepdims=${py(keepDims)})`,
        a,
      ];
    }),
  { rounds: 120, ulps: 32 },
);

testAgainstNumpy(
  "manipulation, indexing, searching and sorting",
  (s) => {
    const shape = s.shape(2, 3).map((length) => length || s.choice([0, 2]));
    const [a, b, r] = [numpyDTypes, numpyDTypes, realDTypes].map((dtypes) =>
      s.tensor(s.choice(dtypes), shape),
    );
    const [axis, k] = [s.integer(-2, 1), s.integer(-2, 2)];
    const picks = core.random.integers(shape, { low: -1, high: 2, seed: 1 });
    const line = s.tensor("int16", [s.integer(0, 9)]);
    return [
      [(x, y) => core.concat([x, y], { axis }), `np.concat([a, b], axis=${axis})`, a, b],
      [(x, y) => core.concat([x, y], { axis: null }), "np.concat([a, b], axis=None)", a, b],
      [(x, y) => core.stack([x, y], { axis }), `np.stack([a, b], axis=${axis})`, a, b],
      [(x) => core.unstack(x, { axis }), `np.unstack(a, axis=${axis})`, a],
      [(x) => core.expandDims(x, { axis }), `np.expand_dims(a, ${axis})`, a],
      [(x) => core.squeeze(x, { axis }), `np.squeeze(a, ${axis})`, a],
      [(x) => core.flip(x, { axis }), `np.flip(a, ${axis})`, a],
      [(x) => core.moveaxis(x, [0, 1], [-1, 0]), "np.moveaxis(a, [0, 1], [-1, 0])", a],
      [(x) => core.roll(x, k, { axis }), `np.roll(a, ${k}, ${axis})`, a],
      [(x) => core.roll(x, 7), "np.roll(a, 7)", a],
      [(x) => core.tile(x, [2, 1, 3]), "np.tile(a, (2, 1, 3))", a],
      [(x) => core.repeat(x, 2, { axis }), `np.repeat(a, 2, ${axis})`, a],
      [(x) => core.repeat(x, [2, 0, 1], { axis }), `np.repeat(a, [2, 0, 1], ${axis})`, a],
      [(x) => core.broadcastTo(x, [2, ...shape]), "np.broadcast_to(a, (2, *a.shape))", a],
      [(x) => core.tril(x, { k }), `np.tril(a, ${k})`, a],
      [(x) => core.triu(x, { k }), `np.triu(a, ${k})`, a],
      [(x) => core.diagonal(x, { offset: k }), `np.linalg.diagonal(a, offset=${k})`, a],
      [(x) => core.trace(x, { offset: k }), `np.linalg.trace(a, offset=${k})`, a],
      [(x) => core.diag(x, { k }), `np.diag(a, ${k})`, line],
      [(x, y) => core.meshgrid([x, y]), "np.meshgrid(a, b)", line, line.slice("1:")],
      [core.where, "np.where(a, b, c)", r.astype("bool"), a, b],
      [core.nonzero, "np.nonzero(a)", a],
      [(x) => core.clip(x, { min: 1, max: 3 }), "np.clip(a, 1, 3)", r],
      [core.relu, "np.maximum(a, False)", r],
      [(x) => core.sort(x, { axis }), `np.sort(a, ${axis})`, r],
      [(x) => core.argsort(x, { axis }), `np.argsort(a, ${axis}, kind="stable")`, r],
      ...["left", "right"].map((side) => [
        (x, y) => core.searchsorted(core.sort(x), y, { side }),
        `np.searchsorted(np.sort(a), b, "${side}")`,
        line,
        r,
      ]),
      [
        (x) => core.cumulativeSum(x, { axis, includeInitial: true }),
        `np.cumulative_sum(a, axis=${axis}, include_initial=True)`,
        a,
      ],
      [(x) => core.cumulativeProd(x, { axis }), `np.cumulative_prod(a, axis=${axis})`, a],
      [(x) => core.diff(x, { axis, n: 2 }), `np.diff(a, 2, ${axis})`, a],
      [(x, y) => core.isClose(x, y, { atol: 1.25 }), "np.isclose(a, b, atol=1.25)", a, b],
      ...(a.size === 0
        ? []
        : [
            [(x) => core.take(x, [1, -1, 0], { axis }), `np.take(a, [1, -1, 0], ${axis})`, a],
            [
              (x, i) => core.takeAlongAxis(x, i, { axis }),
              `np.take_along_axis(a, b, ${axis})`,
              a,
              picks,
            ],
            [(x) => x.slice("::-1", "...", [0, -1]), "a[::-1, ..., [0, -1]]", a],
          ]),
    ];
  },
  { rounds: 60 },
);

testAgainstNumpy("ranges and histograms", (s) => {
  const [x, y] = [0, 1].map(() => s.tensor("float64", [200]));
  return [
    [() => core.arange(1, -2, -0.3), "np.arange(1, -2, -0.3)"],
    [() => core.arange(2n, 9n, 3n), "np.arange(2, 9, 3)"],
    [() => core.linspace(-1, 2, 7, { endpoint: false }), "np.linspace(-1, 2, 7, endpoint=False)"],
    [() => core.linspace(1, { re: 0, im: 1 }, 4), "np.linspace(1, 1j, 4)"],
    [() => core.eye(3, 5, { k: -1, dtype: "bool" }), "np.eye(3, 5, -1, bool)"],
    [(a) => Object.values(core.histogram(a)), "np.histogram(a)", x],
    [
      (a, b) => Object.values(core.histogram(a, { bins: [-1, 0, 0.5], weights: b })),
      "np.histogram(a, [-1, 0, 0.5], weights=b)",
      x,
      y,
    ],
    [
      (a, b) =>
        Object.values(
          core.histogram2d(a, b, {
            bins: [3, 4],
            range: [
              [-1, 1],
              [0, 2],
            ],
            density: true,
          }),
        ),
      "np.histogram2d(a, b, [3, 4], [[-1, 1], [0, 2]], density=True)",
      x,
      y,
    ],
  ];
});

testAgainstNumpy(
  "products and einsum",
  (s) => {
    const make = (shape) =>
      s.tensor(s.choice(numpyDTypes.filter((dtype) => dtype !== "float16")), shape);
    const [m, n, k] = s.shape(3, 3);
    const sizes = { i: m, j: n, k, l: 2, m: 3 };
    const terms = Array.from({ length: s.choice([1, 2, 2, 3, 4, 10]) }, () =>
      Array.from({ length: s.integer(0, 3) }, () => s.choice(Object.keys(sizes))),
    );
    const output = [...new Set(terms.flat())].filter(() => s.next() > 0).reverse();
    const subscripts =
      terms.map((term) => term.join("")).join() + s.choice([`->${output.join("")}`, ""]);
    const dtype = s.choice(["int32", "int64", "bool", "float64", "complex128"]);
    const operands = terms.map((term) =>
      s.tensor(
        dtype,
        term.map((index) => sizes[index]),
      ),
    );
    const flat = core.concat(operands, { axis: null });
    const cuts = operands.map((_, i) =>
      operands.slice(0, i + 1).reduce((end, { size }) => end + size, 0),
    );
    return [
      named("matmul", make([2, 1, m, k]), make([3, k, n])),
      named("vecdot", make([m, k]), make([k])),
      named("kron", make(s.shape(1)), make(s.shape(1))),
      named("outer", make([m]), make([n, 2])),
      [
        (a, b) =>
          core.tensordot(a, b, {
            axes: [
              [2, 0],
              [0, 1],
            ],
          }),
        "np.tensordot(a, b, ([2, 0], [0, 1]))",
        make([m, n, k]),
        make([k, m, 2]),
      ],
      [core.directSum, "sl.block_diag(a, b)", make([m + 1, n + 1]), make([2, k + 1])],
      [
        (a, b) => core.einsum("i...j, ...jk", a, b),
        'np.einsum("i...j,...jk", a, b)',
        make([m, 2, 1, k]),
        make([3, k, n]),
      ],
      [
        () => core.einsum(subscripts, ...operands),
        `np.einsum("${subscripts}", *[x.reshape(s) for x, s in zip(np.split(a, [${cuts}]), ${JSON.stringify(operands.map(({ shape }) => shape))})])`,
        flat,
      ],
    ];
  },
  { rounds: 100, ulps: 200 },
);

testAgainstNumpy(
  "printing",
  (s) =>
    [[], [4], [40], [2, 3], [2, 2, 3], [50, 40], [0]]
      .flatMap((shape) =>
        ["float64", "int32", "complex128"]
          .filter((dtype) => shape.length > 0 || dtype === "int32")
          .map((dtype) => [
            String,
            "str(a)",
            s.tensor(dtype, shape).mul(s.choice(dtype === "int32" ? [1, 100] : [1, 1e-6, 1e9])),
          ]),
      )
      .concat([
        [String, "str(a)", core.tensor([1.5, Number.NaN, -Infinity])],
        [String, "str(a)", core.tensor([0.1, 2], { dtype: "float32" })],
      ]),
  { rounds: 4 },
);
