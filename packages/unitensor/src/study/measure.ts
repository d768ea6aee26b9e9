import type { Complex } from "@unitensor/core-tensor";
import type { State } from "../mps/measure/state.js";
import type { Measure } from "./file/schema.js";
import type { Mean, Measurements } from "./results.js";

/** How far correlations go on an infinite chain. */
export const DEFAULT_DISTANCE = 100;

/** NaN marks a site that lacks the operator. */
const part = (values: readonly Complex[], name: "re" | "im"): Mean[] =>
  values.map((value) => (Number.isNaN(value.re) ? null : value[name]));

/** What is cheap enough to take at every time of a quench. The state is on the CPU. */
export function measureProfiles(
  state: State,
  wanted: Measure,
): Pick<Measurements, "local" | "entropy"> {
  const bonds = wanted.entropy ? state.bondDims.length : 0;
  return {
    local: wanted.local.map((op) => {
      const values = state.local(op);
      return { op, re: part(values, "re"), im: part(values, "im") };
    }),
    entropy: Array.from({ length: bonds }, (_, bond) => state.entropy(bond + 1)),
  };
}

export function measureAll(state: State, wanted: Measure): Measurements {
  const isInfinite = state.extent === "infinite";
  const length = state.length + (isInfinite ? (wanted.distance ?? DEFAULT_DISTANCE) : 0);
  const columns = Array.from({ length }, (_, site) => site);
  return {
    ...measureProfiles(state, wanted),
    correlations: wanted.correlations.map((ops) => {
      const rows = state.correlations(...ops, { columns });
      const parts = (name: "re" | "im"): Mean[][] => rows.map((row) => part(row, name));
      return { ops, re: parts("re"), im: parts("im") };
    }),
    spectrum: wanted.spectrum ? state.spectrum(isInfinite ? 0 : Math.floor(state.length / 2)) : [],
  };
}
