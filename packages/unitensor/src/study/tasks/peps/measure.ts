/** What `measure` asks for, on the plane. */
import type { Complex } from "@unitensor/core-tensor";
import { wrapped } from "../../../models/chain.js";
import type { Product } from "../../../models/terms.js";
import { intoCell, type Size } from "../../../peps/cell.js";
import type { CtmEnvironment } from "../../../peps/environment.js";
import { integersFrom } from "../../../runtime/lists.js";
import { cached } from "../../../runtime/memo.js";
import { labelOf, type WrittenOperator } from "../../file/term-schema.js";
import type { Mean, Measurements, PepsResult } from "../../results.js";
import type { Run } from "../../task.js";
import { planeTerms, positionOf } from "./system.js";

/** Correlations on the plane die out within a few sites. */
const DEFAULT_DISTANCE = 20;

const partsOf = (values: readonly (Complex | null)[]): Record<"re" | "im", Mean[]> => ({
  re: values.map((value) => value?.re ?? null),
  im: values.map((value) => value?.im ?? null),
});

function bondEnergies(
  environment: CtmEnvironment,
  { terms, lattice }: Run,
): Measurements["bondEnergies"] {
  const byPair = new Map<string, Product[]>();
  for (const term of terms.filter(({ factors }) => factors.length === 2)) {
    const ends = term.factors.map(({ site }) => positionOf(lattice, site));
    cached(byPair, String(intoCell(lattice.size as Size, ends)), () => []).push(term);
  }
  return Array.from(byPair.values(), (sum) => {
    const [i, j] = sum[0].factors.map(({ site }) => site);
    return {
      sites: [i, j].map((site) => wrapped(site, lattice.length)),
      vector: lattice.shortestWay(i, j).vector,
      energy: environment.expectPerSite(planeTerms(lattice, sum)).re * lattice.length,
    };
  });
}

export function measurementsOf(environment: CtmEnvironment, run: Run): Measurements {
  const { chain, lattice, measure, observables } = run;
  const sites = integersFrom(0, chain.length - 1);
  const valueAt = (op: WrittenOperator, i: number): Complex | null =>
    chain.hasOperator(op, i) ? environment.expect([op, positionOf(lattice, i)]) : null;
  const sums = Array.from(observables, ([name, sum]) => [
    name,
    environment.expectPerSite(planeTerms(lattice, sum)),
  ]);
  return {
    local: measure.local.map((op) => ({
      op: labelOf(op),
      ...partsOf(sites.map((i) => valueAt(op, i))),
    })),
    correlations: [],
    entropy: [],
    spectrum: [],
    ...(measure.observables && { observables: Object.fromEntries(sums) }),
    ...((measure.bondEnergies ?? true) && { bondEnergies: bondEnergies(environment, run) }),
  };
}

export function correlationsOf(
  environment: CtmEnvironment,
  { lattice, measure }: Run,
): PepsResult["correlations"] {
  const { correlations, distance = DEFAULT_DISTANCE } = measure;
  const origin = positionOf(lattice, 0);
  return correlations.flatMap((entry) => {
    const [a, b] = Array.isArray(entry) ? entry : entry.ops;
    return (["x", "y"] as const).map((axis) => ({
      ops: [a, b].map(labelOf),
      axis,
      ...partsOf(environment.correlations(a, b, { distance, origin, axis })),
    }));
  });
}
