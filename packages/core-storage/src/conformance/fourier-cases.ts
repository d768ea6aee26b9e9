import { backendOf, type Device } from "../device.js";
import { PATTERNS, TARGET_PATTERNS } from "./arrays.js";
import { type ConformanceCase, caseOf } from "./case.js";
import { asComplex, plus, times } from "./reference.js";
import { HUGE } from "./stress-cases.js";

/** Powers of small primes, a product of several, and large primes. */
const LENGTHS = [1, 2, 3, 8, 35, 64, 90, 101, 262];
const ULPS = 1024;

export function fourierCases(device: Device): ConformanceCase[] {
  const backend = backendOf(device);
  return (["complex64", "complex128"] as const)
    .filter((dtype) => backend.fft && backend.supports("fft", dtype))
    .flatMap((dtype) => [
      // A sum for each entry would take too long, but an impulse gives a wave.
      caseOf(`fft ${dtype} on a long axis`, device, ULPS, (bench) => {
        for (const n of [HUGE, 2 ** 17]) {
          const impulse = Array.from({ length: n }, (_, j) => Number(j === n - 3));
          const target = bench.array(dtype, [n], "offset");
          backend.fft?.(bench.holding(dtype, impulse).view, target.view, 1);
          const angles = impulse.map((_, k) => (2 * Math.PI * (((n - 3) * k) % n)) / n);
          target.expect(angles.map((angle) => ({ re: Math.cos(angle), im: Math.sin(angle) })));
        }
      }),
      caseOf(`fft ${dtype}`, device, ULPS, (bench) => {
        for (const [turn, n] of LENGTHS.entries())
          for (const sign of [1, -1] as const) {
            const x = bench.array(dtype, [2, n], PATTERNS[(turn + sign + 1) % PATTERNS.length]);
            const target = bench.array(
              dtype,
              [2, n],
              TARGET_PATTERNS[turn % TARGET_PATTERNS.length],
            );
            backend.fft?.(x.view, target.view, sign);
            const values = x.values.map(asComplex);
            target.expect(
              values.map((_, at) =>
                values
                  .slice(at - (at % n), at - (at % n) + n)
                  .map((value, j) => {
                    const angle = (sign * 2 * Math.PI * ((j * at) % n)) / n;
                    return times(value, { re: Math.cos(angle), im: Math.sin(angle) });
                  })
                  .reduce(plus),
              ),
            );
          }
      }),
    ]);
}
