// Whole jobs on a GPU, beside the CPU. They await every read, and run in Node and in a browser.
import { arnoldi, clearPlans, expmMultiply, lanczos } from "unitensor";
import { linalg, matmul, random, scope } from "unitensor/core";
import { dmrg, Mpo, Mps, sites } from "unitensor/mps";
import { gpuInfo } from "unitensor/webgpu";

/** A Heisenberg ring, with complex hopping if `twist` is not zero. */
export async function groundStates(device, { length, twist, mixer }) {
  const chain = sites("spin-1/2", length, { conserve: ["Sz"] });
  const hop = (sign) =>
    twist ? { re: Math.cos(twist) / 2, im: (sign * Math.sin(twist)) / 2 } : 0.5;
  const all = Array.from({ length }, (_, i) => i);
  const h = Mpo.fromTerms(
    chain,
    all.flatMap((i) =>
      [
        [1, "Sz", "Sz"],
        [hop(1), "S+", "S-"],
        [hop(-1), "S-", "S+"],
      ].map(([weight, a, b]) => [weight, a, i, b, (i + 1) % length]),
    ),
  );
  const start = Mps.product(
    chain,
    all.map((i) => (i % 2 ? "down" : "up")),
  );
  const options = { truncate: { maxDim: 16 }, maxSweeps: 7, tolerance: 0, mixer };
  const usedBytes = [];
  const onSweep = () => {
    clearPlans();
    usedBytes.push(gpuInfo(device).usedBytes);
  };
  const { energy, state } = await dmrg(h.to(device), start.to(device), { ...options, onSweep });
  return {
    onGpu: energy,
    measured: (await state.read()).expect(h).re,
    onCpu: (await dmrg(h, start, options)).energy,
    usedBytes,
  };
}

/** The largest error of the Krylov solvers on the device, against the dense methods on the CPU. */
export async function krylovError(device) {
  const a = random.normal([24, 24], { seed: 1 });
  const [h, v] = [a.add(a.permute([1, 0])), random.normal([24], { seed: 2 })];
  const [matrix, start] = [h.to(device), v.to(device)];
  const apply = (x) => matmul(matrix, x);
  const spectrum = linalg.eigh(h).values.toArray();
  const lowest = (await lanczos(apply, start)).values[0];
  const [largest] = (await arnoldi(apply, start, { which: "largestReal" })).values;
  const evolved = await (await expmMultiply(apply, start, { scale: -0.05 })).vector.read();
  const gap = scope(() => linalg.norm(evolved.sub(matmul(linalg.expm(h.mul(-0.05)), v))).item());
  return Math.max(Math.abs(lowest - spectrum[0]), Math.abs(largest.re - spectrum[23]), gap);
}
