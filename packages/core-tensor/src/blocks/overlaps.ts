/** Finds, on the host, where the blocks of a list or of a program fall on each other. */
import type { BlockCopy, BlockStep, ProgramSpec } from "@unitensor/core-storage/backend";

type Target = Pick<BlockCopy, "shape" | "targetOffset" | "targetStrides">;

/** Whether `test` holds for a position that the blocks write. It stops at the first. */
function someTarget(blocks: readonly Target[], test: (position: number) => boolean): boolean {
  const search = (block: Target, axis: number, start: number): boolean => {
    const { shape, targetStrides } = block;
    const [count, stride] = [shape[axis] ?? 1, targetStrides[axis] ?? 0];
    const isLast = axis >= shape.length - 1;
    for (let i = 0, at = start; i < count; i++, at += stride)
      if (isLast ? test(at) : search(block, axis + 1, at)) return true;
    return false;
  };
  return blocks.some((block) => search(block, 0, block.targetOffset));
}

export function targetsOverlap(blocks: readonly Target[], length: number): boolean {
  const seen = new Uint8Array(length);
  return someTarget(blocks, (at) => seen[at]++ > 0);
}

function targetsOf(step: BlockStep): readonly Target[] {
  return step.kind === "copy"
    ? step.blocks
    : step.products.map(({ m, n, target }) => ({
        shape: [m, n],
        targetOffset: target.offset,
        targetStrides: [target.rowStride, 1],
      }));
}

function mark(flags: Uint8Array, targets: readonly Target[], value: number): void {
  someTarget(targets, (at) => {
    flags[at] = value;
    return false;
  });
}

/** Blocks that copy the flagged positions in place. Evenly spaced runs of one length share a block. */
function blocksOver(flags: Uint8Array): BlockCopy[] {
  const groups: { offset: number; count: number; spacing: number; length: number }[] = [];
  for (let start = flags.indexOf(1), end = 0; start >= 0; start = flags.indexOf(1, end)) {
    for (end = start; flags[end] === 1; ) end++;
    const [last, length] = [groups.at(-1), end - start];
    if (last?.count === 1) last.spacing = start - last.offset;
    if (last?.length === length && start === last.offset + last.count * last.spacing) last.count++;
    else groups.push({ offset: start, count: 1, spacing: length, length });
  }
  return groups.map(({ offset, count, spacing, length }) => ({
    shape: [count, length],
    sourceOffset: offset,
    sourceStrides: [spacing, 1],
    targetOffset: offset,
    targetStrides: [spacing, 1],
  }));
}

type Survivors = ReadonlyMap<number, readonly BlockCopy[]>;

const searched = new WeakMap<ProgramSpec, Survivors>();

/**
 * By the position of each step that overwrites what earlier steps wrote, the blocks of theirs that
 * it leaves. Every other step can be added to its target.
 */
export function survivorsOf(program: ProgramSpec): Survivors {
  const known = searched.get(program);
  if (known) return known;
  const { buffers, steps } = program;
  const lastOverwrite = new Map(
    steps.flatMap((step, i) => (step.accumulate ? [] : [[step.target, i]])),
  );
  const written: Uint8Array[] = [];
  const survivors = new Map<number, BlockCopy[]>();
  for (const [i, step] of steps.entries()) {
    const last = lastOverwrite.get(step.target) ?? -1;
    if (i > last || (i === last && !written[step.target])) continue;
    written[step.target] ??= new Uint8Array(buffers[step.target].length);
    const [flags, targets] = [written[step.target], targetsOf(step)];
    if (!step.accumulate && someTarget(targets, (at) => flags[at] === 1)) {
      mark(flags, targets, 0);
      survivors.set(i, blocksOver(flags));
    }
    if (i < last) mark(flags, targets, 1);
  }
  searched.set(program, survivors);
  return survivors;
}
