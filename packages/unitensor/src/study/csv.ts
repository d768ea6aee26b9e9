/** Results as tables with one observation a row, each led by the scanned parameters. */
import {
  type Frame,
  type Level,
  levelsOf,
  type Measurements,
  type PointResult,
  type Results,
} from "./results.js";

type CsvValue = string | number | boolean | null | undefined;
type Row = Readonly<Record<string, CsvValue>>;

/** A spreadsheet would take text that begins like a formula for one. */
function cellOf(value: CsvValue): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Every measured state of a point, with the cells that tell it from the others. */
function statesOf(point: PointResult): [Row, Partial<Measurements>][] {
  const { quench } = point;
  const last = (frame: Frame): Partial<Measurements> =>
    frame === quench?.frames.at(-1) ? quench : frame;
  return [
    ...levelsOf(point).map((own, level): [Row, Level] => [
      quench ? { level, time: null } : { level },
      own,
    ]),
    ...(quench?.frames ?? []).map((frame): [Row, Partial<Measurements>] => [
      { level: null, time: frame.time },
      last(frame),
    ]),
  ];
}

const measured =
  (rowsOf: (state: Partial<Measurements>) => Row[]) =>
  (point: PointResult): Row[] =>
    statesOf(point).flatMap(([lead, state]) => rowsOf(state).map((row) => ({ ...lead, ...row })));

const tables: Readonly<Record<string, (point: PointResult, results: Results) => Row[]>> = {
  results: (point, { title, versions, model }) =>
    levelsOf(point).map(
      ({ energy, converged, maxDim, discardedWeight, variance, extrapolation, sweeps }, level) => ({
        level,
        energy,
        converged,
        maxDim,
        discardedWeight,
        variance,
        extrapolatedEnergy: extrapolation?.energy,
        extrapolationError: extrapolation?.error,
        correlationLength: point.correlationLength,
        sweeps: sweeps.length,
        seed: point.seed,
        title,
        versions: Object.entries(versions)
          .map((pair) => pair.join(" "))
          .join(" / "),
        model,
      }),
    ),
  sweeps: (point) =>
    levelsOf(point).flatMap(({ sweeps }, level) => sweeps.map((record) => ({ level, ...record }))),
  evolution: ({ quench }) =>
    (quench?.frames ?? []).map(({ local: _, entropy: __, ...totals }) => totals),
  local: measured(({ local = [] }) =>
    local.flatMap(({ op, re, im }) =>
      re.map((value, site) => ({ op, site, re: value, im: im[site] })),
    ),
  ),
  correlations: measured(({ correlations = [] }) =>
    correlations.flatMap(({ ops: [first, second], re, im }) =>
      re.flatMap((row, i) =>
        row.map((value, j) => ({ first, second, i, j, re: value, im: im[i][j] })),
      ),
    ),
  ),
  entropy: measured(({ entropy = [] }) =>
    entropy.map((value, site) => ({ afterSite: site, entropy: value })),
  ),
  spectrum: measured(({ spectrum = [] }) =>
    spectrum.flatMap(({ charge, values }) =>
      values.map((value) => ({
        ...Object.fromEntries(charge.map((part, k) => [`charge${k + 1}`, part])),
        value,
      })),
    ),
  ),
};

export const TABLE_NAMES: readonly string[] = Object.keys(tables);

/** The text of each table that has a row, by its name. */
export function csvTables(results: Results): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [name, rowsOf] of Object.entries(tables)) {
    const lines = results.points.flatMap((point) => {
      const lead = results.scanned.map((key) => point.parameters[key] as number);
      return rowsOf(point, results).map((row) => ({
        row,
        cells: [...lead, ...Object.values(row)],
      }));
    });
    if (lines.length === 0) continue;
    const columns = Object.keys(lines[0].row);
    // A parameter may be named like a column.
    const header = [
      ...results.scanned.map((key) => (columns.includes(key) ? `parameters.${key}` : key)),
      ...columns,
    ];
    texts.set(
      name,
      [header, ...lines.map(({ cells }) => cells)]
        .map((cells) => `${cells.map(cellOf).join(",")}\n`)
        .join(""),
    );
  }
  return texts;
}
