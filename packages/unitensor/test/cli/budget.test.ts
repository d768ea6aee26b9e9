import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { bin, interrupted, sweepsIn, unitensor } from "./command.ts";
import { longChain, withoutTimes } from "./long-chain.ts";

function setUp(text = longChain) {
  const at = scratchFolder();
  writeFileSync(at("model.yaml"), text);
  const plain = ["run", at("model.yaml"), "--json"];
  return { at, plain, bound: [...plain, "--max-memory", "1MB", "--scratch", at("scratch")] };
}

test("a run past its budget says so, gives the same results, and leaves nothing behind", () => {
  const quench = "quench: { apply: [Sz, 20], time: 0.1, step: 0.05, truncate: { maxDim: 48 } }";
  const { at, plain, bound } = setUp(`${longChain}\n${quench}`);
  const [wanted, found] = [plain, bound].map((args, i) =>
    unitensor([...args, "--out", at(`out${i}`)]),
  );
  expect(wanted.stderr).toMatch(/It expects about \d+ MB of memory, and no disk/);
  expect(found.stderr).toContain("It expects to fill its memory budget of 1 MB, and to put about ");
  expect(withoutTimes(found.stdout)).toEqual(withoutTimes(wanted.stdout));
  expect(readdirSync(at("scratch"))).toEqual([]);
});

test("the run after a kill removes the scratch file, and ends at the unbroken energy", async () => {
  const { at, plain, bound } = setUp();
  const args = [...bound, "--out", at("out")];
  await interrupted(args, (stderr) => sweepsIn(stderr).length >= 3, "SIGKILL", 20);
  expect(readdirSync(at("scratch"))).toHaveLength(1);
  const [found, wanted] = [[...args, "--resume"], plain].map((own) =>
    JSON.parse(unitensor(own).stdout),
  );
  expect(found.energy).toBeCloseTo(wanted.energy, 9);
  expect(readdirSync(at("scratch"))).toEqual([]);
});

test.skipIf(process.platform === "win32")(
  "a full scratch disk ends the run with its checkpoint whole",
  () => {
    const { at, plain, bound } = setUp();
    const args = [...bound, "--out", at("out")];
    // No file may pass 2400 blocks of 512 bytes, which the early checkpoints keep to.
    const limited = ["-c", 'ulimit -f 2400; exec "$@"', "sh", process.execPath, bin, ...args];
    const { status, stderr } = spawnSync("sh", limited, { encoding: "utf8" });
    expect([status, stderr.trim().split("\n").at(-1)]).toEqual([
      1,
      expect.stringMatching(/^The scratch folder .* is full/),
    ]);
    expect(readdirSync(at("scratch"))).toEqual([]);
    const resumed = unitensor([...args, "--resume"]);
    expect(resumed.stderr).toMatch(/resumed after sweep [1-9]/);
    expect(JSON.parse(resumed.stdout).energy).toBeCloseTo(
      JSON.parse(unitensor(plain).stdout).energy,
      9,
    );
  },
);

test.each([
  [["--max-memory", "lots"], 2, /such as 400MB/],
  [["--max-memory", "1e999"], 2, /such as 400MB/],
  [["--max-memory", "-4GB"], 2, /such as 400MB/],
  [["--max-memory", "20kB"], 2, /One step needs at least .* the memory budget is 20 kB/],
  [["--max-memory", "300K"], 1, /One step needs at least .* the memory budget is 307200/],
  [["--scratch", `${bin}/folder`], 2, /--scratch: the scratch folder .* cannot be written to/],
])("%j is refused", (flags, status, message) => {
  expect(unitensor([...setUp().plain, ...flags])).toMatchObject({
    status,
    stderr: expect.stringMatching(message),
  });
});

test("a run that no disk could hold is refused at once", () => {
  const { plain } = setUp(
    longChain.replace("length: 48", "length: 20000").replace("maxDim: 64", "maxDim: 15000"),
  );
  expect(unitensor(plain)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/scratch folder must take at least [\d.]+ TB/),
  });
});

test("a later stage that has no room is refused before the first sweep", () => {
  const quench = "quench: { apply: [Sz, 20], time: 0.1, step: 0.05, truncate: { maxDim: 2000 } }";
  const { status, stderr } = unitensor(setUp(`${longChain}\n${quench}`).bound);
  expect([status, sweepsIn(stderr)]).toEqual([2, []]);
  expect(stderr).toMatch(/One step needs at least .* at 2000 states/);
});

test("the budget follows the memory that SLURM has granted", () => {
  const { at, plain } = setUp();
  const { stderr } = unitensor(plain, {
    SLURM_MEM_PER_CPU: "1",
    SLURM_CPUS_ON_NODE: "2",
    TMPDIR: at(""),
  });
  expect(stderr).toContain("It expects to fill its memory budget of 1.68 MB");
});

test("without a temporary folder, only a run that asks for a budget is refused", () => {
  const { at, plain } = setUp();
  const env = { TMPDIR: at("missing") };
  expect(unitensor(plain, env).status).toBe(0);
  expect(unitensor([...plain, "--max-memory", "1GB"], env)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/temporary folder .*missing does not exist/),
  });
});

test("without a scratch folder, a run that outgrows the machine is refused at once", () => {
  const { at, plain } = setUp(
    longChain.replace("length: 48", "length: 20000").replace("maxDim: 64", "maxDim: 15000"),
  );
  expect(unitensor(plain, { TMPDIR: at("missing") }).stderr).toMatch(
    /needs [\d.]+ TB, but this machine has/,
  );
});

test("a finished run opens again under a budget that is too small for its steps", () => {
  const { at, plain } = setUp();
  const args = [...plain, "--out", at("out")];
  const [wanted, found] = [args, [...args, "--resume", "--max-memory", "300K"]].map((own) =>
    unitensor(own),
  );
  expect(found.stderr).not.toContain("It expects");
  expect(JSON.parse(found.stdout).energy).toBe(JSON.parse(wanted.stdout).energy);
});
