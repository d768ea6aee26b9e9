// In the min-plus semiring, the powers of a matrix of distances give the shortest paths.
import { defineDType, linalg, tensor } from "@unitensor/core-tensor";

const tropical = defineDType({
  name: "tropical",
  is: (value) => typeof value === "number",
  zero: Infinity,
  one: 0,
  add: Math.min,
  mul: (a, b) => a + b,
});

const none = Infinity;
const roads = tensor(
  [
    [0, 3, none, 9],
    [none, 0, 1, none],
    [none, none, 0, 2],
    [4, none, none, 0],
  ],
  { dtype: tropical },
);
console.log(linalg.matrixPower(roads, 3).toArray()[0].join()); // 0,3,4,6
