/** Tells people how a run goes. */
import { SingleBar } from "cli-progress";
import { printable } from "../study/errors.js";
import { formatEnergy, sweepTable } from "../study/format.js";
import type { RunOptions } from "../study/task.js";

const SILENCE_MILLISECONDS = 1000;

export function say(stream: NodeJS.WriteStream, lines: string | readonly string[]): void {
  const printed = [lines].flat().map((line) => `${printable(line)}\n`);
  stream.write(printed.join(""));
}

/** Gives a callback for each point of a scan, which says how far the work is, but only if that takes long. */
export function slowStep(work: string): (point: number, points: number) => void {
  let due = performance.now() + SILENCE_MILLISECONDS / 2;
  return (point, points) => {
    if (performance.now() < due) return;
    say(process.stderr, `${work}: point ${point + 1} of ${points}`);
    due = performance.now() + SILENCE_MILLISECONDS;
  };
}

/** The callbacks that print each sweep to stderr, and a function that takes the progress bar away. */
export function progressOnStderr(): { callbacks: RunOptions; stop(): void } {
  // It draws only on a terminal. In a log, the rows of the table show the progress.
  const bar = new SingleBar({
    format: "{sweep} {energy} [{bar}] {value}/{total}",
    barsize: 26,
    stream: process.stderr,
    clearOnComplete: true,
    linewrap: true,
  });
  const callbacks: RunOptions = {
    print: (...lines) => say(process.stderr, lines),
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
  };
  return { callbacks, stop: () => bar.stop() };
}
