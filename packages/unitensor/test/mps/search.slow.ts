import { expect, test } from "vitest";
import { range } from "./models.ts";
import { solveTrap, trapOf } from "./traps.ts";

// The kernels make no difference to it, so it runs on one set.
const once = test.runIf(process.env.UNITENSOR_BLAS === "off");

once(
  "of 300 random traps, 97% are right, and at most one is wrong without a warning",
  async () => {
    const wrong = [];
    for (const number of range(300)) {
      const { error, isFlagged } = await solveTrap(trapOf(1000 + number), { seed: number % 3 });
      if (error > 1e-6) wrong.push({ number, isFlagged });
    }
    console.log("Wrong traps:", wrong);
    expect(wrong.length).toBeLessThanOrEqual(9);
    expect(wrong.filter(({ isFlagged }) => !isFlagged).length).toBeLessThanOrEqual(1);
  },
  1_800_000,
);
