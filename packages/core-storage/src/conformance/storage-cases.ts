/** Cases for storage: its contents, and the order of its writes and frees among queued ops. */
import { backendOf, type Device } from "../device.js";
import { hostArray, readElement, writeElement } from "../dtypes/elements.js";
import type { DType, HostArray, Scalar } from "../dtypes/types.js";
import { Storage } from "../storage.js";
import { type Bench, expectValues, held } from "./arrays.js";
import { allDTypes, type ConformanceCase, caseOf } from "./case.js";

function fill(dtype: DType, data: HostArray, length: number, value: number): HostArray {
  for (let i = 0; i < length; i++) writeElement(dtype, data, i, held(dtype, value));
  return data;
}

const onesOf = (dtype: DType, length: number): HostArray =>
  fill(dtype, hostArray(dtype, length), length, 1);

async function expectAll(what: string, storage: Storage, value: number): Promise<void> {
  const { dtype, length } = storage;
  for (const data of [await storage.read(), storage.impl.readSync?.()]) {
    if (data === undefined) continue;
    const found = Array.from({ length }, (_, i) => readElement(dtype, data, i) as Scalar);
    expectValues(what, found, Array(length).fill(held(dtype, value)), 0);
  }
}

async function checkContents(bench: Bench, dtype: DType, length: number): Promise<void> {
  const other = bench.array(dtype, [length]);
  // A pool may hand out the memory again at once, or only when a read has emptied the queue.
  for (const waits of [false, true, false]) {
    if (waits) await other.read();
    using storage = Storage.allocate(length, { device: bench.device, dtype });
    await expectAll("In new zeros", storage, 0);
    const data = onesOf(dtype, length);
    storage.impl.write(data);
    fill(dtype, data, length, 0);
    await expectAll("After a write whose array then changed", storage, 1);
    // A back end that adopts host arrays shares its memory by design.
    if (backendOf(bench.device).adopt) continue;
    for (const seen of [await storage.read(), storage.impl.readSync?.()])
      if (seen) fill(dtype, seen, length, 0);
    await expectAll("After the array that a read returned has changed", storage, 1);
  }
}

/** Nothing is read until the end, so all of it may wait in the queue. */
function queueWork(bench: Bench, dtype: DType, length: number): void {
  const { device } = bench;
  const backend = backendOf(device);
  const ones = Array(length).fill(1);
  const [source, early, late, orphan] = Array.from({ length: 4 }, () =>
    bench.array(dtype, [length]),
  );

  backend.copy(source.view, early.view);
  early.expect(source.values);
  backend.copy(source.view, late.view);
  for (const array of [source, late]) {
    array.view.storage.write(onesOf(dtype, length));
    array.expect(ones);
  }

  {
    using freed = Storage.from(onesOf(dtype, length), { device, dtype, length });
    backend.copy({ ...source.view, storage: freed.impl }, orphan.view);
    orphan.expect(ones);
  }
  // This may take the memory that was just freed.
  bench.array(dtype, [length]);
}

export function storageCases(device: Device): ConformanceCase[] {
  return [
    ...allDTypes.map((dtype) =>
      caseOf(`storage ${dtype}`, device, 0, async (bench) => {
        for (const length of [0, 1, 1001]) await checkContents(bench, dtype, length);
      }),
    ),
    ...allDTypes
      .filter((dtype) => backendOf(device).supports("copy", dtype))
      .map((dtype) => caseOf(`queue ${dtype}`, device, 0, (bench) => queueWork(bench, dtype, 67))),
  ];
}
