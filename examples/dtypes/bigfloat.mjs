// Sixty digits, on decimal.js. Its values are immutable objects, so they need no layout.
import { defineDType, linalg, tensor } from "@unitensor/core-tensor";
import Decimal from "decimal.js";

const Big = Decimal.clone({ precision: 60 });

const bigFloat = defineDType({
  name: "bigFloat",
  is: Decimal.isDecimal,
  zero: new Big(0),
  one: new Big(1),
  epsilon: 1e-59,
  fromNumber: (value) => new Big(value),
  toNumber: (value) => value.toNumber(),
  format: String,
  add: (a, b) => a.plus(b),
  sub: (a, b) => a.minus(b),
  mul: (a, b) => a.times(b),
  div: (a, b) => a.div(b),
  sqrt: (a) => a.sqrt(),
  compare: (a, b) => a.cmp(b),
});

// The larger eigenvalue of the Fibonacci matrix is the golden ratio.
const { values } = linalg.eigh(
  tensor(
    [
      [1, 1],
      [1, 0],
    ],
    { dtype: bigFloat },
  ),
);
console.log(values.get([1]).toFixed(50)); // 1.61803398874989484820458683436563811772030917980576
