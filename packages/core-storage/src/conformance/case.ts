import type { Device } from "../device.js";
import { ruleOf } from "../dtypes/registry.js";
import { type BuiltinDType, dtypes } from "../dtypes/table.js";
import { Bench } from "./arrays.js";

/** One check. `run` rejects, with an error that says what is wrong, if the device fails it. */
export interface ConformanceCase {
  readonly name: string;
  run(): Promise<void>;
}

export const allDTypes = Object.keys(dtypes) as BuiltinDType[];
export const kernelDTypes: BuiltinDType[] = allDTypes.filter(
  (dtype) => ruleOf(dtype).computesAs === undefined,
);

/** A case that acts on arrays and says what they should then hold, within `ulps` rounding errors. */
export function caseOf(
  name: string,
  device: Device,
  ulps: number,
  act: (bench: Bench) => void | Promise<void>,
): ConformanceCase {
  return {
    name,
    async run(): Promise<void> {
      const bench = new Bench(device);
      try {
        await act(bench);
        await bench.verify(ulps);
      } finally {
        bench.dispose();
      }
    },
  };
}
