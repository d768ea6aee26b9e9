// Times add, sum and permute on a million elements as arrays_numpy.py does, and prints a line of JSON.
import { ones, random, sum } from "@unitensor/core-tensor";
import { bestSeconds, report } from "./timing.mjs";

const ops = {
  add: (a, b) => a.add(b),
  sum: (a) => sum(a),
  "permute 3,2,1,0": (a) => a.permute([3, 2, 1, 0]).contiguous(),
  "permute 0,2,1,3": (a) => a.permute([0, 2, 1, 3]).contiguous(),
};

// Ten other dtypes come first, since a loop that they shared would be many times slower afterwards.
for (const dtype of "bool int8 uint8 int16 uint16 int32 uint32 int64 float32 complex128".split(
  " ",
)) {
  const small = ones([12, 12, 12, 12], { dtype });
  for (let round = 0; round < 20; round++)
    for (const compute of Object.values(ops)) compute(small, small);
}

const [a, b] = [1, 2].map((seed) => random.normal([32, 32, 32, 32], { seed }));
report(
  Object.fromEntries(
    Object.entries(ops).map(([name, compute]) => [name, bestSeconds(() => compute(a, b))]),
  ),
);
