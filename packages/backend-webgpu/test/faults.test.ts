import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gpuInfo, webgpu } from "@unitensor/backend-webgpu";
import { cpu, matmul, ones, tensor } from "@unitensor/core-tensor";
import { expect, onTestFinished, test } from "vitest";
import { codeOf, errorOf, rejectionOf } from "#support/errors.ts";
import { canRun } from "#support/programs.ts";

const home = fileURLToPath(new URL("..", import.meta.url));
const IMPORTS = `
  import { webgpu } from "@unitensor/backend-webgpu";
  import * as core from "@unitensor/core-tensor";`;
const REPORT = "await webgpu().catch(({ code, message }) => console.log(code, message));";

function runScript(script, { env, cwd = home, launcher = [] } = {}) {
  const [program, ...args] = [...launcher, process.execPath, "--input-type=module", "-e", script];
  return spawnSync(program, args, {
    cwd,
    encoding: "utf8",
    timeout: 100_000,
    env: { ...process.env, ...env },
  });
}

test("every call gives the same device, and only that has an adapter", async () => {
  const [first, second] = await Promise.all([webgpu(), webgpu()]);
  expect(first).toBe(second);
  expect(gpuInfo(first).adapter).toMatch(/\w/);
  expect(codeOf(() => gpuInfo(cpu))).toBe("INVALID_ARGUMENT");
});

test
  .runIf(process.platform === "linux")
  .each([
    { VK_DRIVER_FILES: join(home, "no-such-driver.json") },
    { UNITENSOR_ADAPTER: "no such adapter" },
  ])("with %o, the error says what to install", (env) => {
  const { stdout, status } = runScript(IMPORTS + REPORT, { env });
  expect(stdout).toMatch(/^NO_ADAPTER .*libvulkan1/s);
  expect(status).toBe(0);
});

/** What a copy of this package reports, beside a package `webgpu` that has this code, or beside none. */
function reportBeside(code) {
  const cwd = mkdtempSync(join(tmpdir(), "no-dawn-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const part of ["dist", "package.json"])
    cpSync(join(home, part), join(cwd, part), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(home, "node_modules/@unitensor"), join(cwd, "node_modules/@unitensor"));
  if (code) {
    mkdirSync(join(cwd, "node_modules/webgpu"));
    writeFileSync(join(cwd, "node_modules/webgpu/index.js"), code);
  }
  const { stdout } = runScript(`import { webgpu } from "./dist/index.js"; ${REPORT}`, {
    cwd,
    env: { NODE_PATH: "" },
  });
  return stdout;
}

test("without Dawn's package, this one loads and says how to get it", () => {
  expect(reportBeside()).toMatch(/^NO_ADAPTER .*npm install webgpu/s);
});

test("where Dawn needs a newer libstdc++, the error says so", () => {
  const report = reportBeside(
    `throw new Error("libstdc++.so.6: version 'GLIBCXX_3.4.30' not found");`,
  );
  expect(report).toMatch(/^NO_ADAPTER .*is installed.*GLIBCXX_3.4.30/s);
});

test.each([
  ["no work", "", 0],
  ["work pending", "work();", 0],
  ["a read that nobody awaits", "work().read();", 0],
  ["process.exit during a read", "work().read(); setTimeout(() => process.exit(3), 20);", 3],
  ["an uncaught error", "work(); throw new Error();", 1],
])("the process ends cleanly with %s", (_, ending, status) => {
  const ended = runScript(`${IMPORTS}
    const a = core.ones([64, 64], { device: await webgpu() });
    const work = () => Array.from({ length: 300 }, (_, i) => (i % 50 ? a.add(i) : core.matmul(a, a))).pop();
    ${ending}`);
  expect([ended.status, ended.signal]).toEqual([status, null]);
});

function refuseSomething(device) {
  const { queue, buffer } = ones([1], { device }).storage.impl;
  queue.dispatch({ code: "not WGSL", sources: 0, targets: 1 }, [buffer], Int32Array.of(1, 0), 1);
}

test("a refused dispatch voids the work since the last good read, and nothing older", async () => {
  const device = await webgpu();
  const old = tensor(
    [
      [1, 2],
      [3, 4],
    ],
    { device },
  );
  old.toArray();
  refuseSomething(device);
  const spoiled = matmul(old, old);
  const first = rejectionOf(spoiled.read());
  const builtOnIt = spoiled.add(1);
  expect(await Promise.all([first, rejectionOf(builtOnIt.read())])).toEqual([
    "DEVICE_FAILED",
    "DEVICE_FAILED",
  ]);

  expect(errorOf(() => spoiled.toArray()).message).toContain("WGSL");
  expect(codeOf(() => builtOnIt.mul(2))).toBe("DEVICE_FAILED");
  expect(matmul(old, old).toArray()).toEqual([
    [7, 10],
    [15, 22],
  ]);
});

test("work that was queued before a fault was known does not spoil later work", async () => {
  const device = await webgpu();
  const old = tensor([1, 2], { device });
  old.toArray();
  refuseSomething(device);
  const pending = rejectionOf(old.read());
  refuseSomething(device);
  expect(await pending).toBe("DEVICE_FAILED");
  expect((await old.add(old).read()).toArray()).toEqual([2, 4]);
});

// SwiftShader takes the process's own memory, on which Linux can set a limit.
test.runIf(canRun("prlimit") && /swiftshader/i.test(gpuInfo(await webgpu()).adapter))(
  "exhausted memory is an error at the next read, and the device recovers",
  () => {
    const { stdout, status } = runScript(
      `${IMPORTS}
      const device = await webgpu();
      const old = core.arange(3, { device }).add(1);
      old.toArray();
      const hoard = Array.from({ length: 40 }, () => core.empty([2 ** 24], { device }));
      for (const t of [old, hoard.at(-1)]) await t.read().catch(({ code }) => console.log(code));
      for (const t of hoard) t.dispose();
      console.log(old.add(old).toArray().join());`,
      { launcher: ["prlimit", `--data=${2 ** 31}`] },
    );
    expect([stdout, status]).toEqual(["OUT_OF_MEMORY\nOUT_OF_MEMORY\n2,4,6\n", 0]);
  },
);
