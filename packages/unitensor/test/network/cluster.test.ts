import { fileURLToPath } from "node:url";
import { bond, Network, UniTensor } from "unitensor";
import { joinCluster } from "unitensor/cluster";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { launch, launchers } from "#support/mpi.ts";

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
