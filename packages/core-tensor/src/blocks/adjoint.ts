/** The adjoint of a program in additive form: the program that takes the gradients by its outputs to those by its inputs. */
import {
  type BlockCopy,
  type BlockProduct,
  type BlockStep,
  type BufferSpec,
  type CopyStep,
  type GemmStep,
  type MatrixLayout,
  type ProgramSpec,
  rowMajorStrides,
  sizeOf,
  sourcesOf,
} from "@unitensor/core-storage/backend";
import { wholeBuffer } from "./additive.js";
import { inRounds, mayOverlapItself, productTarget } from "./overlaps.js";

/** The buffers whose values depend on those of `sources`, and these themselves. */
export function dependentsOf({ steps }: ProgramSpec, sources: readonly number[]): Set<number> {
  const found = new Set(sources);
  for (const step of steps) if (sourcesOf(step).some((i) => found.has(i))) found.add(step.target);
  return found;
}

/** The buffers that the gradients by the `active` ones need: in a product, each factor is needed for the other. */
export function factorsOf({ steps }: ProgramSpec, active: ReadonlySet<number>): Set<number> {
  const found = new Set<number>();
  for (const step of steps) {
    if (step.kind === "copy") continue;
    if (active.has(step.left)) found.add(step.right);
    if (active.has(step.right)) found.add(step.left);
  }
  return found;
}

export interface Adjoint {
  readonly program: ProgramSpec;
  /** For each of its inputs, the buffer of the forward program whose value or gradient it is. */
  readonly inputs: readonly { readonly buffer: number; readonly isGradient: boolean }[];
}

const transposed = ({ offset, rowStride, columnStride }: MatrixLayout): MatrixLayout => ({
  offset,
  rowStride: columnStride,
  columnStride: rowStride,
});

const hasContiguousRows = ({ m, n, target }: BlockProduct): boolean =>
  (n === 1 || target.columnStride === 1) && (m === 1 || Math.abs(target.rowStride) >= n);

/** The same product, as that of the transposes in the other order. */
const mirrored = ({ m, n, k, left, right, target }: BlockProduct): BlockProduct => ({
  m: n,
  n: m,
  k,
  left: transposed(right),
  right: transposed(left),
  target: transposed(target),
});

/** `count` slices of a block along an axis, from `first` on. */
function partOf(block: BlockCopy, axis: number, first: number, count: number): BlockCopy {
  return {
    ...block,
    shape: block.shape.with(axis, count),
    sourceOffset: block.sourceOffset + first * block.sourceStrides[axis],
    targetOffset: block.targetOffset + first * block.targetStrides[axis],
  };
}

/** Blocks with the same sum, of which none writes a place twice. */
function withoutSelfOverlap(block: BlockCopy): BlockCopy[] {
  if (!mayOverlapItself(block)) return [block];
  const length = Math.min(...block.shape.filter((size) => size > 1));
  const axis = block.shape.indexOf(length);
  return Array.from({ length }, (_, i) => withoutSelfOverlap(partOf(block, axis, i, 1))).flat();
}

const summedAxisOf = ({ shape, targetStrides }: BlockCopy): number =>
  shape.findIndex((size, axis) => size > 1 && targetStrides[axis] === 0);

/** Collects steps that add to their targets, whose blocks may overlap there. */
class Builder {
  readonly buffers: BufferSpec[] = [];
  readonly steps: BlockStep[] = [];
  readonly #written = new Set<number>();

  buffer(role: BufferSpec["role"], length: number): number {
    return this.buffers.push({ role, length }) - 1;
  }

  addCopies(step: CopyStep): void {
    const plain = step.blocks
      .filter((block) => summedAxisOf(block) < 0)
      .flatMap(withoutSelfOverlap);
    for (const blocks of inRounds(plain, (block) => block, this.buffers[step.target].length))
      this.#push({ ...step, blocks });
    const sums = step.blocks.filter((block) => summedAxisOf(block) >= 0);
    if (sums.length > 0) this.#addByHalves(step, sums);
  }

  addProducts(step: GemmStep): void {
    // One step that writes a whole buffer spares clearing it.
    const areAllMirrored =
      !step.products.every(hasContiguousRows) &&
      step.products.map(mirrored).every(hasContiguousRows);
    const isDirect = (product: BlockProduct): boolean =>
      !areAllMirrored && hasContiguousRows(product);
    const direct = step.products.filter(isDirect);
    const others = step.products.filter((product) => !isDirect(product));
    const { left, right, conjugateLeft, conjugateRight } = step;
    const swapped = {
      ...step,
      left: right,
      right: left,
      conjugateLeft: conjugateRight,
      conjugateRight: conjugateLeft,
    };
    for (const [own, list] of [
      [step, direct],
      [swapped, others.map(mirrored).filter(hasContiguousRows)],
    ] as const)
      for (const products of inRounds(list, productTarget, this.buffers[step.target].length))
        this.#push({
          ...own,
          products: products.map((product) => ({
            ...product,
            target: { ...product.target, columnStride: 1 },
          })),
        });
    const scattered = others.filter((product) => !hasContiguousRows(mirrored(product)));
    if (scattered.length > 0) this.#addScattered(step, scattered);
  }

  /** Products whose targets no kernel can write are made in a temporary. */
  #addScattered(step: GemmStep, scattered: readonly BlockProduct[]): void {
    let length = 0;
    const blocks: BlockCopy[] = [];
    const products = scattered.map((product) => {
      const { m, n, target } = product;
      blocks.push({
        shape: [m, n],
        sourceOffset: length,
        sourceStrides: [n, 1],
        targetOffset: target.offset,
        targetStrides: [target.rowStride, target.columnStride],
      });
      length += m * n;
      return { ...product, target: { offset: length - m * n, rowStride: n, columnStride: 1 } };
    });
    const packed = this.buffer("temporary", length);
    this.#push({ ...step, target: packed, products });
    this.addCopies({ kind: "copy", source: packed, target: step.target, blocks });
  }

  /** The adjoint of a broadcast is a sum along an axis. Adding its two halves leaves one of half the length. */
  #addByHalves(step: CopyStep, sums: readonly BlockCopy[]): void {
    let length = 0;
    const halves: BlockCopy[] = [];
    const blocks = sums.map((block) => {
      const axis = summedAxisOf(block);
      const first = Math.ceil(block.shape[axis] / 2);
      const shape = block.shape.with(axis, first);
      const place = { targetOffset: length, targetStrides: rowMajorStrides(shape), scale: 1 };
      halves.push(
        { ...partOf(block, axis, 0, first), ...place },
        { ...partOf(block, axis, first, block.shape[axis] - first), ...place },
      );
      length += sizeOf(shape);
      return {
        ...block,
        shape,
        sourceOffset: place.targetOffset,
        sourceStrides: place.targetStrides,
      };
    });
    const halved = this.buffer("temporary", length);
    this.addCopies({ kind: "copy", source: step.source, target: halved, blocks: halves });
    this.addCopies({ ...step, source: halved, blocks });
  }

  #push(step: BlockStep): void {
    this.steps.push({ ...step, accumulate: this.#written.has(step.target) });
    this.#written.add(step.target);
  }
}

const reversed = (block: BlockCopy): BlockCopy => ({
  ...block,
  sourceOffset: block.targetOffset,
  sourceStrides: block.targetStrides,
  targetOffset: block.sourceOffset,
  targetStrides: block.sourceStrides,
});

/** Its outputs are the gradients by the inputs `wanted`, in that order, given those by the outputs `seeded`. */
export function adjointOf(
  forward: ProgramSpec,
  wanted: readonly number[],
  seeded: readonly number[],
): Adjoint {
  const active = dependentsOf(forward, wanted);
  const builder = new Builder();
  const lengthOf = (buffer: number): number => forward.buffers[buffer].length;
  const inputs: Adjoint["inputs"][number][] = [];
  const input = (buffer: number, isGradient: boolean): number => {
    inputs.push({ buffer, isGradient });
    return builder.buffer("input", lengthOf(buffer));
  };
  const values: number[] = [];
  const gradients: number[] = [];
  for (const buffer of wanted) gradients[buffer] = builder.buffer("output", lengthOf(buffer));
  for (const buffer of seeded) gradients[buffer] = input(buffer, true);

  function forwardValue(buffer: number): number {
    values[buffer] ??= input(buffer, false);
    return values[buffer];
  }

  function writable(buffer: number): number {
    const source = gradients[buffer];
    if (source !== undefined && builder.buffers[source].role !== "input") return source;
    const target = builder.buffer("temporary", lengthOf(buffer));
    if (source !== undefined)
      builder.addCopies({ kind: "copy", source, target, blocks: wholeBuffer(lengthOf(buffer)) });
    gradients[buffer] = target;
    return target;
  }

  for (const step of forward.steps.toReversed()) {
    const cotangent = gradients[step.target];
    if (cotangent === undefined) continue;
    if (step.kind === "copy") {
      if (active.has(step.source))
        builder.addCopies({
          ...step,
          source: cotangent,
          target: writable(step.source),
          blocks: step.blocks.map(reversed),
        });
      continue;
    }
    const { conjugateLeft = false, conjugateRight = false } = step;
    const alike = conjugateLeft === conjugateRight;
    if (active.has(step.left))
      builder.addProducts({
        kind: "gemm",
        left: cotangent,
        right: forwardValue(step.right),
        target: writable(step.left),
        conjugateLeft,
        conjugateRight: alike,
        products: step.products.map(({ m, n, k, left, right, target }) => ({
          m,
          n: k,
          k: n,
          left: target,
          right: transposed(right),
          target: left,
        })),
      });
    if (active.has(step.right))
      builder.addProducts({
        kind: "gemm",
        left: forwardValue(step.left),
        right: cotangent,
        target: writable(step.right),
        conjugateLeft: alike,
        conjugateRight,
        products: step.products.map(({ m, n, k, left, right, target }) => ({
          m: k,
          n,
          k: m,
          left: transposed(left),
          right: target,
          target: right,
        })),
      });
  }
  return { program: { buffers: builder.buffers, steps: builder.steps }, inputs };
}
