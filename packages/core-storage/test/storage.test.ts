import {
  DTypeError,
  promote,
  ShapeError,
  Storage,
  scope,
  UnitensorError,
} from "@unitensor/core-storage";
import { createDevice } from "@unitensor/core-storage/backend";
import { expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";

const dtype = "float64";

test("promotion follows NumPy", () => {
  const names = ["float32", "float64", "complex64", "complex128"];
  expect(names.map((a) => names.map((b) => names.indexOf(promote(a, b))))).toEqual([
    [0, 1, 2, 3],
    [1, 1, 3, 3],
    [2, 3, 2, 3],
    [3, 3, 3, 3],
  ]);
});

test("memory goes with the last handle", async () => {
  const { device, live } = testDevice();
  const first = Storage.from(Float64Array.of(1, 2), { device, dtype });
  const second = first.share();
  first.dispose();
  first.dispose();
  expect(codeOf(() => first.share())).toBe("DISPOSED");
  expect([...(await second.read())]).toEqual([1, 2]);
  second.dispose();
  expect(live.size).toBe(0);
});

test("a read in flight keeps its memory", async () => {
  const { device, live } = testDevice();
  const storage = Storage.from(Float64Array.of(3), { device, dtype });
  const pending = storage.read();
  storage.dispose();
  expect([...(await pending)]).toEqual([3]);
  expect(live.size).toBe(0);
});

test("a refused synchronous read names read()", () => {
  const error = errorOf(() =>
    Storage.allocate(1, { device: testDevice().device, dtype }).readSync(),
  );
  expect(error.code).toBe("SYNC_READ_UNAVAILABLE");
  expect(error.message).toContain("read()");
});

test("scope keeps what it returns, however nested, and frees the rest", () => {
  const { device, live } = testDevice();
  const make = () => Storage.allocate(1, { device, dtype });
  const before = make();
  const kept = scope(() => {
    scope(make);
    const cyclic = { list: [make()], map: new Map([["key", make()]]), self: undefined };
    cyclic.self = cyclic;
    return cyclic;
  });
  expect([before, kept.list[0], kept.map.get("key")].map((storage) => storage.disposed)).toEqual([
    false,
    false,
    false,
  ]);
  expect(live.size).toBe(3);
  expect(() =>
    scope(() => {
      make();
      throw new RangeError("mine");
    }),
  ).toThrow(RangeError);
  expect(live.size).toBe(3);
  expect(codeOf(() => scope(async () => make()))).toBe("ASYNC_CALLBACK");
});

test("bad arguments get coded errors", () => {
  const { device } = testDevice();
  expect(codeOf(() => Storage.allocate(2 ** 31, { device, dtype }))).toBe("LIMIT_EXCEEDED");
  expect(codeOf(() => Storage.allocate(-1, { device, dtype }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => Storage.allocate(1, { device: "cpu", dtype }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => Storage.from(new Float32Array(1), { device, dtype }))).toBe("DTYPE_MISMATCH");
  expect(codeOf(() => createDevice({ name: "half" }))).toBe("INVALID_ARGUMENT");
  expect(errorOf(() => Storage.allocate(1, { device, dtype: "flaot64" })).message).toContain(
    'nearest is "float64"',
  );
  expect(errorOf(() => Storage.allocate(1, { device, dtype, zerod: true })).message).toContain(
    'nearest is "zeroed"',
  );
});

test("errors belong to their own class and to the base", () => {
  const error = new ShapeError("INVALID_SHAPE", "text");
  expect(
    [ShapeError, UnitensorError, Error, DTypeError].map((type) => error instanceof type),
  ).toEqual([true, true, true, false]);
  expect(new Error("text") instanceof UnitensorError).toBe(false);
});
