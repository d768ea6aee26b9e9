// Prints some results, or for each the code and the message of its error.
import { cpuInfo, linalg, matmul, ones, sum, tensor } from "@unitensor/core-tensor";

function attempt(compute) {
  try {
    return compute();
  } catch ({ code, message }) {
    return `${code} ${message}`;
  }
}

const largestSingularValue = (matrix) => linalg.svd(matrix).s.toArray()[0];
console.log(
  JSON.stringify({
    // First, since the memory of these kernels must not crowd out that of the others.
    sum: attempt(() => sum(ones([1000]).add(1)).item()),
    small: attempt(() =>
      largestSingularValue(
        tensor([
          [3, 0],
          [0, 1],
        ]),
      ),
    ),
    threads: attempt(() => cpuInfo().threads),
    product: attempt(() => sum(matmul(ones([700, 700]), ones([700, 700]))).item()),
    large: attempt(() => largestSingularValue(ones([300, 300]))),
  }),
);
