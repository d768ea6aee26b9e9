import type { Complex } from "@unitensor/core-tensor";
import { correlationMatrix } from "../mps/measure.js";
import type { Mps } from "../mps/mps.js";
import type { ModelFile } from "./schema.js";

/** What a model's `measure` asks for, as it goes into the JSON output. */
export interface Measurements {
  /** By site. */
  readonly local: { op: string; re: number[]; im: number[] }[];
  /** By the site of the first operator, then that of the second. */
  readonly correlations: { ops: readonly string[]; re: number[][]; im: number[][] }[];
  /** Entry `i` is that of the sites up to and including `i`. */
  readonly entropy: number[];
}

const part = (values: readonly Complex[], name: "re" | "im"): number[] =>
  values.map((value) => value[name]);

export function measureAll(state: Mps, wanted: ModelFile["measure"]): Measurements {
  const op = "measure";
  const { chain } = state;
  const sites = Array.from({ length: chain.length }, (_, site) => site);
  return {
    local: wanted.local.map((name) => {
      const values = sites.map((site) => state.expect([name, site]));
      return { op: name, re: part(values, "re"), im: part(values, "im") };
    }),
    correlations: wanted.correlations.map((ops) => {
      const rows = correlationMatrix(
        chain,
        state.schmidtForm(op),
        chain.matrix(op, ops[0]),
        chain.matrix(op, ops[1]),
      );
      return {
        ops,
        re: rows.map((row) => part(row, "re")),
        im: rows.map((row) => part(row, "im")),
      };
    }),
    entropy: wanted.entropy ? sites.slice(1).map((count) => state.entropy(count)) : [],
  };
}
