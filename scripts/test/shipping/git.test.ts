import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { manifestIn, packages, root } from "../../workspace.mjs";
import { canInstallPython, expectCommand, expectExamples, expectPythonScan } from "./jobs.ts";
import { copyRepository, MINUTES, npmInstall, projects, run } from "./outside.ts";

const newProject = projects();
const top = manifestIn(join(root, "packages/unitensor"));

test("the root's manifest stands for unitensor", () => {
  const { exports, dependencies, optionalDependencies } = manifestIn(root);
  expect(exports).toEqual(
    JSON.parse(JSON.stringify(top.exports).replaceAll(/(?<=:)"\.\//g, '"./packages/unitensor/')),
  );
  expect(optionalDependencies).toEqual(top.optionalDependencies);
  const outside = packages
    .flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}))
    .filter(([, range]) => !range.startsWith("workspace:"));
  expect(dependencies).toEqual(Object.fromEntries(outside));
});

test("npm installs the full stack from git", { timeout: 15 * MINUTES }, async () => {
  const repository = await copyRepository(newProject("repository"));
  const project = newProject("project");
  await npmInstall(project, `git+${pathToFileURL(repository)}`);
  await expectExamples(project, "unitensor");
  expect(await expectCommand(project)).toMatchObject({ unitensor: top.version });

  expect(manifestIn(join(project, "node_modules/unitensor")).version).toBe(top.version);

  const entries = Object.keys(top.exports).filter((path) => top.exports[path].types);
  const imports = entries.map((path) => `import "unitensor${path.slice(1)}";`).join("");
  await run(project, process.execPath, "--input-type=module", "--eval", imports);
  await run(project, "npx", "--no", "unitensor", "init", "hubbard");
  if (canInstallPython)
    await expectPythonScan(project, `git+${pathToFileURL(repository)}#subdirectory=python`);
});
