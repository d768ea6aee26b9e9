/** The updates of a Krylov solver's vectors, for which the recording of tasks would cost as much as the work. */
import { type Complex, dtypes } from "@unitensor/core-storage";
import { startClock } from "@unitensor/core-storage/backend";
import {
  CALL,
  CALL_FLAGS,
  TEMPORARIES,
  VECTOR_CHUNK,
  type VectorUpdate,
} from "@unitensor/core-storage/internal";
import { settings, variantFor } from "../settings.js";
import { aligned } from "../wasm/memory.js";
import { MIN_SHARED_COST } from "../wasm/scratch.js";
import { type Arena, type Residence, SMALL_FRAME_BYTES, smallFrameAddress } from "./arena.js";
import { accountTasks, costOfTasks } from "./tasks.js";

/** The buffers of the calls: the sums, the vector, and then its sources and partners. */
const SUMS = 0;
const VECTOR = TEMPORARIES;

function writeOperand(
  calls: Int32Array,
  at: number,
  buffer: number,
  offset: number,
  rowStride: number,
  columnStride: number,
): void {
  calls[at] = buffer;
  calls[at + 1] = offset;
  calls[at + 2] = rowStride;
  calls[at + 3] = columnStride;
}

/** Makes the calls that a recorder would, on this thread. */
export function updateVector(
  arena: Arena,
  { vector, accumulates, sources, weights, partners }: VectorUpdate<Residence>,
): Complex[] | undefined {
  const { dtype, length } = vector;
  const { array, bytes, parts } = dtypes[dtype];
  const totals = {
    multiplications: parts * parts * partners.length * length,
    multiplied: partners.length * (2 * length + 1),
    copied: sources.length * length,
  };
  const cost = costOfTasks(dtype, totals);
  if (settings().threads > 1 && cost >= MIN_SHARED_COST) return undefined;
  const count = sources.length + partners.length;
  const table = smallFrameAddress();
  const list = table + 4 * CALL.length * count;
  const sums = aligned(list + 4 * (VECTOR + 1 + count));
  const buffers = [vector, ...sources, ...partners];
  const scratch =
    sums + partners.length * bytes <= table + SMALL_FRAME_BYTES && arena.admit(buffers);
  if (!scratch) return undefined;
  arena.join();

  const { integers: calls, numbers, singles } = scratch;
  calls[list / 4 + SUMS] = sums;
  for (let i = 0; i <= count; i++) calls[list / 4 + VECTOR + i] = buffers[i].address as number;
  const { runTasks } = scratch.kernels(dtype, variantFor(cost));
  const reals = array === Float32Array ? singles : numbers;
  const results: { re: number; im: number }[] = [];
  for (let i = 0; i < partners.length; i++) results.push({ re: 0, im: 0 });
  const began = startClock();
  let inProducts = 0;
  for (let start = 0; start < length; start += VECTOR_CHUNK) {
    const size = Math.min(VECTOR_CHUNK, length - start);
    for (let i = 0, at = table / 4; i < count; i++, at += CALL.length) {
      const isSource = i < sources.length;
      calls[at + CALL.flags] = isSource
        ? CALL_FLAGS.copy | (accumulates || i > 0 ? CALL_FLAGS.accumulate : 0)
        : CALL_FLAGS.multiply | CALL_FLAGS.conjugateLeft;
      calls[at + CALL.m] = 1;
      calls[at + CALL.n] = isSource ? size : 1;
      calls[at + CALL.k] = isSource ? 0 : size;
      if (isSource) writeOperand(calls, at + CALL.target, VECTOR, start, size, 1);
      else writeOperand(calls, at + CALL.target, SUMS, i - sources.length, 1, 1);
      writeOperand(calls, at + CALL.left, VECTOR + 1 + i, start, size, 1);
      writeOperand(calls, at + CALL.right, VECTOR, start, 1, size);
      numbers[(at + CALL.scale) / 2] = isSource ? weights[2 * i] : 1;
      numbers[(at + CALL.scale) / 2 + 1] = isSource ? weights[2 * i + 1] : 0;
    }
    inProducts += runTasks(count, table, list, 0, Number(began !== undefined), 0);
    for (let i = 0, at = (sums * parts) / bytes; i < results.length; i++, at += parts) {
      results[i].re += reals[at];
      if (parts === 2) results[i].im += reals[at + 1];
    }
  }
  if (began !== undefined) accountTasks(dtype, totals, began, inProducts);
  return results;
}
