/** Whole arrays as text, laid out as NumPy does it. */
import { cpu } from "@unitensor/backend-cpu/internal";
import { scope } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import { isWatched } from "@unitensor/core-storage/internal";
import { toScalars } from "../impl/elements.js";
import type { TensorImpl } from "../impl/tensor-impl.js";
import { formatElements } from "./numbers.js";

/** Past this many elements, only the edges of each axis are shown. */
const MAX_WHOLE = 1000;
const EDGE = 3;
/** Many short axes leave nothing to cut, so past this many elements none is shown. */
const MAX_SHOWN = 10_000;
const LINE_WIDTH = 75;

/** `indent` columns stand before the first bracket. */
function layOut(array: TensorImpl, separator: string, indent: number): string {
  if (array.size === 0) return "[]";
  const isCut = array.shape.map((length) => array.size > MAX_WHOLE && length > 2 * EDGE);
  const shape = array.shape.flatMap((length, axis) => (isCut[axis] ? [2, EDGE] : [length]));
  const strides = array.strides.flatMap((stride, axis) =>
    isCut[axis] ? [stride * (array.shape[axis] - EDGE), stride] : [stride],
  );
  if (sizeOf(shape) > MAX_SHOWN) return "[...]";
  const cells = formatElements(
    scope(() => toScalars(array.view(shape, strides))),
    array.dtype,
  );
  const rank = array.shape.length;
  let next = 0;

  function build(axis: number): string {
    if (axis === rank) return cells[next++];
    const items = Array.from({ length: isCut[axis] ? 2 * EDGE : array.shape[axis] }, () =>
      build(axis + 1),
    );
    if (isCut[axis]) items.splice(EDGE, 0, "...");
    const margin = " ".repeat(indent + axis + 1);
    if (axis < rank - 1)
      return `[${items.join(separator + "\n".repeat(rank - axis - 1) + margin)}]`;
    const lines = [""];
    items.forEach((item, i) => {
      const line = lines[lines.length - 1];
      if (
        line !== "" &&
        margin.length + line.length + item.length > LINE_WIDTH - rank - Math.min(indent, 1)
      ) {
        lines.splice(-1, 1, line.trimEnd(), "");
      }
      lines[lines.length - 1] += i + 1 < items.length ? `${item}${separator} ` : item;
    });
    return `[${lines.join(`\n${margin}`)}]`;
  }
  return build(0);
}

export function toText(array: TensorImpl): string {
  return layOut(array, "", 0);
}

/** What `console.log` shows in Node. It never throws, so values that cannot be read are left out. */
export function inspect(array: TensorImpl): string {
  const { storage, shape, size, dtype, device, link } = array;
  const readable =
    !storage.disposed && storage.impl.readSync !== undefined && !isWatched(storage.impl);
  const notes = [
    (!readable || size === 0 || size > MAX_WHOLE) && `shape: [${shape.join(", ")}]`,
    dtype !== "float64" && `dtype: ${dtype}`,
    device !== cpu && `device: ${device.name}`,
    link && "requiresGrad: true",
    storage.disposed && "disposed",
  ];
  return `tensor(${[readable ? layOut(array, ",", "tensor(".length) : "...", ...notes.filter(Boolean)].join(", ")})`;
}
