/** Runs a list of tasks: in the arena, on as many threads as pays, or in panels if it is too large for that. */
import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import { account, type BufferSpec, startClock } from "@unitensor/core-storage/backend";
import {
  CALL,
  CALL_FLAGS,
  stepsOfTasks,
  type TaskTable,
  TEMPORARIES,
} from "@unitensor/core-storage/internal";
import { runInPanels } from "../blocks/panels.js";
import { DEFAULT_LIMITS } from "../blocks/program.js";
import { shareOut } from "../blocks/shares.js";
import { COPY_COST } from "../blocks/steps.js";
import { settings, settingsFor, variantFor } from "../settings.js";
import type { Call } from "../wasm/calls.js";
import { aligned } from "../wasm/memory.js";
import { type Arena, Residence, SMALL_FRAME_BYTES, smallFrameAddress } from "./arena.js";

/** Reading an element of a thin product takes about as long as this many multiplications. */
const READ_COST = 2;

/** The real multiplications of some calls, and the elements that their products and their copies touch. */
type TaskTotals = Record<"multiplications" | "multiplied" | "copied", number>;

export function costOfTasks(
  dtype: FloatDType,
  { multiplications, multiplied, copied }: TaskTotals,
): number {
  return multiplications + dtypes[dtype].parts * (READ_COST * multiplied + COPY_COST * copied);
}

/** What was not spent on products counts as copies. */
export function accountTasks(
  dtype: FloatDType,
  { multiplications, multiplied, copied }: TaskTotals,
  began: number,
  inProducts: number,
): void {
  const { bytes } = dtypes[dtype];
  if (copied > 0) account("copy", began + inProducts, 0, 2 * copied * bytes);
  const start = copied > 0 ? performance.now() - inProducts : began;
  if (multiplied > 0) account("gemm", start, 2 * multiplications, multiplied * bytes);
}

export class CpuTasks {
  readonly #arena: Arena;
  readonly #dtype: FloatDType;
  readonly #table: TaskTable;
  /** Of each task, in real multiplications. */
  readonly #costs: number[] = [];
  readonly #totals = { multiplications: 0, multiplied: 0, copied: 0 };

  constructor(arena: Arena, dtype: FloatDType, table: TaskTable) {
    this.#arena = arena;
    this.#dtype = dtype;
    this.#table = table;
    const { parts } = dtypes[dtype];
    const { calls } = table;
    let at = 0;
    for (const end of table.ends) {
      let multiplications = 0;
      let multiplied = 0;
      let copied = 0;
      for (; at < end * CALL.length; at += CALL.length) {
        const m = calls[at + CALL.m];
        const n = calls[at + CALL.n];
        const k = calls[at + CALL.k];
        if (calls[at + CALL.flags] & CALL_FLAGS.multiply) {
          multiplications += parts * parts * m * n * k;
          multiplied += (m + n) * k + m * n;
        } else copied += m * n;
      }
      this.#costs.push(costOfTasks(dtype, { multiplications, multiplied, copied }));
      this.#totals.multiplications += multiplications;
      this.#totals.multiplied += multiplied;
      this.#totals.copied += copied;
    }
  }

  run(buffers: readonly Residence[]): void {
    const { calls, ends, temporaries } = this.#table;
    const { threads } = settingsFor(this.#totals.multiplications);
    const shares = threads > 1 ? shareOut(this.#costs, threads, (task) => task) : undefined;
    const { bytes } = dtypes[this.#dtype];
    let laneBytes = 0;
    for (const length of temporaries) laneBytes += aligned(length * bytes);
    // The frame has the calls, the addresses of the buffers, and the temporaries of each thread.
    const listOffset = aligned(4 * calls.length);
    const laneOffset = listOffset + aligned(4 * (TEMPORARIES + buffers.length));
    const lanes = shares && shares.length > 1 ? threads : 1;
    const frameBytes = laneOffset + lanes * laneBytes;
    const isSmall = !shares && frameBytes <= SMALL_FRAME_BYTES;
    const frame = isSmall ? undefined : new Residence("float64", frameBytes / 8);
    try {
      const scratch = this.#arena.admit(frame ? [...buffers, frame] : buffers);
      if (scratch === undefined) {
        this.#runInPanels(buffers);
        return;
      }
      const table = frame?.address ?? smallFrameAddress();
      const list = table + listOffset;
      const { integers } = scratch;
      integers.set(calls, table / 4);
      let entry = list / 4;
      let address = table + laneOffset;
      for (const length of temporaries) {
        integers[entry++] = address;
        address += aligned(length * bytes);
      }
      for (const buffer of buffers) integers[entry++] = buffer.address as number;
      const began = startClock();
      const timed = Number(began !== undefined);
      if (shares === undefined) {
        const { runTasks } = scratch.kernels(
          this.#dtype,
          variantFor(costOfTasks(this.#dtype, this.#totals)),
        );
        const inProducts = runTasks(calls.length / CALL.length, table, list, 0, timed, 0);
        if (began !== undefined) accountTasks(this.#dtype, this.#totals, began, inProducts);
        return;
      }
      const runs: Call[] = [];
      for (const { count, offset: task, cost } of shares) {
        const first = task === 0 ? 0 : ends[task - 1];
        const rows = table + 4 * CALL.length * first;
        const args = [ends[task + count - 1] - first, rows, list, lanes > 1 ? laneBytes : 0, timed];
        runs.push({ kernel: "runTasks", args, cost });
      }
      if (began === undefined) scratch.start(this.#dtype, runs);
      else {
        const times = scratch.run(this.#dtype, runs);
        const busy = Math.min(threads, times.length);
        accountTasks(
          this.#dtype,
          this.#totals,
          began,
          times.reduce((sum, time) => sum + time, 0) / busy,
        );
      }
    } finally {
      if (frame) this.#arena.free(frame);
    }
  }

  #runInPanels(buffers: readonly Residence[]): void {
    const { steps, constants, temporaries } = stepsOfTasks(this.#table);
    const { array, parts } = dtypes[this.#dtype];
    const specs: BufferSpec[] = [
      { role: "input", length: constants.length / 2 },
      ...temporaries.map((length) => ({ role: "temporary" as const, length })),
      ...buffers.map(({ length }) => ({ role: "output" as const, length })),
    ];
    const data = [array.from(constants.filter((_, i) => i % 2 < parts)) as FloatArray];
    for (const [i, buffer] of buffers.entries())
      data[1 + temporaries.length + i] = this.#arena.arrayOf(buffer);
    const program = { buffers: specs, steps, needsZeros: specs.map(() => false) };
    runInPanels(program, this.#dtype, settings(), DEFAULT_LIMITS.panelSide, data);
  }
}
