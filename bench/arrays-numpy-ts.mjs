// The side of numpy-ts in arrays.mjs. Its `eig` is left out, as it gives no complex eigenvalues.
import * as np from "numpy-ts";

/** An array, a number, or a list or a record of arrays. */
export function release(result) {
  if (result.dispose) result.dispose();
  else for (const part of Object.values(result)) part.dispose?.();
}

export function operationsOf({ side, order, batch, image, samples, width }) {
  const generator = np.random.default_rng(1);
  const normal = (...lengths) => generator.standard_normal(lengths);
  const shape = [side, side];
  const [a, b, row, flat, otherFlat] = [shape, shape, [side], [side ** 2], [side ** 2]].map(
    (lengths) => normal(...lengths),
  );
  const [a32, b32, images] = [a, b, normal(...image)].map((x) => x.astype("float32"));
  const positive = np.add(np.abs(a), 0.1);
  const [mask, flatMask] = [a, flat].map((x) => np.greater(x, 0));
  const [whole, bytes] = ["int32", "uint8"].map((dtype) =>
    generator.integers(0, 256, shape).astype(dtype),
  );
  const indices = Array.from(generator.integers(0, side ** 2, [side ** 2]).data, Number);
  const [matrix, vector, stack] = [normal(order, order), normal(order), normal(batch, 4, 4)];
  const symmetric = np.add(np.matmul(matrix, np.transpose(matrix)), np.eye(order));
  const [inputs, wanted] = [normal(samples, width), normal(samples, 1)];
  const weights = [normal(width, width), normal(width, 1)].map((x) => np.divide(x, width));
  return {
    add: () => np.add(a, b),
    "add, float32": () => np.add(a32, b32),
    "add, int32": () => np.add(whole, whole),
    "add, broadcast": () => np.add(a, row),
    scale: () => np.multiply(a, 2.5),
    divide: () => np.divide(a, positive),
    sqrt: () => np.sqrt(positive),
    exp: () => np.exp(a),
    "exp, float32": () => np.exp(a32),
    log: () => np.log(positive),
    sin: () => np.sin(a),
    tanh: () => np.tanh(a),
    "tanh, float32": () => np.tanh(a32),
    pow: () => np.power(positive, b),
    "pow(x, 2)": () => np.power(a, 2),
    relu: () => np.maximum(a, 0),
    clip: () => np.clip(a, -1, 1),
    greater: () => np.greater(a, b),
    where: () => np.where(mask, a, b),
    "cast to float32": () => a.astype("float32"),
    "cast to float16": () => a32.astype("float16"),
    "cast to int32": () => a.astype("int32"),
    "cast to int64": () => a.astype("int64"),
    "uint8 to float32": () => bytes.astype("float32"),
    sum: () => np.sum(a),
    "sum, first axis": () => np.sum(a, 0),
    "sum, last axis": () => np.sum(a, 1),
    std: () => np.std(a),
    max: () => np.max(a),
    "max, first axis": () => np.max(a, 0),
    argmax: () => np.argmax(a),
    any: () => np.any(mask),
    countNonzero: () => np.count_nonzero(mask),
    nonzero: () => np.nonzero(flatMask),
    cumulativeSum: () => np.cumsum(flat),
    sort: () => np.sort(flat),
    argsort: () => np.argsort(flat),
    take: () => np.take(flat, indices),
    concat: () => np.concatenate([a, b]),
    transpose: () => np.ascontiguousarray(np.transpose(a)),
    "NCHW to NHWC": () => np.ascontiguousarray(np.transpose(images, [0, 2, 3, 1])),
    "random.uniform": () => generator.random(shape),
    "random.normal": () => generator.standard_normal(shape),
    "random.integers": () => generator.integers(0, 100, shape),
    "dot product": () => np.dot(flat, otherFlat),
    "matrix times vector": () => np.matmul(a, row),
    "einsum ij,ij->i": () => np.einsum("ij,ij->i", a, b),
    matmul: () => np.matmul(matrix, symmetric),
    "matmul, batch": () => np.matmul(stack, stack),
    inv: () => np.linalg.inv(matrix),
    "inv, batch": () => np.linalg.inv(stack),
    solve: () => np.linalg.solve(matrix, vector),
    det: () => np.linalg.det(matrix),
    cholesky: () => np.linalg.cholesky(symmetric),
    eigh: () => np.linalg.eigh(symmetric),
    "gradient of a network": () => {
      const made = [];
      const held = (x) => made[made.push(x) - 1];
      const hidden = held(np.tanh(held(np.matmul(inputs, weights[0]))));
      const slope = held(
        np.multiply(held(np.subtract(held(np.matmul(hidden, weights[1])), wanted)), 2),
      );
      const damping = held(np.add(held(np.negative(held(np.square(hidden)))), 1));
      const inner = held(np.multiply(held(np.matmul(slope, np.transpose(weights[1]))), damping));
      const gradients = [
        np.matmul(np.transpose(inputs), inner),
        np.matmul(np.transpose(hidden), slope),
      ];
      release(made);
      return gradients;
    },
  };
}
