/** What `point.json` holds: the result of a finished point. Folders in use depend on it. */
import { z } from "zod";
import { digestOf } from "../runtime/digest.js";
import type { PointResult } from "../study/results.js";
import { upgraded } from "../study/warnings.js";

const number = z.number();
const means = z.array(number.nullable());
const local = z.array(z.object({ op: z.string(), re: means, im: means }));
const totals = { energy: number, maxDim: number, discardedWeight: number };
const profiles = { local, entropy: means };
const measurements = {
  ...profiles,
  correlations: z.array(
    z.object({ ops: z.array(z.string()), re: z.array(means).min(1), im: z.array(means).min(1) }),
  ),
  spectrum: z.array(z.object({ charge: means, values: means })),
};
const level = z.object({
  ...totals,
  ...measurements,
  converged: z.boolean(),
  warnings: z.array(z.string()).optional(),
  variance: number.nullable(),
  extrapolation: z
    .object({ energy: number, error: number, points: z.array(z.object(totals)) })
    .nullable(),
  sweeps: z.array(z.object({ ...totals, sweep: number })),
});
const frames = z.array(z.object({ ...totals, ...profiles, time: number })).min(1);

/** The first release wrote no checksum, so only the form of its results can be checked. */
const firstResult = level.extend({
  parameters: z.record(z.string(), z.unknown()),
  positions: z.array(z.tuple([number, number])).min(1),
  correlationLength: number.nullable(),
  excited: z.array(level),
  quench: z.object({ ...measurements, frames }).nullable(),
  seconds: number,
});

/** Whether all states of a result have the same measurements, as the tables and the figures assume. */
function isUniform(point: z.output<typeof firstResult>): boolean {
  const states = [point, ...point.excited, ...(point.quench ? [point.quench] : [])];
  const profileShapes = [...states, ...(point.quench?.frames ?? [])].map((state) =>
    String([state.entropy.length, state.local.map(({ re, im }) => [re.length, im.length])]),
  );
  const matrices = states.flatMap(({ correlations }) =>
    correlations.flatMap(({ re, im }) => [re, im]),
  );
  const matrixShapes = matrices.map((rows) => String(rows.map(({ length }) => length)));
  return new Set(profileShapes).size === 1 && new Set(matrixShapes).size <= 1;
}

const pointFile = z.object({
  settings: z.string(),
  result: z.unknown(),
  checksum: z.string().optional(),
});

export const pointText = (settings: string, result: PointResult): string =>
  JSON.stringify({ settings, result, checksum: digestOf(result) });

/** Nothing if the data are not as a run wrote them. */
export function storedPoint(data: unknown): { settings: string; result: PointResult } | undefined {
  const { settings, result, checksum } = pointFile.safeParse(data).data ?? {};
  if (settings === undefined || result === undefined) return undefined;
  const isWhole = checksum
    ? checksum === digestOf(result)
    : firstResult.refine(isUniform).safeParse(result).success;
  return isWhole ? { settings, result: upgraded(result as PointResult) } : undefined;
}
