import { scope } from "@unitensor/core-tensor";

/**
 * The best of at least three calls, or of as many as fit in a second. Each result is released, as
 * Python releases NumPy's.
 */
export function bestSeconds(compute) {
  let best = Infinity;
  const end = performance.now() + 1000;
  for (let calls = 0; calls < 3 || performance.now() < end; calls++) {
    const began = performance.now();
    scope(() => void compute());
    best = Math.min(best, (performance.now() - began) / 1000);
  }
  return best;
}

export function report(seconds) {
  console.log(
    JSON.stringify({ seconds, peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }),
  );
}
