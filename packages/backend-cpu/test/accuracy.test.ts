import { accuracySuite } from "./accuracy-suite.ts";

accuracySuite([
  [1, 1],
  [1, 37],
  [37, 1],
  [2, 2],
  [3, 3],
  [5, 3],
  [13, 13],
  [33, 33],
  [70, 23],
  [19, 71],
  [67, 67],
]);
