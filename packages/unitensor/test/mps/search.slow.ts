import { expect, test } from "vitest";
import { range } from "./models.ts";
import { solveTrap, trapOf } from "./traps.ts";

test("of 300 random traps, 97% are right, and at most one is wrong without a warning", async () => {
  const wrong = [];
  for (const number of range(300)) {
    const { error, isFlagged } = await solveTrap(trapOf(1000 + number), { seed: number % 3 });
    if (error > 1e-6) wrong.push({ number, isFlagged });
  }
  expect(wrong.length).toBeLessThanOrEqual(9);
  expect(wrong.filter(({ isFlagged }) => !isFlagged).length).toBeLessThanOrEqual(1);
});
