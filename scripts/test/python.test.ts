import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { prefixOfPythonWith, python } from "#support/python.ts";
import { root } from "../workspace.mjs";

describe.runIf(prefixOfPythonWith("numpy", "pytest", "ruff", "mypy"))("the Python package", () => {
  test.each([
    ["ruff check .", "."],
    ["ruff format --check .", "python"],
    ["mypy", "python"],
    ["pytest -q --tb=short", "python"],
  ])("passes %s", { timeout: 600_000 }, (command, folder) => {
    const { status, stdout, stderr } = spawnSync(python, ["-m", ...command.split(" ")], {
      cwd: join(root, folder),
      encoding: "utf8",
    });
    expect(status, stdout + stderr).toBe(0);
  });
});
