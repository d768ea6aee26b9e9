/** Tells people how a run goes. */
import { SingleBar } from "cli-progress";
import { printable } from "../study/errors.js";
import { formatEnergy, formatExtrapolation, formatSmall } from "../study/format.js";
import { adviceFor, levelsOf, type PointResult, warningOf } from "../study/results.js";
import type { SolveOptions } from "../study/stages.js";
import { frameTable, measurementTable, sweepTable } from "./tables.js";

export function say(stream: NodeJS.WriteStream, lines: string | readonly string[]): void {
  stream.write(
    [lines]
      .flat()
      .map((line) => `${printable(line)}\n`)
      .join(""),
  );
}

/** The callbacks that print each sweep to stderr, and a function that takes the progress bar away. */
export function progressOnStderr(): { callbacks: SolveOptions; stop(): void } {
  // It draws only on a terminal. In a log, the rows of the table show the progress.
  const bar = new SingleBar({
    format: "{sweep} {energy} [{bar}] {value}/{total}",
    barsize: 26,
    stream: process.stderr,
    clearOnComplete: true,
    linewrap: true,
  });
  const callbacks: SolveOptions = {
    onStage: ({ name, done, mpoDim }) => {
      const [title, header, unit] =
        name === "evolved"
          ? ["Evolution", frameTable.header, "step"]
          : [
              name === "ground" ? "Ground state" : `Excited state ${name.slice(8)}`,
              sweepTable.header,
              "sweep",
            ];
      say(process.stderr, [
        "",
        `${title}, with MPO dimension ${mpoDim}${done > 0 ? `, resumed after ${unit} ${done}` : ""}`,
        header,
      ]);
    },
    onProgress: ({ sweep, step, steps, energy }) => {
      const payload = {
        sweep: String(sweep).padStart(5),
        energy: formatEnergy(energy).padStart(19),
      };
      if (step === 1) bar.start(steps, step, payload);
      else bar.update(step, payload);
    },
    onSweep: (record) => {
      bar.stop();
      say(process.stderr, sweepTable.row(record));
    },
    onFrame: (frame) => say(process.stderr, frameTable.row(frame)),
  };
  return { callbacks, stop: () => bar.stop() };
}

export function summaryOf(point: PointResult): string[] {
  const { infinite, correlationLength, quench, energy: lowest } = point;
  const energies = levelsOf(point).flatMap((level, k) => {
    const { energy, converged, extrapolation, variance, sweeps } = level;
    const title = k > 0 ? `Excited ${k}` : infinite ? "Energy per site" : "Energy";
    const status =
      sweeps.length === 0
        ? "of the start"
        : converged
          ? "converged"
          : `NOT CONVERGED: ${adviceFor(level)}`;
    return [
      `${title}: ${formatEnergy(energy)} (${status})`,
      ...(k > 0 ? [`  above the ground state: ${formatEnergy(energy - lowest)}`] : []),
      ...(extrapolation && extrapolation.points.length > 1
        ? [`  without truncation, estimated: ${formatExtrapolation(extrapolation)}`]
        : []),
      ...(variance === null ? [] : [`  variance: ${formatSmall(variance)}`]),
    ];
  });
  const table = measurementTable(point.positions.length, infinite, quench ?? point);
  const warning = warningOf(point);
  return [
    ...energies,
    ...(correlationLength === null
      ? []
      : [`Correlation length: ${correlationLength.toPrecision(6)} sites`]),
    ...(warning ? [`WARNING: ${warning}`] : []),
    ...(table.length > 0
      ? ["", ...(quench ? [`At the time ${quench.frames.at(-1)?.time}:`] : []), ...table]
      : []),
  ];
}
