import { matmul } from "@unitensor/core-tensor";
import { BlockProgram } from "@unitensor/core-tensor/blocks";
import { describe, expect, test } from "vitest";
import { allDTypes, isComplexDType, isSingle, Matrix } from "#support/matrices.ts";

// Around the edges of a tile, of a slice of depth, of a cache block, and of the thin and vector paths.
const sizes = [
  [1, 1, 1],
  [1, 1, 301],
  [1, 2100, 5],
  [9, 1, 40],
  [3, 5, 1],
  [4, 8, 4],
  [5, 7, 3],
  [5, 3, 131],
  [6, 203, 6],
  [17, 17, 17],
  [31, 33, 65],
  [13, 11, 530],
  [37, 301, 270],
];
const conjugated = (a) => Matrix.of(a.rows, a.columns, (i, j) => [a.at(i, j)[0], -a.at(i, j)[1]]);

describe.each(allDTypes)("%s", (dtype) => {
  const complex = isComplexDType(dtype);
  const boundFor = (k) => (isSingle(dtype) ? 1e-6 : 2e-15) * (k + 1);

  test.each(sizes)("%i by %i by %i in every layout, conjugated and accumulated", (m, n, k) => {
    const [a, b, c] = [
      [m, k],
      [k, n],
      [m, n],
    ].map(([rows, columns], seed) => Matrix.random(rows, columns, complex, seed));
    for (let flags = 0; flags < 4; flags++) {
      const [conjugateLeft, conjugateRight] = [flags & 1, flags & 2].map(Boolean);
      const product = (conjugateLeft ? conjugated(a) : a).times(conjugateRight ? conjugated(b) : b);
      for (let form = 0; form < 8; form++) {
        const [flipLeft, flipRight, accumulate] = [form & 1, form & 2, form & 4].map(Boolean);
        const stored = (matrix, flip) =>
          matrix
            .toTensor(dtype)
            .permute(flip ? [1, 0] : [0, 1])
            .clone();
        const layout = (rows, columns, flip) => ({
          offset: 0,
          rowStride: flip ? 1 : columns,
          columnStride: flip ? rows : 1,
        });
        const products = [
          {
            m,
            n,
            k,
            left: layout(m, k, flipLeft),
            right: layout(k, n, flipRight),
            target: layout(m, n, false),
          },
        ];
        const whole = {
          shape: [m * n],
          sourceOffset: 0,
          sourceStrides: [1],
          targetOffset: 0,
          targetStrides: [1],
        };
        const program = new BlockProgram({
          buffers: [
            ...[m * k, k * n, m * n].map((length) => ({ role: "input", length })),
            { role: "output", length: m * n },
          ],
          steps: [
            { kind: "copy", source: 2, target: 3, blocks: [whole] },
            {
              kind: "gemm",
              left: 0,
              right: 1,
              target: 3,
              products,
              conjugateLeft,
              conjugateRight,
              accumulate,
            },
          ],
        });
        const [result] = program.run([
          stored(a, flipLeft),
          stored(b, flipRight),
          c.toTensor(dtype),
        ]);
        const error = Matrix.from(result, m).distance(accumulate ? product.plus(c) : product);
        expect(error, `flags ${flags}, form ${form}`).toBeLessThan(boundFor(k));
      }
    }
  });

  test.each(sizes)("%i by %i by %i on reversed and strided views", (m, n, k) => {
    const a = Matrix.random(m, k, complex, 1).toTensor(dtype).slice("::-1", "::-1");
    const b = Matrix.random(k, 2 * n, complex, 2)
      .toTensor(dtype)
      .slice("::-1", "::2");
    expect(Matrix.from(matmul(a, b)).distance(Matrix.from(a).times(Matrix.from(b)))).toBeLessThan(
      boundFor(k),
    );
  });

  test("NaN reaches only its own row and column", () => {
    const [a, b] = [1, 2].map((seed) => Matrix.random(37, 37, complex, seed).toTensor(dtype));
    a.set([36, 5], Number.NaN);
    b.set([2, 36], Number.NaN);
    const result = Matrix.from(matmul(a, b));
    expect(result.re.filter(Number.isNaN)).toHaveLength(37 + 36);
  });
});
