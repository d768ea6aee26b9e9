import { execFileSync } from "node:child_process";
import {
  configureCpu,
  conj,
  cpuInfo,
  greaterEqual,
  linalg,
  matmul,
  matrixTranspose,
  random,
} from "@unitensor/core-tensor";
import { BlockFactorization } from "@unitensor/core-tensor/blocks";
import { beforeAll, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { allDTypes } from "#support/matrices.ts";
import { scratchOf } from "../dist/wasm/scratch.js";

beforeAll(() => configureCpu({ blas: "off" }));

const bytesOf = (result) =>
  Buffer.concat((result.toBytes ? [result] : Object.values(result)).map((t) => t.toBytes()));

test.each(allDTypes)(
  "%s has the same bits on any number of threads, and with either tile",
  (dtype) => {
    const normal = (...shape) => random.normal(shape, { dtype, seed: shape[0] });
    const [square, batch] = [normal(270, 270), normal(7, 60, 50)];
    const work = [
      () => matmul(normal(301, 530), normal(530, 77)),
      () => matmul(matrixTranspose(normal(90, 33)), normal(90, 999)),
      () => matmul(normal(1, 900), normal(900, 1001)),
      () => matmul(normal(1001, 900), normal(900, 1)),
      () => linalg.svd(square),
      () => linalg.eigh(square.add(conj(matrixTranspose(square)))),
      () => linalg.qr(square),
      () => linalg.svd(normal(600, 130)),
      () => linalg.svd(batch),
      () => linalg.qr(batch),
      () => linalg.eig(batch.slice(":", ":50")),
    ];
    const [alone, ...others] = [
      { threads: 1, wide: false },
      { threads: 2 },
      { threads: 5, wide: true },
      { threads: 3 },
    ].map((options) => {
      configureCpu(options);
      expect(cpuInfo().threads).toBe(options.threads);
      return work.map((compute) => bytesOf(compute()));
    });
    for (const results of others)
      expect(results.map((bytes, i) => bytes.equals(alone[i]))).toEqual(work.map(() => true));
  },
);

test("workers follow when the shared memory grows", () => {
  configureCpu({ threads: 2 });
  const [row, wide] = [
    random.normal([8, 1000], { seed: 1 }),
    random.normal([1000, 9000], { seed: 2 }),
  ];
  const shared = bytesOf(matmul(row, wide));
  configureCpu({ threads: 1 });
  expect(shared.equals(bytesOf(matmul(row, wide)))).toBe(true);
});

test("an error in one matrix of a shared batch is the usual one", () => {
  configureCpu({ threads: 2 });
  const batch = random.normal([4, 80, 80], { seed: 1 });
  batch.set([2, 0, 0], Number.NaN);
  expect(codeOf(() => linalg.svd(batch))).toBe("NOT_FINITE");
});

test("a call that fails on any thread throws, and the next finds a new pool", () => {
  configureCpu({ threads: 2 });
  const a = random.normal([200, 200], { seed: 1 });
  const before = bytesOf(matmul(a, a));
  const outOfBounds = { kernel: "qr", args: [9, 9, 2 ** 32 - 64, 0, 0], cost: 1e6 };
  expect(codeOf(() => scratchOf(0, true).run("float64", [outOfBounds, outOfBounds]))).toBe(
    "WORKER_FAILED",
  );
  expect(bytesOf(matmul(a, a)).equals(before)).toBe(true);
});

const permission = process.allowedNodeEnvironmentFlags.has("--permission")
  ? "--permission"
  : "--experimental-permission";
test.each([
  ["workers let the process end", [], 1],
  [
    "the caller does all where no worker may start",
    [permission, "--allow-fs-read=*", "--no-warnings"],
    0,
  ],
])("%s", (_, flags, workers) => {
  const script = `import { matmul, ones, sum } from "@unitensor/core-tensor";
    let started = 0;
    process.on("worker", () => started++);
    matmul(ones([8, 8]), ones([8, 8]));
    await new Promise((resolve) => setTimeout(resolve));
    const early = started;
    const total = sum(matmul(ones([300, 300]), ones([300, 300]))).item();
    setTimeout(() => console.log(JSON.stringify([early, total, started])));`;
  const env = { ...process.env, UNITENSOR_THREADS: "2", UNITENSOR_BLAS: "off" };
  const printed = execFileSync(process.execPath, [...flags, "--input-type=module", "-e", script], {
    env,
    encoding: "utf8",
    timeout: 60_000,
  });
  expect(JSON.parse(printed)).toEqual([0, 300 ** 3, workers]);
});

test.each([1, 2])(
  "on %i threads, a batch that keeps some values has their vectors, and zeros for the rest",
  (threads) => {
    configureCpu({ threads });
    const input = random
      .normal([2, 70, 70], { seed: 1, dtype: "complex128" })
      .mul(random.uniform([2, 1, 1], { seed: 2, low: 1, high: 9 }));
    const matrices = [0, 4900].map((offset) => ({ offset, rows: 70, columns: 70 }));
    const [u, s, vh] = new BlockFactorization({ kind: "svd", matrices, keep: 90 }).run(input);
    const whole = linalg.svd(input);
    const least = s.toArray().sort((a, b) => b - a)[89];
    const kept = greaterEqual(s, least);
    expect(s.toArray()).toEqual(whole.s.toArray().flat());
    expect(
      linalg.norm(u.reshape([2, 70, 70]).sub(whole.u.mul(kept.reshape([2, 1, 70])))).item(),
    ).toBeLessThan(1e-13);
    expect(
      linalg.norm(vh.reshape([2, 70, 70]).sub(whole.vh.mul(kept.reshape([2, 70, 1])))).item(),
    ).toBeLessThan(1e-13);
  },
);
