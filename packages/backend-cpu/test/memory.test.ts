import { full, ones, scope, sum, tensor, zeros } from "@unitensor/core-tensor";
import { expect, test } from "vitest";

const churn = () => scope(() => void Array.from({ length: 80 }, () => full([5000], 7)));

test("memory that a user gave or has seen is never reused", () => {
  const given = new Float64Array(5000).fill(1);
  tensor(given).dispose();
  const seen = scope(() => ones([5000]).toTypedArray());
  churn();
  expect([given, seen].map((data) => data.every((value) => value === 1))).toEqual([true, true]);
});

test("reused memory shows nothing of its past", () => {
  churn();
  const fresh = zeros([4900]);
  const view = fresh.slice(":1");
  expect(sum(fresh).item()).toBe(0);
  const data = fresh.toTypedArray();
  expect(data.buffer.byteLength).toBe(8 * 4900);
  data[0] = 2;
  expect(view.item()).toBe(2);
});
