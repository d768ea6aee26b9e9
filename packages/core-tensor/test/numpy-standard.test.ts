// The parts of the array API standard, and of NumPy, that are made of other ops.
import * as core from "@unitensor/core-tensor";
import { fft, linalg, tensor } from "@unitensor/core-tensor";
import { numpyDTypes, testAgainstNumpy } from "#support/numpy.ts";

const py = (value) =>
  value === undefined
    ? "None"
    : JSON.stringify(value).replace(
        /\b(true|false)\b/g,
        (word) => word[0].toUpperCase() + word.slice(1),
      );
const realDTypes = numpyDTypes.filter((dtype) => !dtype.startsWith("complex"));
const wideFloats = ["float32", "float64", "complex64", "complex128"];
const sizes = (s, rank, most) => Array.from({ length: rank }, () => s.integer(1, most));

testAgainstNumpy(
  "transforms along one axis",
  (s) =>
    ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"].map((name) => {
      const x = s.tensor(s.choice([...wideFloats, "int32", "bool"]), sizes(s, s.integer(1, 3), 9));
      const options = {
        n: s.choice([undefined, s.integer(1, 12)]),
        axis: s.integer(-x.ndim, x.ndim - 1),
        norm: s.choice(["backward", "ortho", "forward"]),
      };
      return [
        (a) => fft[name](a, options),
        `np.fft.${name}(a, ${Object.values(options).map(py)})`,
        x,
      ];
    }),
  { rounds: 80 },
);

testAgainstNumpy("transforms of every kind of length", (s) =>
  [
    ...Array.from({ length: 70 }, (_, k) => k + 1),
    243,
    1000,
    1024,
    2 * 3 * 5 * 7 * 11,
    37 * 37,
    4099,
    65_537,
  ].map((n) => [fft.fft, "np.fft.fft(a)", s.tensor("complex128", [n])]),
);

testAgainstNumpy(
  "transforms along several axes",
  (s) =>
    ["fftn", "ifftn", "rfftn", "irfftn"].map((name) => {
      const x = s.tensor(
        s.choice(name === "rfftn" ? ["float32", "float64"] : wideFloats),
        sizes(s, 3, 6),
      );
      const axes = s.choice([undefined, [2, 0], [-2], [0, 1, 2]]);
      const options = {
        s: axes && s.choice([undefined, sizes(s, axes.length, 7)]),
        axes,
        norm: s.choice(["backward", "ortho", "forward"]),
      };
      return [
        (a) => fft[name](a, options),
        `np.fft.${name}(a, ${Object.values(options).map(py)})`,
        x,
      ];
    }),
  { rounds: 40 },
);

testAgainstNumpy(
  "frequencies",
  (s) => {
    const [n, x, axes] = [
      s.integer(1, 9),
      s.tensor("int8", s.shape(2)),
      s.choice([undefined, 0, [-1, 0]]),
    ];
    return [
      ...["fftfreq", "rfftfreq"].map((name) => [
        () => fft[name](n, { d: 0.3 }),
        `np.fft.${name}(${n}, 0.3)`,
      ]),
      ...["fftshift", "ifftshift"].map((name) => [
        (a) => fft[name](a, { axes }),
        `np.fft.${name}(a, ${py(axes)})`,
        x,
      ]),
    ];
  },
  { rounds: 12 },
);

/** Indices as we write them, and as NumPy does. They may use the operands `b` and `c`. */
function indexCases(s, shape) {
  const mask = (from, to) => s.tensor("bool", shape.slice(from, to));
  const positions = (axis, own) =>
    core.random.integers(own, { low: -shape[axis], high: shape[axis], seed: s.integer(0, 999) });
  const flags = mask(1, 2).toArray();
  return [
    [() => [null, "::-1", null, "...", null], "None, ::-1, None, ..., None"],
    [() => [1n, "1:"], "1, 1:"],
    [() => [[1, 0, 1], ":"], "[1, 0, 1], :"],
    [() => [":", flags], `:, ${py(flags)}`],
    [(b) => [b], "b", mask(0, 3)],
    [(b) => [b], "b", mask(0, 0)],
    [(b) => [b, "::2"], "b, ::2", mask(0, 2)],
    [(b) => [null, "...", b], "None, ..., b", mask(1, 3)],
    [(b) => [b], "b", mask(1, 3)],
    [(b) => ["::-1", b], "::-1, b", positions(1, [2, 2])],
    [(b) => [b], "b", positions(0, [])],
    [(b, c) => [b, c], "b, c", positions(0, [3, 1]), positions(1, [2])],
    [(b, c) => [b, 1, c], "b, 1, c", positions(0, [2]), positions(2, [2])],
    [(b, c) => ["...", b, c], "..., b, c", positions(1, [2]), positions(2, [])],
    [() => [[shape[0]]], `[${shape[0]}]`],
  ];
}

testAgainstNumpy(
  "reads through masks, tensors of indices and new axes",
  (s) => {
    const x = s.tensor(
      s.choice(numpyDTypes),
      sizes(s, 3, 4).map((n) => n + 1),
    );
    return indexCases(s, x.shape).map(([indices, text, ...more]) => [
      (a, ...rest) => a.slice(...indices(...rest)),
      `a[${text}]`,
      x,
      ...more,
    ]);
  },
  { rounds: 25 },
);

testAgainstNumpy(
  "writes through them",
  (s) => {
    // Few elements of a long tensor are written one by one.
    const [dtype, shape] = [
      s.choice(numpyDTypes),
      [s.choice([3, 900]), ...sizes(s, 2, 3).map((n) => n + 1)],
    ];
    return indexCases(s, shape).map(([indices, text, b = 0, c = 0]) => {
      const x = s.tensor(dtype, shape);
      let chosen = [];
      try {
        chosen = x.slice(...indices(b, c)).shape;
      } catch {}
      const put = (a, ...[first, second, values]) => {
        a.put(indices(first, second), values);
        return a;
      };
      return [
        put,
        `(lambda x, b, c, d: (x.__setitem__(np.s_[${text}], d), x)[1])(a.copy(), b, c, d)`,
        x,
        b,
        c,
        s.tensor(dtype, chosen.slice(s.integer(0, chosen.length))),
      ];
    });
  },
  { rounds: 14 },
);

testAgainstNumpy(
  "distinct values",
  (s) => {
    const coarse = (x) => (/float|complex/.test(x.dtype) ? core.round(x) : x);
    const [x, y] = [0, 1].map(() => coarse(s.tensor(s.choice(numpyDTypes))));
    const sorted = "np.unique(a, True, True, True, equal_nan=False)";
    return [
      [(a) => Object.values(core.uniqueAll(a)), sorted, x],
      [
        (a) => Object.values(core.uniqueAll(a)),
        sorted,
        tensor([Number.NaN, 1, -0, Number.NaN, 0, Infinity, 1]),
      ],
      [(a) => Object.values(core.uniqueCounts(a)), "np.unique(a, return_counts=True)", x],
      [(a) => Object.values(core.uniqueInverse(a)), "np.unique(a, return_inverse=True)", x],
      [core.uniqueValues, "np.unique(a)", x],
      [core.isin, "np.isin(a, b)", x, y],
      [(a) => core.isin(a, 1, { invert: true }), "np.isin(a, 1, invert=True)", x],
      [(a) => core.isin(2, a), "np.isin(2, a)", x],
    ];
  },
  { rounds: 40 },
);

testAgainstNumpy(
  "quantiles, covariances and sums of exponentials",
  (s) => {
    const x = s.tensor(s.choice(["float32", "float64", "int32"]), sizes(s, 3, 5));
    const [axis, keepDims, q] = [
      s.choice([undefined, 1, -1, [0, 2]]),
      s.choice([true, false]),
      s.choice([0, 0.3, 1, [0.25, 0.9]]),
    ];
    const how = `axis=${Array.isArray(axis) ? "(0, 2)" : py(axis)}, keepdims=${py(keepDims)}`;
    const extreme = tensor([
      [-1000, 0, 1000],
      [-Infinity, -Infinity, -Infinity],
      [Infinity, 1, 2],
      [Number.NaN, 3, 1],
    ]);
    return [
      [(a) => core.median(a, { axis, keepDims }), `np.median(a, ${how})`, x],
      [(a) => core.median(a, { axis: 1 }), "np.median(a, 1)", extreme],
      [
        (a) => core.quantile(a, q, { axis, keepDims }),
        `np.quantile(a, ${py(q)}, ${how}).astype(np.median(a).dtype)`,
        x,
      ],
      [
        core.cov,
        "np.cov(a)",
        s.tensor(s.choice(["float64", "complex128", "int8"]), s.choice([[5], [3, 6]])),
      ],
      [
        (a) => core.cov(a, { axis: 0, correction: 0 }),
        "np.cov(a, rowvar=False, ddof=0)",
        s.tensor("complex128", [6, 2]),
      ],
      [(a) => core.logsumexp(a, { axis, keepDims }), `sp.logsumexp(a, ${how})`, x],
      [(a) => core.logsumexp(a, { axis: 1 }), "sp.logsumexp(a, 1)", extreme],
      [core.softmax, "sp.softmax(a, -1)", x],
      [core.softmax, "sp.softmax(a)", extreme.slice(0)],
      [core.sigmoid, "sp.expit(a)", s.choice([x, extreme])],
    ];
  },
  { rounds: 25 },
);

testAgainstNumpy(
  "padding",
  (s) =>
    ["constant", "edge", "wrap", "reflect", "symmetric"].map((mode) => {
      const x = s.tensor(s.choice(numpyDTypes), sizes(s, 2, 3));
      const widths = s.choice([
        2,
        [0, 7],
        [
          [1, 0],
          [4, 2],
        ],
      ]);
      const value = mode === "constant" ? s.choice([undefined, true]) : undefined;
      return [
        (a) => core.pad(a, widths, { mode, value }),
        `np.pad(a, ${py(widths)}, "${mode}"${value ? ", constant_values=1" : ""})`,
        x,
      ];
    }),
  { rounds: 15 },
);

testAgainstNumpy(
  "values alone, full factors and cross products",
  (s) => {
    const [dtype, [m, n]] = [s.choice(wideFloats), sizes(s, 2, 5)];
    const [x, square] = [s.tensor(dtype, [2, m, n]), s.tensor(dtype, [m, m])];
    const adjoint = (a) => core.conj(core.matrixTranspose(a));
    const gram = (a) => core.matmul(adjoint(a), a);
    const ones = (size) => `np.broadcast_to(np.eye(${size}, dtype=a.dtype), (2, ${size}, ${size}))`;
    const fullSvd = (a) => {
      const { u, s: values, vh } = linalg.svd(a, { fullMatrices: true });
      const rank = `:${Math.min(m, n)}`;
      return [
        gram(u),
        gram(vh),
        core.matmul(u.slice("...", rank).mul(values.slice(":", null)), vh.slice(":", rank)),
      ];
    };
    const fullQr = (a) => {
      const { q, r } = linalg.qr(a, { mode: "complete" });
      return [gram(q), core.matmul(q, core.triu(r))];
    };
    const other = s.choice(realDTypes.slice(1));
    return [
      [linalg.svdvals, "np.linalg.svdvals(a)", x],
      [linalg.eigvalsh, "np.linalg.eigvalsh(a)", square.add(adjoint(square))],
      [(a) => core.sort(core.abs(linalg.eigvals(a))), "np.sort(abs(np.linalg.eigvals(a)))", square],
      [fullSvd, `(${ones(m)}, ${ones(n)}, a)`, x],
      [fullQr, `(${ones(m)}, a)`, x],
      [linalg.cross, "np.linalg.cross(a, b)", s.tensor(dtype, [m, 1, 3]), s.tensor(other, [n, 3])],
      [
        (a, b) => linalg.cross(a, b, { axis: -2 }),
        "np.linalg.cross(a, b, axis=-2)",
        s.tensor(other, [3, n]),
        s.tensor(other, [2, s.choice([3, 3, 2]), 1]),
      ],
      [
        (a) => linalg.trace(a, { dtype: "complex128" }),
        'np.linalg.trace(a, dtype="complex128")',
        x,
      ],
    ];
  },
  { rounds: 20, ulps: 64 },
);

testAgainstNumpy(
  "what is known of dtypes",
  () => {
    const text = (value) =>
      String(value).replace(/^[tf]/, (letter) =>
        typeof value === "boolean" ? letter.toUpperCase() : letter,
      );
    const kinds = [
      "bool",
      "signed integer",
      "unsigned integer",
      "integral",
      "real floating",
      "complex floating",
      "numeric",
    ];
    return numpyDTypes.flatMap((a) => [
      ...numpyDTypes.flatMap((b) => [
        [
          () => core.resultType(a, core.zeros([], { dtype: b })),
          `np.result_type("${a}", "${b}").name`,
        ],
        [() => text(core.canCast(a, b)), `str(np.can_cast("${a}", "${b}"))`],
      ]),
      ...[
        [1n, "1"],
        [0.5, "0.5"],
        [true, "True"],
        [{ re: 0, im: 1 }, "1j"],
      ].map(([ours, theirs]) => [
        () => core.resultType(ours, a),
        `np.result_type(${theirs}, "${a}").name`,
      ]),
      ...kinds.map((kind) => [
        () => text(core.isdtype(a, kind)),
        `str(np.isdtype(np.dtype("${a}"), "${kind}"))`,
      ]),
      [
        () => ["bits", "min", "max"].map((key) => String(core.iinfo(a)[key])),
        `[str(getattr(np.iinfo("${a}"), key)) for key in ("bits", "min", "max")]`,
      ],
      ...["bits", "eps", "max", "min", "smallestNormal"].map((key) => [
        () => core.log2(core.abs(tensor(core.finfo(a)[key]))),
        `np.log2(abs(float(np.finfo("${a}").${key.replace("N", "_n")})))`,
      ]),
    ]);
  },
  { ulps: 2 },
);

testAgainstNumpy("complex functions at infinity and NaN", () => {
  const parts = [0, -0, 0.5, -0.5, 2, -4, Infinity, -Infinity, Number.NaN];
  const special = parts.flatMap((re) =>
    parts.flatMap((im) => (Number.isFinite(re + im) ? [] : tensor({ re, im }))),
  );
  // The standard leaves some signs of these open. NumPy's acosh(0 + NaN i) is not the standard's.
  const open = "sqrt exp sinh sin cosh cos asinh asin acos".split(" ");
  return "sqrt exp log log2 log10 sinh cosh tanh sin cos tan asin acos atan asinh acosh atanh"
    .split(" ")
    .flatMap((name) =>
      special
        .filter((z) => name !== "acosh" || z.complexItem().re !== 0)
        .map((z) => {
          const { re, im } = z.complexItem();
          const isOpen =
            open.includes(name) &&
            (Number.isNaN(re + im) ||
              (!/^a|sqrt/.test(name) && Math.abs(/^(sin|cos)$/.test(name) ? re : im) === Infinity));
          const split = (w) =>
            [core.real(w), core.imag(w)].map((part) => (isOpen ? core.abs(part) : part));
          return [
            (a) => split(core[name](a)),
            `[${isOpen ? "abs" : ""}(part(np.${name}(a))) for part in (np.real, np.imag)] # ${re}, ${im}`,
            z,
          ];
        }),
    );
});

testAgainstNumpy("the sign of a NaN", () => {
  const nans = core.fromBytes(new BigUint64Array([0x7ff8n << 48n, 0xfff8n << 48n]), {
    dtype: "float64",
  });
  return [nans, nans.astype("float32")].flatMap((x) => [
    [core.signbit, "np.signbit(a)", x],
    [(a) => core.copysign(2, a), "np.copysign(2, a)", x],
    [(a) => core.signbit(core.copysign(a, core.flip(a))), "np.signbit(np.copysign(a, a[::-1]))", x],
  ]);
});
