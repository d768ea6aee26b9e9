/** Finds, on the host, where the blocks of a list or of a program fall on each other. */
import type {
  BlockCopy,
  BlockProduct,
  BlockStep,
  ProgramSpec,
} from "@unitensor/core-storage/backend";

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

/** False only if the block writes no place twice. */
export function mayOverlapItself({ shape, targetStrides }: Target): boolean {
  const axes = shape
    .map((size, axis) => [size, Math.abs(targetStrides[axis])])
    .filter(([size]) => size > 1);
  let reach = 0;
  for (const [size, stride] of axes.sort((a, b) => a[1] - b[1])) {
    if (stride <= reach) return true;
    reach += (size - 1) * stride;
  }
  return false;
}

/** Sorts items into lists, within each of which their targets in a buffer of `length` do not overlap. */
export function inRounds<Item>(
  items: readonly Item[],
  targetOf: (item: Item) => Target,
  length: number,
): Item[][] {
  if (items.length <= 1) return items.map((item) => [item]);
  const rounds: Item[][] = [];
  const firstFree = new Int32Array(length);
  for (const item of items) {
    const targets = [targetOf(item)];
    let round = 0;
    someTarget(targets, (at) => {
      round = Math.max(round, firstFree[at]);
      return false;
    });
    mark(firstFree, targets, round + 1);
    rounds[round] ??= [];
    rounds[round].push(item);
  }
  return rounds;
}

export const productTarget = ({ m, n, target }: BlockProduct): Target => ({
  shape: [m, n],
  targetOffset: target.offset,
  targetStrides: [target.rowStride, 1],
});

const targetsOf = (step: BlockStep): readonly Target[] =>
  step.kind === "copy" ? step.blocks : step.products.map(productTarget);

function mark(flags: Uint8Array | Int32Array, targets: readonly Target[], value: number): void {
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

/**
 * By the position of each step that overwrites what earlier steps wrote, the blocks of theirs that
 * it leaves. Every other step can be added to its target.
 */
export function survivorsOf(program: ProgramSpec): Survivors {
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
  return survivors;
}
