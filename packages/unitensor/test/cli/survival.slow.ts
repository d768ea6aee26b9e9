// What a run folder must outlast: full disks, closed pipes, other runs, and files that were tampered with.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { load } from "unitensor/io";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { launch, launchers } from "#support/mpi.ts";
import { bin, unitensor } from "./command.ts";
import { FOUR_SITES, model } from "./four-sites.ts";

const endless = `${model.replace("length: 4", "length: 30").replace("256", "16")}  tolerance: 0\n  maxSweeps: 100000\n`;

function project(text = model) {
  const at = scratchFolder();
  writeFileSync(at("model.yaml"), text);
  const args = ["run", at("model.yaml"), "--json", "--out", at("out"), "--resume"];
  const read = (name) => readFileSync(at(`out/${name}`), "utf8");
  return {
    at,
    args,
    read,
    run: () => unitensor(args),
    inShell: (line) =>
      spawnSync("sh", ["-c", line, process.execPath, bin, ...args], { encoding: "utf8" }),
    expectWhole() {
      expect(JSON.parse(read("results.json")).energy).toBeCloseTo(FOUR_SITES, 11);
      expect(read("report.html")).toContain("</html>");
      expect(readdirSync(at("out")).filter((name) => name.startsWith("."))).toEqual([]);
    },
  };
}

/** A run that has made a sweep, or has ended. */
async function started(args) {
  const child = spawn(process.execPath, [bin, ...args]);
  onTestFinished(() => child.kill("SIGKILL"));
  const closed = once(child, "close");
  const own = { child, closed, stderr: "" };
  await new Promise((resolve) => {
    closed.then(resolve);
    child.stderr.on("data", (chunk) => {
      own.stderr += chunk;
      if (/^ +\d+ +-\d/m.test(own.stderr)) resolve();
    });
  });
  return own;
}

test.each([0, 1, 8])("a run that can write only %i blocks goes on once there is room", (blocks) => {
  const { inShell, run, expectWhole } = project();
  const { status, stderr } = inShell(`ulimit -f ${blocks}; "$0" "$@"`);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Nothing was changed")]);
  expect(stderr).not.toContain("    at ");
  expect(run().status).toBe(0);
  expectWhole();
});

test("the empty record that the first release left on a full disk does not spoil a folder", () => {
  const { at, run, expectWhole } = project();
  mkdirSync(at("out"));
  writeFileSync(at("out/run.json"), "");
  run();
  expectWhole();
});

test.each(["| true", "2>&1 | head -1", "2>&1 | true", ">/dev/full"])(
  "a run with %s keeps its files",
  (ending) => {
    const { inShell, expectWhole } = project();
    expect(inShell(`"$0" "$@" ${ending}`).status).toBe(ending.includes("full") ? 1 : 0);
    expectWhole();
  },
);

test("a folder behind a link and .. has all its files in one place", () => {
  const { at } = project();
  mkdirSync(at("scratch/runs"), { recursive: true });
  symlinkSync("scratch/runs", at("runs"));
  expect(unitensor(["run", at("model.yaml"), "--out", `${at("runs")}/../out`]).status).toBe(0);
  expect([existsSync(at("scratch/out/report.html")), existsSync(at("out"))]).toEqual([true, false]);
});

test("a second run is refused, also while the first is suspended, but not once it is killed", async () => {
  const { args, run } = project(endless);
  const { child, closed } = await started(args);
  const refusal = {
    status: 2,
    stderr: expect.stringContaining(`another run, with the process number ${child.pid}`),
  };
  expect(run()).toMatchObject(refusal);
  child.kill("SIGSTOP");
  expect(run()).toMatchObject(refusal);
  child.kill("SIGKILL");
  await closed;
  expect((await started(args)).stderr).toContain("resumed after sweep");
});

test("of runs that start at once, one gets the folder", async () => {
  const { args } = project(endless);
  const runs = await Promise.all([args, args, args].map(started));
  expect(runs.map(({ child }) => child.exitCode).sort()).toEqual([2, 2, null]);
});

test("the lock of another machine holds while it is touched", async () => {
  const { at, args, run, expectWhole } = project();
  const lock = at("out/.unitensor-0123-7-7--0.lock");
  mkdirSync(at("out"));
  writeFileSync(lock, "");
  const heartbeat = setInterval(() => utimesSync(lock, new Date(), new Date()), 200);
  const { stderr } = await started(args).finally(() => clearInterval(heartbeat));
  expect(stderr).toContain("another run, on another machine");
  utimesSync(lock, 0, Date.now() / 1000 - 29);
  run();
  expectWhole();
});

test("a run whose lock was taken writes nothing more", async () => {
  const { at, args } = project(endless);
  const first = await started(args);
  for (const name of readdirSync(at("out")).filter((own) => own.endsWith(".lock")))
    rmSync(at(`out/${name}`));
  expect([(await first.closed)[0], first.stderr]).toEqual([
    2,
    expect.stringContaining("lock of this run is gone"),
  ]);
});

test.each(launchers)("ranks under $name that have no scan to share are not refused", (launcher) => {
  const { args, read } = project(endless.replace("100000", "12"));
  const { status, stderr } = launch(launcher, 2, [bin, ...args]);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(read("results.json")).sweeps.length).toBeGreaterThanOrEqual(12);
});

test.each(launchers)("a second job under $name is refused", async (launcher) => {
  const { args } = project(endless);
  const [program, ...options] = launcher.command;
  const env = { ...process.env, ...launcher.env };
  const first = spawn(program, [...options, "-n", "2", process.execPath, bin, ...args], { env });
  const closed = once(first, "close");
  await new Promise((resolve) =>
    first.stderr.on("data", (chunk) => chunk.includes("sweep") && resolve()),
  );
  const { status, stderr } = launch(launcher, 2, [bin, ...args]);
  first.kill();
  await closed;
  expect([status > 0, stderr]).toEqual([true, expect.stringContaining("in use by another run")]);
});

test.each(["ground", "excited-1", "evolved"])(
  "a finished %s state is refused if it is cut short, and computed again if it is gone",
  async (stage) => {
    const { at, run, read } = project(
      `${model}excited: 1\nquench: { from: ground, time: 1, steps: 2 }`,
    );
    run();
    const [file, before] = [at(`out/${stage}.safetensors`), read("results.json")];
    truncateSync(file, 200);
    expect(run()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(`${stage}.safetensors.*corrupt`),
    });
    expect(read("results.json")).toBe(before);
    rmSync(file);
    expect(run()).toMatchObject({ status: 0, stderr: expect.stringContaining("is missing") });
    expect((await load(file)).norm()).toBeCloseTo(1, 10);
  },
);

test("an edited point.json is computed again, and an edited run.json is refused", () => {
  const { at, run, read, expectWhole } = project();
  run();
  const { settings, result, checksum } = JSON.parse(read("point.json"));
  for (const edited of [
    null,
    { settings },
    { settings, result: {} },
    { settings, result: { ...result, local: [null] } },
    {
      settings,
      result: { ...result, excited: [{ ...result, local: [{ op: "Sz", re: [], im: [] }] }] },
    },
    { settings, checksum, result: { ...result, energy: 7 } },
  ]) {
    writeFileSync(at("out/point.json"), JSON.stringify(edited));
    expect(run()).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("edited or damaged"),
    });
    expectWhole();
  }
  writeFileSync(at("out/run.json"), '{ "version": 1, "points": { ".": null } }');
  expect(run().status).toBe(2);
});
