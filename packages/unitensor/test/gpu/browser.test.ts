import { afterAll, expect, onTestFinished, test } from "vitest";
import { openPage } from "./browser.ts";

const { run, close } = await openPage();
afterAll(close);

test("float64 arithmetic is IEEE 754's", async () => {
  expect(await run("arithmetic")).toEqual([]);
});

test("DMRG gives the CPU's energy, in level memory", async () => {
  const { onGpu, onCpu, usedBytes } = await run("dmrg", { length: 8, twist: 0, mixer: true });
  expect(Math.abs(onGpu - onCpu)).toBeLessThan(1e-10);
  expect(usedBytes.at(-1)).toBeLessThanOrEqual(usedBytes.at(-3));
});

test("the Krylov solvers agree with the dense methods", async () => {
  expect(await run("krylov")).toBeLessThan(1e-10);
});

test("a synchronous read is refused, and names read()", async () => {
  expect(await run("reads")).toEqual([
    expect.stringMatching(/^SYNC_READ_UNAVAILABLE: .*read\(\)/),
    [1, 2, 3],
  ]);
});

test("the codecs work on bytes, and paths are refused", async () => {
  expect(await run("files")).toEqual([
    ...Array(3).fill([[1.5, 2]]),
    expect.stringMatching(/^FILE_ACCESS: /),
  ]);
});

test("a lost device is an error, and a new one can be had", async () => {
  const lost = expect.stringMatching(/^DEVICE_LOST: /);
  expect(await run("loss")).toEqual([lost, lost, [1, 2, 3]]);
});

test("without an adapter, the error says what is needed", async () => {
  const plain = await openPage(["--disable-gpu"]);
  onTestFinished(plain.close);
  expect(await plain.run("open")).toMatch(/^NO_ADAPTER: .*browser with WebGPU/);
});
