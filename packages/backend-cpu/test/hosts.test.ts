// The kernels in other runtimes, and under a limit on addresses.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { nodes } from "#support/nodes.ts";
import { fromPrograms } from "#support/programs.ts";

const program = fileURLToPath(new URL("host.mjs", import.meta.url));

function resultOf(command, args, env) {
  const { stdout, stderr, status } = spawnSync(command, args, {
    encoding: "utf8",
    env: {
      ...process.env,
      UNITENSOR_THREADS: "",
      DENO_NO_UPDATE_CHECK: "1",
      DO_NOT_TRACK: "1",
      ...env,
    },
    timeout: 60_000,
  });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const right = { sum: 2000, small: 3, product: 700 ** 3, large: expect.closeTo(300, 9) };

for (const [name, ...args] of [["deno", "run", "-A"], ["bun"]]) {
  const runtime = fromPrograms(`bin/${name}`);
  test.runIf(runtime)(`${name} computes on one thread, however many are asked for`, () => {
    for (const env of [{}, { UNITENSOR_THREADS: "2" }])
      expect(resultOf(runtime, [...args, program], env)).toEqual({ ...right, threads: 1 });
  });
}

describe.runIf(process.platform === "linux").each(nodes)("under ulimit -v, %s", (node) => {
  const limited = (kilobytes, env) =>
    resultOf("sh", ["-c", `ulimit -v ${kilobytes} && exec "$0" "$1"`, node, program], {
      UNITENSOR_THREADS: "1",
      ...env,
    });

  test("names the flag with which it runs", () => {
    const refusal = expect.stringMatching(
      /^OUT_OF_MEMORY (?!.*smaller).*--disable-wasm-trap-handler/,
    );
    expect(limited(8e6)).toMatchObject({ small: refusal, threads: 1 });
    expect(limited(8e6, { NODE_OPTIONS: "--disable-wasm-trap-handler" })).toMatchObject(right);
  });

  test("goes without its probes where one memory fits", () => {
    expect(limited(16e6)).toMatchObject(right);
  });
});
