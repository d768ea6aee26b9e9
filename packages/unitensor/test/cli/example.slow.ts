import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { unitensor } from "./command.ts";

test("the example gives the Bethe ansatz energy", () => {
  const { stdout } = unitensor([
    "run",
    fileURLToPath(new URL("../../../../examples/heisenberg.yaml", import.meta.url)),
  ]);
  expect(stdout).toContain("Energy: -44.1277398933 (converged)");
});
