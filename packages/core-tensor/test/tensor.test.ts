import {
  cpu,
  eye,
  full,
  ones,
  random,
  scope,
  sum,
  tensor,
  withDefaults,
  zeros,
} from "@unitensor/core-tensor";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";

const counting = (...shape) =>
  tensor(
    Float64Array.from({ length: shape.reduce((a, b) => a * b, 1) }, (_, i) => i),
    { shape },
  );

describe("creation", () => {
  test("from nested arrays, numbers and complex numbers", () => {
    const a = tensor([
      [1, 2, 3],
      [4, 5, 6],
    ]);
    expect([a.shape, a.strides, a.ndim, a.size, a.dtype, a.device]).toEqual([
      [2, 3],
      [3, 1],
      2,
      6,
      "float64",
      cpu,
    ]);
    expect(tensor(7).toArray()).toBe(7);
    expect(tensor([1, { re: 2, im: 3 }]).toArray()).toEqual([
      { re: 1, im: 0 },
      { re: 2, im: 3 },
    ]);
    expect(tensor([[], []]).shape).toEqual([2, 0]);
    expect([zeros([2]), ones([2]), full([2], 3), eye(2)].map((t) => t.toArray())).toEqual([
      [0, 0],
      [1, 1],
      [3, 3],
      [
        [1, 0],
        [0, 1],
      ],
    ]);
  });

  test("a typed array is shared", () => {
    const data = Float64Array.of(1, 2, 3, 4);
    const z = tensor(data, { shape: [2], dtype: "complex128" });
    data[3] = 9;
    z.set([0], 5);
    expect([z.get([1]), data[0], data[1]]).toEqual([{ re: 3, im: 9 }, 5, 0]);
  });

  test("defaults nest, and return after a throw", () => {
    const { device } = testDevice();
    const made = withDefaults({ device }, () =>
      withDefaults({ dtype: "float32" }, () => zeros([1])),
    );
    expect([made.device, made.dtype]).toEqual([device, "float32"]);
    expect(codeOf(() => withDefaults({ device }, () => zeros([-1])))).toBe("INVALID_SHAPE");
    expect(zeros([1]).device).toBe(cpu);
  });

  test("a seed gives the same numbers on every device, with the right moments", async () => {
    const x = random.normal([200_000], { seed: 1 });
    const remote = await random.normal([5], { seed: 1, device: testDevice().device }).read();
    expect(remote.toArray()).toEqual(x.slice(":5").toArray());
    expect(random.normal([5], { seed: 2 }).toArray()).not.toEqual(remote.toArray());
    const moment = (t, power) =>
      t.toTypedArray().reduce((total, value) => total + value ** power, 0) / t.size;
    // Each bound is five standard errors.
    expect(Math.abs(moment(x, 1))).toBeLessThan(0.012);
    expect(Math.abs(moment(x, 2) - 1)).toBeLessThan(0.016);
    expect(Math.abs(moment(x, 4) - 3)).toBeLessThan(0.11);
    expect(Math.abs(moment(random.uniform([200_000], { seed: 1 }), 2) - 1 / 3)).toBeLessThan(
      0.0034,
    );
  });
});

describe("views", () => {
  test.each([
    ["::-1", [4, 3, 2, 1, 0]],
    ["1:-1", [1, 2, 3]],
    ["-2:", [3, 4]],
    [":100:2", [0, 2, 4]],
    ["3:0:-2", [3, 1]],
    ["-100::-1", []],
    ["4:2", []],
  ])("slice %s follows Python", (range, expected) => {
    expect(counting(5).slice(range).toArray()).toEqual(expected);
  });

  test("views share memory, and clones do not", () => {
    const a = counting(2, 3);
    const copy = a.clone();
    a.permute([1, 0]).slice(-1).fill(-1);
    a.reshape([-1]).set([0], 9);
    expect(a.toArray()).toEqual([
      [9, 1, -1],
      [3, 4, -1],
    ]);
    expect(copy.slice("...", 2).toArray()).toEqual([2, 5]);
  });

  test("assign may overlap", () => {
    const a = counting(4);
    a.assign(a.slice("::-1"));
    expect(a.toArray()).toEqual([3, 2, 1, 0]);
  });

  test("any reshape of any view reads it in row-major order", () => {
    const ranges = fc.array(fc.constantFrom(":", "::-1", "::2", "1:", ":1"), {
      minLength: 3,
      maxLength: 3,
    });
    const order = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
    const property = fc.property(ranges, order, fc.nat(), (chosen, axes, pick) => {
      const view = counting(4, 6, 4)
        .slice(...chosen)
        .permute(axes);
      const divisors = [1, 2, 3, 4, 6, 8, 12].filter((n) => view.size % n === 0);
      const reshaped = view.reshape([divisors[pick % divisors.length], 1, -1]);
      const expected = Array.from({ length: view.size }, (_, i) => {
        const [, b, c] = view.shape;
        return (
          view.offset +
          Math.floor(i / (b * c)) * view.strides[0] +
          (Math.floor(i / c) % b) * view.strides[1] +
          (i % c) * view.strides[2]
        );
      });
      expect(reshaped.toArray().flat(2)).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("devices", () => {
  test("a tensor goes there and back, and a scope frees the rest", async () => {
    const { device, live } = testDevice();
    const total = scope(() => sum(counting(2, 3).permute([1, 0]).to(device).mul(2), { axis: 1 }));
    expect(live.size).toBe(1);
    expect(codeOf(() => total.toArray())).toBe("SYNC_READ_UNAVAILABLE");
    expect(codeOf(() => total.add(ones([3])))).toBe("DEVICE_MISMATCH");
    expect((await total.read()).toArray()).toEqual([6, 10, 14]);
    total.dispose();
    expect(live.size).toBe(0);
  });

  test("disposing of one view leaves the others", () => {
    const a = counting(2);
    const view = a.to(cpu);
    a.dispose();
    expect(codeOf(() => a.add(1))).toBe("DISPOSED");
    expect(view.toArray()).toEqual([0, 1]);
  });
});

test.each([
  ["INVALID_SHAPE", () => tensor([[1, 2], [3]])],
  ["INVALID_SHAPE", () => zeros([1.5])],
  ["INVALID_ARGUMENT", () => tensor(["1"])],
  ["INVALID_ARGUMENT", () => counting(2, 2).slice([0], [1])],
  ["INVALID_ARGUMENT", () => counting(2).slice("::0")],
  ["INVALID_ARGUMENT", () => counting(2).add([1, 2])],
  ["UNKNOWN_OPTION", () => zeros([1], { dType: "float32" })],
  ["LIMIT_EXCEEDED", () => zeros([1e6, 1e6])],
  ["LIMIT_EXCEEDED", () => zeros(Array(65).fill(1))],
  ["SHAPE_MISMATCH", () => tensor(new Float64Array(3), { shape: [2] })],
  ["SHAPE_MISMATCH", () => counting(6).reshape([4, -1])],
  ["SHAPE_MISMATCH", () => counting(2).add(counting(3))],
  ["SHAPE_MISMATCH", () => counting(2).item()],
  ["INVALID_AXIS", () => counting(2, 2).permute([0, 0])],
  ["INDEX_OUT_OF_RANGE", () => counting(2).get([2])],
  ["LOSSY_CAST", () => tensor({ re: 1, im: 1 }).item()],
  ["LOSSY_CAST", () => tensor({ re: 1, im: 1 }).astype("float64")],
  ["LOSSY_CAST", () => counting(2).fill({ re: 1, im: 1 })],
  ["LOSSY_CAST", () => zeros([2], { dtype: "float32" }).assign(counting(2))],
])("%s: %s", (code, call) => {
  expect(codeOf(call)).toBe(code);
});
