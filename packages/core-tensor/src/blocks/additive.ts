/** Rewrites a program so that it can be run backwards: every step adds to its target, and no buffer changes once it has been read. */
import {
  type BlockCopy,
  type BlockStep,
  type BufferSpec,
  type ProgramSpec,
  sourcesOf,
} from "@unitensor/core-storage/backend";
import { survivorsOf } from "./overlaps.js";

/** A copy of all of a buffer. */
export const wholeBuffer = (length: number): BlockCopy[] =>
  length > 0
    ? [
        {
          shape: [length],
          sourceOffset: 0,
          sourceStrides: [1],
          targetOffset: 0,
          targetStrides: [1],
        },
      ]
    : [];

/** Each buffer keeps its position for its last contents, and gets a new temporary for earlier ones. */
export function additiveForm(program: ProgramSpec): ProgramSpec {
  const survivors = survivorsOf(program);
  const isRead = program.buffers.map(() => false);
  const renewals = program.buffers.map(() => 0);
  const renews = program.steps.map((step, i) => {
    for (const source of sourcesOf(step)) isRead[source] = true;
    if (!isRead[step.target] && !survivors.has(i)) return false;
    isRead[step.target] = false;
    renewals[step.target]++;
    return true;
  });

  const buffers: BufferSpec[] = [...program.buffers];
  const nextPlace = (i: number): number =>
    renewals[i]-- > 0 ? buffers.push({ role: "temporary", length: buffers[i].length }) - 1 : i;
  const places = program.buffers.map((_, i) => nextPlace(i));
  const steps: BlockStep[] = [];
  for (const [i, step] of program.steps.entries()) {
    if (renews[i]) {
      const [source, target] = [places[step.target], nextPlace(step.target)];
      steps.push({
        kind: "copy",
        source,
        target,
        blocks: survivors.get(i) ?? wholeBuffer(buffers[target].length),
      });
      places[step.target] = target;
    }
    const target = places[step.target];
    steps.push(
      step.kind === "copy"
        ? { ...step, target, source: places[step.source] }
        : { ...step, target, left: places[step.left], right: places[step.right] },
    );
  }
  return { buffers, steps };
}
