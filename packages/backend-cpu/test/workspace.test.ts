import { backendOf, createDevice } from "@unitensor/core-storage/backend";
import { createWorkspace } from "@unitensor/core-storage/internal";
import {
  configureCpu,
  cpu,
  linalg,
  ones,
  profiled,
  random,
  tensor,
  vecdot,
} from "@unitensor/core-tensor";
import { Workspace } from "@unitensor/core-tensor/blocks";
import { afterEach, describe, expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { allDTypes, isComplexDType, isSingle, Matrix, seeded } from "#support/matrices.ts";
import { testDevice } from "#support/test-device.ts";
import { Arena } from "../dist/workspace/arena.js";
import { CpuWorkspace } from "../dist/workspace/workspace.js";

/** The CPU, with an arena of its own. */
function withArena(limits) {
  const arena = new Arena(limits);
  return createDevice({
    ...backendOf(cpu),
    [createWorkspace]: (dtype) => new CpuWorkspace(dtype, arena),
  });
}

const devices = {
  "the CPU": cpu,
  "an arena that must grow": withArena({ least: 1024, most: Infinity }),
  "an arena that must displace buffers": withArena({ least: 1024, most: 2 ** 23 }),
  "a device that runs block steps": testDevice().device,
  "a device with the fewest methods": testDevice({ minimal: true }).device,
};

afterEach(() => configureCpu({ threads: 1 }));

const mapped = (matrix, change) =>
  Matrix.of(matrix.rows, matrix.columns, (i, j) => change(matrix.at(i, j)));

/** A copy of a matrix in the workspace, which lies there in one of four ways. */
function placed(workspace, matrix, way = 0) {
  const upload = (own) =>
    workspace
      .upload(own.toTensor(workspace.dtype).to(workspace.device))
      .view(0, own.rows, own.columns);
  const conjugate = () => mapped(matrix, ([re, im]) => [re, -im]);
  if (way === 0) return upload(matrix);
  if (way === 1) return upload(conjugate().adjoint()).transposed;
  return way === 2 ? upload(matrix.adjoint()).adjoint : upload(conjugate()).adjoint.transposed;
}

async function matrixIn(workspace, view) {
  const copy = workspace.allocate().append(view.rows, view.columns);
  workspace.run((tasks) => {
    tasks.next(copy);
    tasks.add(copy, view);
  });
  return Matrix.from(await workspace.download(copy.buffer).read(), view.rows);
}

const timesNumber = (matrix, { re, im }) =>
  mapped(matrix, ([x, y]) => [re * x - im * y, re * y + im * x]);

async function checkRandomTasks(device, dtype, largest) {
  using workspace = new Workspace({ device, dtype });
  const [next, complex] = [seeded(7), isComplexDType(dtype)];
  const below = (count) => Math.floor(((next() + 1) / 2) * count);
  const size = () => [1, 2, 1 + below(largest), 1 + below(largest)][below(4)];
  const draw = (rows, columns) => Matrix.random(rows, columns, complex, 1 + below(1e6));
  const scale = () =>
    [
      { re: 1, im: 0 },
      { re: next(), im: 0 },
      { re: next(), im: complex ? next() : 0 },
    ][below(3)];
  const cases = [];
  for (let list = 0; list < 8; list++)
    workspace.run((tasks) => {
      for (let task = 0; task < 3; task++) {
        const [m, n, k] = [size(), size(), size()];
        const [old, a, b, c, x, y] = [
          draw(m, n),
          draw(m, k),
          draw(k, n),
          draw(m, n),
          scale(),
          scale(),
        ];
        const [target, clears] = [placed(workspace, old, below(2)), below(2) === 0];
        tasks.next(clears ? target : undefined);
        const temporary = tasks.temporary(below(2), m, n);
        tasks.multiply(
          below(2) ? temporary : target,
          placed(workspace, a, below(4)),
          placed(workspace, b, below(4)),
          x,
        );
        tasks.add(target, placed(workspace, c, below(4)), y);
        tasks.add(target, temporary);
        cases.push([
          target,
          timesNumber(a.times(b), x)
            .plus(timesNumber(c, y))
            .plus(old, clears ? 0 : 1),
        ]);
      }
    });
  for (const [view, expected] of cases)
    expect((await matrixIn(workspace, view)).distance(expected)).toBeLessThan(
      isSingle(dtype) ? 2e-4 : 1e-12,
    );
}

describe.each(Object.entries(devices))("on %s", (_, device) => {
  test.each(allDTypes)("random tasks in %s equal plain loops", (dtype) =>
    checkRandomTasks(device, dtype, 40),
  );

  test.each(allDTypes)("the bases of %s matrices are those of linalg", async (dtype) => {
    using workspace = new Workspace({ device, dtype });
    const shapes = [
      [1, 1],
      [1, 5],
      [7, 1],
      [9, 9],
      [8, 8],
      [36, 12],
      [11, 37],
      [34, 34],
    ];
    const matrices = shapes.map(([m, n]) =>
      Matrix.random(m, n, isComplexDType(dtype), m + n).map((x) => 1e-9 * x),
    );
    const views = matrices.map((matrix, i) => placed(workspace, matrix, i % 2));
    const tolerance = isSingle(dtype) ? 2e-3 : 1e-11;
    for (const kind of ["svd", "qr"]) {
      const buffer = workspace.allocate();
      const targets = shapes.map(([m, n], i) =>
        i === 1 ? undefined : buffer.append(m, Math.ceil(Math.min(m, n) / 2)),
      );
      let seen = [];
      await workspace.orthonormalize(kind, views, (values) => {
        seen = values;
        return targets;
      });
      for (const [i, target] of targets.entries()) {
        const { u, q = u, s } = linalg[kind](matrices[i].toTensor(dtype));
        expect([...seen[i]].map((value) => 1e9 * value)).toEqual(
          (s?.toArray() ?? []).map((value) => expect.closeTo(1e9 * value, -Math.log10(tolerance))),
        );
        if (target)
          expect(
            (await matrixIn(workspace, target)).distance(
              Matrix.from(q.slice(":", `:${target.columns}`)),
            ),
          ).toBeLessThan(tolerance);
      }
    }
  });

  test.each(allDTypes)(
    "eigh finds the leading eigenpairs of a positive %s matrix",
    async (dtype) => {
      using workspace = new Workspace({ device, dtype });
      const digits = isSingle(dtype) ? 3 : 11;
      for (const [way, n] of [1, 9, 60, 61].entries()) {
        const vectors = Matrix.isometry(n, n, isComplexDType(dtype), n);
        const values = Array.from({ length: n }, (_, i) => (i < 5 ? 5 - i : 0));
        const matrix = vectors.times(Matrix.diagonal(values)).times(vectors.adjoint());
        const target = workspace.allocate().append(n, Math.min(n, 3));
        await workspace.orthonormalize("eigh", [placed(workspace, matrix, way % 2)], ([found]) => {
          expect([...found]).toEqual(values.map((value) => expect.closeTo(value, digits)));
          expect(Math.min(...found)).toBeGreaterThanOrEqual(0);
          return [target];
        });
        const u = await matrixIn(workspace, target);
        const scaled = u.times(Matrix.diagonal(values.slice(0, 3)));
        expect(matrix.times(u).distance(scaled)).toBeLessThan(10 ** -digits);
        expect(u.adjoint().times(u).distance(Matrix.identity(target.columns))).toBeLessThan(
          10 ** -digits,
        );
      }
    },
  );
});

test.each(["float64", "complex64"])(
  "threads share the basis of one %s matrix, to the same bits",
  async (dtype) => {
    const a = random.normal([257, 257], { dtype, seed: 1 });
    const results = [];
    for (const threads of [1, 2, 2, 2, 5]) {
      configureCpu({ threads });
      using workspace = new Workspace({ device: cpu, dtype });
      const square = workspace.upload(a).view(0, 257, 257);
      const [gram, bases] = [workspace.allocate().append(257, 257), workspace.allocate()];
      workspace.run((tasks) => {
        tasks.clear(gram);
        tasks.multiply(gram, square, square.adjoint);
      });
      const targets = Array.from({ length: 5 }, () => bases.append(257, 70));
      const tall = square.block(0, 257, 0, 80);
      for (const [kind, matrix] of [
        ["svd", square],
        ["svd", square.transposed],
        ["svd", tall],
        ["eigh", gram],
        ["qr", square],
      ])
        await workspace.orthonormalize(kind, [matrix], () => [targets.shift()]);
      results.push(Buffer.from(workspace.download(bases).toBytes()));
    }
    expect(results.map((bytes) => bytes.equals(results[0]))).toEqual(results.map(() => true));
  },
);

test.each(allDTypes)(
  "%s tasks displace buffers, or run in panels if no arena holds them",
  async (dtype) => {
    for (const most of [2 ** 18, 2048])
      await checkRandomTasks(withArena({ least: 1024, most }), dtype, 40);
  },
);

test("matrices that do not fit in the arena together are factorised one by one", async () => {
  using workspace = new Workspace({
    device: withArena({ least: 1024, most: 2 ** 23 }),
    dtype: "float64",
  });
  const matrices = Array.from({ length: 12 }, (_, i) => Matrix.random(60, 50, false, i + 1));
  const buffer = workspace.allocate();
  const targets = matrices.map(() => buffer.append(60, 3));
  await workspace.orthonormalize(
    "svd",
    matrices.map((matrix) => placed(workspace, matrix)),
    () => targets,
  );
  for (const [i, target] of targets.entries()) {
    const { u } = linalg.svd(matrices[i].toTensor("float64"));
    expect(
      (await matrixIn(workspace, target)).distance(Matrix.from(u.slice(":", ":3"))),
    ).toBeLessThan(1e-11);
  }
});

test.each(["float64", "complex64"])(
  "threads take whole tasks in %s, each with its own temporaries",
  async (dtype) => {
    const a = random.normal([8, 70, 70], { dtype, seed: 1 });
    const cubes = [];
    for (const threads of [1, 2, 5]) {
      configureCpu({ threads });
      using workspace = new Workspace({ device: cpu, dtype });
      const [x, y] = [workspace.upload(a), workspace.allocate(a.size)];
      using list = workspace.record([x, y], (tasks) => {
        for (let offset = 0; offset < a.size; offset += 4900) {
          const [source, target] = [x, y].map((buffer) => buffer.view(offset, 70, 70));
          tasks.next(target);
          const square = tasks.temporary(0, 70, 70);
          tasks.multiply(square, source, source);
          tasks.multiply(target, square, source);
        }
      });
      const result = workspace.allocate(a.size);
      // The workers take a while to start.
      for (let i = 0; i < 60; i++) list.run(x, result);
      cubes.push(workspace.download(result).reshape(a.shape));
    }
    const expected = linalg.matrixPower(a, 3);
    expect(linalg.norm(cubes[0].sub(expected).reshape([-1])).item() / 1e4).toBeLessThan(
      isSingle(dtype) ? 1e-4 : 1e-13,
    );
    for (const cube of cubes)
      expect(Buffer.from(cube.toBytes()).equals(cubes[0].toBytes())).toBe(true);
  },
);

test.each([
  ["the CPU", cpu],
  ["a small arena", withArena({ least: 1024, most: 2 ** 21 })],
])(
  "on %s, each list sees the results of those before it, while threads run behind",
  async (_, device) => {
    const n = 96;
    const rotation = Matrix.isometry(n, n, false, 1).toTensor("float64");
    const expected = linalg.matrixPower(rotation, 301);
    for (const threads of [2, 4, 1]) {
      configureCpu({ threads });
      using workspace = new Workspace({ device, dtype: "float64" });
      const factor = workspace.upload(rotation.to(device)).view(0, n, n);
      let power = workspace.upload(rotation.to(device));
      for (let step = 0; step < 300; step++) {
        // Each task reads all that the last list wrote, into memory that an earlier list had.
        using old = power;
        using next = workspace.allocate(n * n);
        workspace.run((tasks) => {
          for (let row = 0; row < n; row += 12) {
            const target = next.view(row * n, 12, n);
            tasks.next(target);
            tasks.multiply(target, factor.block(row, 12), old.view(0, n, n), 2);
          }
        });
        power = workspace.combine([[next, 0.5]]);
        workspace.record([], () => {}).run();
        if (step === 150) configureCpu({ threads: 3 });
      }
      const found = await matrixIn(workspace, power.view(0, n, n));
      expect(found.distance(Matrix.from(expected))).toBeLessThan(1e-11);
    }
  },
);

test.each(["float64", "complex128"])(
  "one side of a large %s SVD is orthonormal, and spans the right states",
  async (dtype) => {
    using workspace = new Workspace({ device: cpu, dtype });
    const complex = isComplexDType(dtype);
    const spectra = [(i) => 1 + i / 9, (i) => 10 ** (-i / 4), (i) => (i < 20 ? 1 + (i % 2) : 0)];
    for (const [m, n] of [
      [61, 61],
      [110, 70],
      [70, 110],
      [190, 52],
    ])
      for (const [way, valueAt] of spectra.entries()) {
        const rank = Math.min(m, n);
        const exact = Array.from({ length: rank }, (_, i) => valueAt(i)).sort((a, b) => b - a);
        const [u, v] = [m, n].map((rows, seed) => Matrix.isometry(rows, rank, complex, seed + 1));
        const matrix = u.times(Matrix.diagonal(exact)).times(v.adjoint());
        const target = workspace.allocate().append(m, rank);
        await workspace.orthonormalize("svd", [placed(workspace, matrix, way % 2)], ([values]) => {
          expect([...values]).toEqual(exact.map((value) => expect.closeTo(value, 12)));
          return [target];
        });
        const found = await matrixIn(workspace, target);
        const rest = found.adjoint().times(matrix);
        expect(found.adjoint().times(found).distance(Matrix.identity(rank))).toBeLessThan(1e-13);
        const squares = Matrix.diagonal(exact.map((value) => value ** 2));
        expect(rest.times(rest.adjoint()).distance(squares)).toBeLessThan(
          1e-13 * 10 * exact[0] ** 2,
        );
      }
  },
);

test("a bound list copies nothing, and its products are counted", async () => {
  using workspace = new Workspace({ device: cpu, dtype: "float64" });
  const [x, y] = [workspace.upload(ones([100])), workspace.allocate(100)];
  using list = workspace.record([x, y], (tasks) => {
    tasks.next(y.view(0, 10, 10));
    tasks.multiply(y.view(0, 10, 10), x.view(0, 10, 10), x.view(0, 10, 10));
  });
  const { profile } = await profiled(() => [list.run(x, y), list.run(y, x)]);
  expect(profile.work.map(({ kind, flops }) => [kind, flops])).toEqual([["gemm", 4000]]);
  expect([...(await workspace.read(x))]).toEqual(Array(100).fill(1000));
});

test("a workspace leaves nothing on its device", async () => {
  const { device, live, prepared } = testDevice();
  const workspace = new Workspace({ device, dtype: "float64" });
  using source = ones([6], { device });
  const [x, y] = [workspace.upload(source), workspace.allocate(6)];
  workspace.record([], (tasks) => tasks.clear(y.view(0, 2, 3))).run();
  expect(
    await workspace.inner(
      x,
      workspace.combine([
        [x, 2],
        [y, 1],
      ]),
    ),
  ).toEqual({ re: 12, im: 0 });
  workspace.dispose();
  expect([live.size, prepared.size]).toEqual([1, 0]);
});

test("mistakes are refused before a kernel sees them", async () => {
  using workspace = new Workspace({ device: cpu, dtype: "float64" });
  using other = new Workspace({ device: cpu, dtype: "float64" });
  const [x, y, gone] = [6, 6, 6].map((length) => workspace.upload(ones([length])));
  const [a, b] = [x.view(0, 2, 3), y.view(0, 2, 3)];
  gone.dispose();
  const list = workspace.record([x, y], (tasks) => tasks.add(b, a));
  const running = (write) => () => workspace.run(write);
  const mistakes = [
    ["INDEX_OUT_OF_RANGE", () => x.view(1, 2, 3)],
    ["INDEX_OUT_OF_RANGE", () => x.view(5, 2, 1, -1)],
    ["INDEX_OUT_OF_RANGE", () => a.block(1, 2)],
    ["INDEX_OUT_OF_RANGE", running((tasks) => tasks.temporary(0, -1, 2))],
    ["INVALID_ARGUMENT", () => x.append(1, 1)],
    ["SHAPE_MISMATCH", running((tasks) => tasks.add(a, b.transposed))],
    ["SHAPE_MISMATCH", running((tasks) => tasks.multiply(a, b, b))],
    [
      "SHAPE_MISMATCH",
      () =>
        workspace.combine([
          [x, 1],
          [workspace.allocate(5), 1],
        ]),
    ],
    ["INVALID_ARGUMENT", running((tasks) => tasks.add(a, a))],
    ["INVALID_ARGUMENT", running((tasks) => tasks.add(a.adjoint, b.transposed))],
    ["INVALID_ARGUMENT", running((tasks) => tasks.add(x.view(0, 2, 3, 1), b))],
    ["DTYPE_MISMATCH", running((tasks) => tasks.add(a, b, { re: 0, im: 1 }))],
    ["LOSSY_CAST", () => workspace.upload(tensor([{ re: 0, im: 1 }]))],
    ["DISPOSED", running((tasks) => tasks.add(a, gone.view(0, 2, 3)))],
    ["INVALID_ARGUMENT", () => other.download(x)],
    ["INVALID_ARGUMENT", () => list.run(x, x)],
    ["INVALID_ARGUMENT", () => list.run(x, workspace.allocate(7))],
    ["DEVICE_MISMATCH", () => workspace.upload(ones([2], { device: testDevice().device }))],
    ["INVALID_ARGUMENT", () => new Workspace({ device: cpu, dtype: "int32" })],
  ];
  expect(mistakes.map(([, call]) => codeOf(call))).toEqual(mistakes.map(([code]) => code));
  expect(await rejectionOf(workspace.orthonormalize("svd", [a], () => [b]))).toBe(
    "INVALID_ARGUMENT",
  );
  const broken = workspace.upload(tensor([1, Number.NaN])).view(0, 1, 2);
  expect(await rejectionOf(workspace.orthonormalize("svd", [broken], () => [undefined]))).toBe(
    "NOT_FINITE",
  );
});

test.each(allDTypes)(
  "copies in %s that follow each other into one target equal plain loops",
  async (dtype) => {
    using workspace = new Workspace({ device: cpu, dtype });
    const complex = isComplexDType(dtype);
    for (const columns of [1, 2, 3, 5, 8, 9, 23])
      for (const count of [2, 3, 4])
        for (const clears of [true, false]) {
          // Blocks of wider matrices, whose other entries must stay.
          const [whole, ...sources] = Array.from({ length: count + 1 }, (_, k) =>
            Matrix.random(3, columns + 2 + k, complex, k + 1),
          );
          const scales = sources.map((_, k) => ({ re: 1.5 - k, im: complex ? k / 2 : 0 }));
          const all = placed(workspace, whole);
          const target = all.block(0, 3, 1, columns);
          const views = sources.map((source) => placed(workspace, source).block(0, 3, 2, columns));
          workspace.run((tasks) => {
            tasks.next(clears ? target : undefined);
            for (const [k, view] of views.entries()) tasks.add(target, view, scales[k]);
          });
          const summands = sources.map((source, k) => timesNumber(source, scales[k]));
          const expected = Matrix.of(3, whole.columns, (i, j) =>
            j < 1 || j > columns
              ? whole.at(i, j)
              : summands.reduce(
                  (sum, summand) => sum.map((part, k) => part + summand.at(i, j + 1)[k]),
                  clears ? [0, 0] : whole.at(i, j),
                ),
          );
          expect((await matrixIn(workspace, all)).distance(expected)).toBeLessThan(
            isSingle(dtype) ? 1e-5 : 1e-14,
          );
        }
  },
);

test.each(allDTypes)(
  "sums and inner products of long %s vectors are right, with the same bits on two threads",
  async (dtype) => {
    const vectors = [1, 2, 3].map((seed) => random.normal([300_001], { dtype, seed }));
    const weights = [0.5, isComplexDType(dtype) ? { re: -1, im: 2 } : -1, 3];
    const results = [];
    for (const threads of [1, 2]) {
      configureCpu({ threads });
      using workspace = new Workspace({ device: cpu, dtype });
      const buffers = vectors.map((vector) => workspace.upload(vector));
      const sum = workspace.combine(buffers.map((buffer, k) => [buffer, weights[k]]));
      results.push({ sum: workspace.download(sum), inner: await workspace.inner(buffers[1], sum) });
    }
    const [{ sum, inner }, other] = results;
    const expected = vectors.map((vector, k) => vector.mul(weights[k])).reduce((a, b) => a.add(b));
    const exact = vecdot(vectors[1].astype("complex128"), expected).complexItem();
    const error = isSingle(dtype) ? 1e-5 : 1e-13;
    expect(linalg.norm(sum.sub(expected)).item()).toBeLessThan(
      error * linalg.norm(expected).item(),
    );
    expect(Math.hypot(inner.re - exact.re, inner.im - exact.im)).toBeLessThan(error * sum.size);
    expect([Buffer.compare(other.sum.toBytes(), sum.toBytes()), other.inner]).toEqual([0, inner]);
  },
);
