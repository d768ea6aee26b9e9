// Our side of arrays.mjs.
import * as ut from "@unitensor/core-tensor";

/** A tensor, or a list or a record of them. */
export function release(result) {
  if (result instanceof ut.Tensor) result.dispose();
  else for (const part of Object.values(result)) part.dispose();
}

/** A loop that these shared with the timed dtypes would be many times slower afterwards. */
function useOtherDTypes() {
  for (const dtype of "bool int8 uint8 int16 uint16 int32 uint32 int64 float32 complex128".split(
    " ",
  )) {
    const x = ut.ones([12, 12], { dtype });
    for (let round = 0; round < 200; round++) ut.sum(x.add(x.permute([1, 0]).contiguous()));
  }
}

export function operationsOf({ side, order, batch, image, samples, width }) {
  useOtherDTypes();
  const generator = new ut.random.Generator(1);
  const normal = (...lengths) => ut.random.normal(lengths, { generator });
  const shape = [side, side];
  const [a, b, row, flat, otherFlat] = [shape, shape, [side], [side ** 2], [side ** 2]].map(
    (lengths) => normal(...lengths),
  );
  const [a32, b32, images] = [a, b, normal(...image)].map((x) => x.astype("float32"));
  const positive = ut.abs(a).add(0.1);
  const [mask, flatMask] = [a, flat].map((x) => ut.greater(x, 0));
  const [whole, bytes] = ["int32", "uint8"].map((dtype) =>
    ut.random.integers(shape, { high: 256, dtype, generator }),
  );
  const indices = ut.random.integers([side ** 2], { high: side ** 2, generator });
  const [matrix, vector, stack] = [normal(order, order), normal(order), normal(batch, 4, 4)];
  const symmetric = ut.matmul(matrix, ut.matrixTranspose(matrix)).add(ut.eye(order));
  const [inputs, wanted] = [normal(samples, width), normal(samples, 1)];
  const weights = [normal(width, width), normal(width, 1)].map((x) =>
    x.div(width).detach({ requiresGrad: true }),
  );
  return {
    add: () => a.add(b),
    "add, float32": () => a32.add(b32),
    "add, int32": () => whole.add(whole),
    "add, broadcast": () => a.add(row),
    scale: () => a.mul(2.5),
    divide: () => a.div(positive),
    sqrt: () => ut.sqrt(positive),
    exp: () => ut.exp(a),
    "exp, float32": () => ut.exp(a32),
    log: () => ut.log(positive),
    sin: () => ut.sin(a),
    tanh: () => ut.tanh(a),
    "tanh, float32": () => ut.tanh(a32),
    pow: () => ut.pow(positive, b),
    "pow(x, 2)": () => ut.pow(a, 2),
    relu: () => ut.relu(a),
    clip: () => ut.clip(a, { min: -1, max: 1 }),
    greater: () => ut.greater(a, b),
    where: () => ut.where(mask, a, b),
    "cast to float32": () => a.astype("float32"),
    "cast to float16": () => a32.astype("float16"),
    "cast to int32": () => a.astype("int32"),
    "cast to int64": () => a.astype("int64"),
    "uint8 to float32": () => bytes.astype("float32"),
    sum: () => ut.sum(a),
    "sum, first axis": () => ut.sum(a, { axis: 0 }),
    "sum, last axis": () => ut.sum(a, { axis: 1 }),
    std: () => ut.std(a),
    max: () => ut.max(a),
    "max, first axis": () => ut.max(a, { axis: 0 }),
    argmax: () => ut.argmax(a),
    any: () => ut.any(mask),
    countNonzero: () => ut.countNonzero(mask),
    nonzero: () => ut.nonzero(flatMask),
    cumulativeSum: () => ut.cumulativeSum(flat),
    sort: () => ut.sort(flat),
    argsort: () => ut.argsort(flat),
    take: () => ut.take(flat, indices),
    concat: () => ut.concat([a, b]),
    transpose: () => a.permute([1, 0]).contiguous(),
    "NCHW to NHWC": () => images.permute([0, 2, 3, 1]).contiguous(),
    "random.uniform": () => ut.random.uniform(shape, { generator }),
    "random.normal": () => ut.random.normal(shape, { generator }),
    "random.integers": () => ut.random.integers(shape, { high: 100, generator }),
    "dot product": () => ut.vecdot(flat, otherFlat),
    "matrix times vector": () => ut.matmul(a, row),
    "einsum ij,ij->i": () => ut.einsum("ij,ij->i", a, b),
    matmul: () => ut.matmul(matrix, symmetric),
    "matmul, batch": () => ut.matmul(stack, stack),
    inv: () => ut.linalg.inv(matrix),
    "inv, batch": () => ut.linalg.inv(stack),
    solve: () => ut.linalg.solve(matrix, vector),
    det: () => ut.linalg.det(matrix),
    cholesky: () => ut.linalg.cholesky(symmetric),
    eigh: () => ut.linalg.eigh(symmetric),
    eig: () => ut.linalg.eig(matrix),
    "gradient of a network": () =>
      ut.scope(() => {
        const outputs = ut.matmul(ut.tanh(ut.matmul(inputs, weights[0])), weights[1]);
        return ut.grad(ut.sum(ut.square(outputs.sub(wanted))), weights);
      }),
  };
}
