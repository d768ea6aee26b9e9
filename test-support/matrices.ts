// Complex matrices in plain loops and float64: the reference against which kernels are judged.
import { tensor } from "@unitensor/core-tensor";

export const allDTypes = ["float32", "float64", "complex64", "complex128"];
export const isComplexDType = (dtype) => dtype.startsWith("complex");
export const isSingle = (dtype) => dtype === "float32" || dtype === "complex64";

/** Numbers in [-1, 1), from a generator that shares nothing with the library's. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let x = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) / 2 ** 31;
  };
}

export class Matrix {
  constructor(rows, columns) {
    this.rows = rows;
    this.columns = columns;
    this.re = new Float64Array(rows * columns);
    this.im = new Float64Array(rows * columns);
  }

  /** `entry(i, j)` gives a number or `[re, im]`. */
  static of(rows, columns, entry) {
    const result = new Matrix(rows, columns);
    for (let i = 0; i < rows * columns; i++) {
      const value = entry(Math.floor(i / columns), i % columns);
      result.re[i] = typeof value === "number" ? value : value[0];
      result.im[i] = typeof value === "number" ? 0 : value[1];
    }
    return result;
  }

  static random(rows, columns, complex, seed) {
    const next = seeded(seed);
    return Matrix.of(rows, columns, () => [next(), complex ? next() : 0]);
  }

  static diagonal(values) {
    return Matrix.of(values.length, values.length, (i, j) => (i === j ? values[i] : 0));
  }

  static identity(size) {
    return Matrix.diagonal(Array(size).fill(1));
  }

  /** Orthonormal columns, by Gram-Schmidt done twice. */
  static isometry(rows, columns, complex, seed) {
    const { re, im } = Matrix.random(columns, rows, complex, seed);
    for (let j = 0; j < columns * rows; j += rows) {
      for (let pass = 0; pass < 2; pass++) {
        for (let k = 0; k < j; k += rows) {
          let x = 0;
          let y = 0;
          for (let i = 0; i < rows; i++) {
            x += re[k + i] * re[j + i] + im[k + i] * im[j + i];
            y += re[k + i] * im[j + i] - im[k + i] * re[j + i];
          }
          for (let i = 0; i < rows; i++) {
            re[j + i] -= x * re[k + i] - y * im[k + i];
            im[j + i] -= x * im[k + i] + y * re[k + i];
          }
        }
      }
      const norm = Math.hypot(...re.subarray(j, j + rows), ...im.subarray(j, j + rows));
      for (let i = j; i < j + rows; i++) [re[i], im[i]] = [re[i] / norm, im[i] / norm];
    }
    return Matrix.of(rows, columns, (i, j) => [re[j * rows + i], im[j * rows + i]]);
  }

  /** The elements of a tensor in row-major order, as a matrix with `rows` rows. */
  static from(source, rows = source.shape[0] ?? 1) {
    const data = source.toTypedArray();
    const columns = rows === 0 ? source.shape[1] : source.size / rows;
    const complex = isComplexDType(source.dtype);
    return Matrix.of(rows, columns, (i, j) => {
      const at = i * columns + j;
      return complex ? [data[2 * at], data[2 * at + 1]] : data[at];
    });
  }

  toTensor(dtype) {
    const parts = isComplexDType(dtype) ? 2 : 1;
    const data = new Float64Array(parts * this.re.length);
    for (let i = 0; i < this.re.length; i++) {
      data[parts * i] = this.re[i];
      if (parts === 2) data[2 * i + 1] = this.im[i];
    }
    return tensor(data, { shape: [this.rows, this.columns], dtype });
  }

  at(i, j) {
    return [this.re[i * this.columns + j], this.im[i * this.columns + j]];
  }

  /** Applies `change(value, i, j)` to the real and to the imaginary parts. */
  map(change) {
    const result = new Matrix(this.rows, this.columns);
    const changeAt = (x, at) => change(x, Math.floor(at / this.columns), at % this.columns);
    [result.re, result.im] = [this.re.map(changeAt), this.im.map(changeAt)];
    return result;
  }

  adjoint() {
    return Matrix.of(this.columns, this.rows, (i, j) => [this.at(j, i)[0], -this.at(j, i)[1]]);
  }

  plus(other, factor = 1) {
    if (this.rows !== other.rows || this.columns !== other.columns)
      throw new Error("shapes differ");
    const result = new Matrix(this.rows, this.columns);
    result.re = this.re.map((x, i) => x + factor * other.re[i]);
    result.im = this.im.map((x, i) => x + factor * other.im[i]);
    return result;
  }

  times(other) {
    if (this.columns !== other.rows) throw new Error("shapes differ");
    const n = other.columns;
    const result = new Matrix(this.rows, n);
    const addTo = (target, left, right, sign) => {
      if (!left.some((x) => x !== 0) || !right.some((x) => x !== 0)) return;
      for (let i = 0, depth = this.columns; i < this.rows; i++) {
        for (let k = 0; k < depth; k++) {
          const x = sign * left[i * depth + k];
          for (let j = 0, to = i * n, from = k * n; j < n; j++)
            target[to + j] += x * right[from + j];
        }
      }
    };
    addTo(result.re, this.re, other.re, 1);
    addTo(result.re, this.im, other.im, -1);
    addTo(result.im, this.re, other.im, 1);
    addTo(result.im, this.im, other.re, 1);
    return result;
  }

  largest() {
    return this.re.reduce((most, x, i) => Math.max(most, Math.hypot(x, this.im[i])), 0);
  }

  norm() {
    return Math.sqrt(this.re.reduce((sum, x, i) => sum + x * x + this.im[i] ** 2, 0));
  }

  distance(other) {
    return this.plus(other, -1).largest();
  }
}
