// Times everyday operations as arrays_numpy.py does, and prints a line of JSON.
// Usage: node arrays.mjs unitensor|numpy-ts large|small [PATTERN]
import { bestSecondsInBatches } from "./best-seconds.mjs";

const [library, size, pattern = ""] = process.argv.slice(2);
const SIZES = {
  large: {
    side: 1000,
    order: 200,
    batch: 10_000,
    image: [16, 3, 144, 144],
    samples: 1000,
    width: 64,
  },
  small: { side: 4, order: 4, batch: 2, image: [1, 3, 2, 2], samples: 4, width: 4 },
};

const { operationsOf, release } = await import(`./arrays-${library}.mjs`);
const seconds = {};
for (const [name, compute] of Object.entries(operationsOf(SIZES[size])))
  if (new RegExp(pattern).test(name))
    seconds[name] = bestSecondsInBatches(() => release(compute()));
console.log(JSON.stringify({ seconds }));
