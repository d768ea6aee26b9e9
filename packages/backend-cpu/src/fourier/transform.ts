import type { FloatArray } from "@unitensor/core-storage";
import { type CpuView, forEachLastAxis } from "../elementwise/lines.js";
import { outOfMemory } from "../storage.js";
import { type FourierPlan, planFor } from "./plan.js";

/** A plan takes longer to make than to run, so the last few stay until the garbage collector wants their memory. */
const plans = new Map<number, WeakRef<FourierPlan>>();
const MAX_PLANS = 16;

function keptPlanFor(length: number): FourierPlan {
  try {
    const plan = plans.get(length)?.deref() ?? planFor(length);
    if (plans.size >= MAX_PLANS) plans.clear();
    plans.set(length, new WeakRef(plan));
    return plan;
  } catch (cause) {
    throw outOfMemory(16 * length, cause);
  }
}

/** Both precisions are transformed in doubles. The other sign is the same transform of the conjugates. */
export function fft(source: CpuView, target: CpuView, sign: 1 | -1): void {
  const plan = keptPlanFor(source.shape[source.shape.length - 1]);
  const [x, z] = [source, target].map(({ storage }) => storage.data as FloatArray);
  const [xStep, zStep] = [source, target].map(({ strides }) => 2 * strides[strides.length - 1]);
  const { input } = plan;
  forEachLastAxis(source, target, (from, to) => {
    for (let at = 0, own = from; at < input.length; at += 2, own += xStep) {
      input[at] = x[own];
      input[at + 1] = -sign * x[own + 1];
    }
    const result = plan.run();
    for (let at = 0, own = to; at < input.length; at += 2, own += zStep) {
      z[own] = result[at];
      z[own + 1] = -sign * result[at + 1] + 0;
    }
  });
}
