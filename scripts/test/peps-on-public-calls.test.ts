import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../workspace.mjs";

// The import check sees files. Only the published types also lack the internal members of public classes.
test("the source of unitensor/peps compiles as a user's program would", () => {
  const top = join(root, "packages/unitensor");
  mkdirSync(join(top, ".cache"), { recursive: true });
  const folder = mkdtempSync(join(top, ".cache/peps-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of readdirSync(join(top, "src/peps"))) {
    const text = readFileSync(join(top, "src/peps", name), "utf8");
    writeFileSync(join(folder, name), text.replace(/"\.\.(\/mps)?\/index\.js"/g, '"unitensor$1"'));
  }
  const config = {
    extends: join(top, "tsconfig.json"),
    compilerOptions: { noEmit: true, rootDir: "." },
    include: ["*.ts"],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const { stdout, status } = spawnSync(
    process.execPath,
    [join(root, "node_modules/typescript/bin/tsc"), "-p", folder],
    { encoding: "utf8" },
  );
  expect([stdout, status]).toEqual(["", 0]);
});
