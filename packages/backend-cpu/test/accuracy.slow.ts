import { accuracySuite } from "./accuracy-suite.ts";

accuracySuite(
  [
    [1, 300],
    [300, 1],
    [129, 129],
    [299, 131],
    [97, 293],
    [299, 299],
    [300, 300],
  ],
  ["float64", "complex128"],
);
accuracySuite(
  [
    [131, 131],
    [203, 67],
    [193, 193],
  ],
  ["float32", "complex64"],
);
