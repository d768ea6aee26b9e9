import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { bond, Network, UniTensor } from "unitensor";
import { joinCluster } from "unitensor/cluster";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { launch, launchers, otherLaunchers } from "#support/mpi.ts";

const program = fileURLToPath(new URL("rank.mjs", import.meta.url));

test("without a launcher, there is one rank", async () => {
  const cluster = joinCluster();
  expect(cluster).toMatchObject({ rank: 0, size: 1, library: null });
  const network = new Network({ tensors: { A: ["i"], B: ["i"] } });
  const options = { labels: ["i"], bonds: [bond({ dim: 7 })] };
  const A = UniTensor.ones(options);
  expect((await cluster.contract(network, { A, B: A })).item()).toBe(7);
  expect(await cluster.map([2, 3], (item) => item ** 2)).toEqual([4, 9]);
  expect(await rejectionOf(cluster.map([0], () => ({ A })))).toBe("INVALID_ARGUMENT");
  expect(await rejectionOf(cluster.map([0], () => cluster.map([], () => 0)))).toBe(
    "INVALID_ARGUMENT",
  );
  const B = UniTensor.ones({ ...options, requiresGrad: true });
  expect(await rejectionOf(cluster.contract(network, { A, B }))).toBe("NOT_DIFFERENTIABLE");
});

describe.each(launchers)("two ranks under $name", (launcher) => {
  test("share slices and jobs, and all hear of a refusal", () => {
    const { status, stdout, stderr } = launch(launcher, 2, [program, "work"]);
    expect(status, stderr).toBe(0);
    const reports = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .sort((a, b) => a.rank - b.rank);
    expect(reports).toEqual(
      ["INVALID_ARGUMENT", "RANK_FAILED"].map((missing, rank) => ({
        rank,
        size: 2,
        library: expect.stringContaining(launcher.name),
        isRight: true,
        hasWorked: true,
        mapped: [9, 16, 25].map((square, index) => ({ square, index, rank: index % 2 })),
        refusals: [missing, ...Array(4).fill("RANKS_DISAGREE")],
      })),
    );
  });

  test.each([
    ["throws", "planted fault"],
    ["leaves", "the end of the program"],
    ["dies", ""],
  ])("end with an error if one %s", (scenario, cause) => {
    const { status, stdout, stderr } = launch(launcher, 2, [program, scenario]);
    expect(status).toBeGreaterThan(0);
    expect(stdout).not.toContain('"finished"');
    expect(stderr).toContain(cause);
  });

  test("detect the other library, or none", () => {
    const others = launchers.filter((other) => other !== launcher);
    for (const [MPI_LIBRARY, code] of [
      ...others.map(({ library }) => [library, "MPI_MISMATCH"]),
      ["libm.so.6", "MPI_UNAVAILABLE"],
    ]) {
      const { status, stderr } = launch(launcher, 2, [program, "work"], { MPI_LIBRARY });
      expect(status).toBeGreaterThan(0);
      expect(stderr).toContain(code);
    }
  });
});

test.each(otherLaunchers)(
  "under $name, two ranks find their own library, and end well",
  (launcher) => {
    const { status, stdout, stderr } = launch(launcher, 2, [program, "work"]);
    expect(status, stderr).toBe(0);
    const reports = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(reports).toMatchObject(
      Array(2).fill({ size: 2, isRight: true, library: expect.stringContaining(launcher.version) }),
    );
  },
);

describe("a variable that no launcher has set", () => {
  const joined = (env) =>
    spawnSync(
      process.execPath,
      [
        "--input-type=module",
        "-e",
        'import { joinCluster } from "unitensor/cluster"; console.log(joinCluster().size)',
      ],
      { encoding: "utf8", env: { ...process.env, MPI_LIBRARY: "libm.so.6", ...env } },
    );

  test.each([
    { PMIX_MCA_gds: "hash" },
    { SLURM_STEP_NUM_TASKS: "1" },
    { PMI_RANK: "0", PMI_SIZE: "1" },
  ])("leaves the process alone if it is %j", (env) => expect(joined(env).stdout).toBe("1\n"));

  test.each(["SLURM_STEP_NUM_TASKS", "PALS_RANKID", "PMIX_RANK", "PMI_ID"])(
    "gives an error that says to unset %s",
    (name) => expect(joined({ [name]: "4" }).stderr).toContain(`run it alone with: unset ${name}`),
  );
});
