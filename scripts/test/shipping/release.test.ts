// Rehearses the releases, in a copy of the repository, on a registry of its own.
import { cpSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { runServer } from "verdaccio";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { manifestIn, packages, root } from "../../workspace.mjs";
import { expectCommand, expectExamples } from "./jobs.ts";
import {
  commitAll,
  copyRepository,
  MINUTES,
  npmInstall,
  pnpm,
  projects,
  run,
  write,
} from "./outside.ts";

const newProject = projects();
const CORE = packages.map(({ manifest }) => manifest.name).filter((name) => name !== "unitensor");
const repository = newProject("repository");
const server = await startRegistry();
const registry = `http://127.0.0.1:${server.address().port}/`;

async function startRegistry() {
  const storage = newProject("registry");
  const server = await runServer({
    self_path: storage,
    storage,
    web: { enable: false },
    uplinks: {},
    packages: { "**": { access: "$all", publish: "$all" } },
    log: { type: "stdout", level: "error" },
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

const published = async (name) => (await fetch(registry + name)).json();

const tags = async () => (await run(repository, "git", "tag")).split("\n").filter(Boolean);

/** Does what the release workflow does, and gives the versions that came of it. */
async function release(name, level) {
  const before = await tags();
  write(repository, { ".changeset/next.md": `---\n"${name}": ${level}\n---\n\nA change.\n` });
  await pnpm(repository, "run", "release:version");
  await commitAll(repository);
  await pnpm(repository, "run", "release", "--registry", registry);
  const added = (await tags()).filter((tag) => !before.includes(tag));
  const versions = Object.fromEntries(added.map((tag) => tag.split(/(?!^)@/)));
  for (const [each, version] of Object.entries(versions))
    expect((await published(each))["dist-tags"].latest).toBe(version);
  return versions;
}

/** The core comes from our registry, and other packages from the usual one. */
async function runInstalled(version, overrides = {}) {
  const project = newProject(`on-${version}`, { overrides });
  const { tarball } = (await published("unitensor")).versions[version].dist;
  await npmInstall(project, `--@unitensor:registry=${registry}`, tarball);
  await expectExamples(project, "unitensor");
  return expectCommand(project);
}

const allOfCore = (version) => Object.fromEntries(CORE.map((name) => [name, version]));
const versionOf = (folder) => manifestIn(join(repository, "packages", folder)).version;

beforeAll(async () => {
  await copyRepository(repository);
  for (const { folder } of packages)
    cpSync(join(folder, "dist"), join(repository, relative(root, folder), "dist"), {
      recursive: true,
    });
  await pnpm(repository, "install", "--prefer-offline", "--frozen-lockfile");
  write(repository, { ".npmrc": `${registry.replace("http:", "")}:_authToken=rehearsal\n` });
}, 5 * MINUTES);

afterAll(() => server.close());

describe("in turn", { timeout: 5 * MINUTES }, () => {
  test("all packages are published", async () => {
    expect(await release("unitensor", "patch")).toEqual({
      ...allOfCore(versionOf("core-tensor")),
      unitensor: versionOf("unitensor"),
    });
  });

  test("the core is released alone, and the published unitensor runs on it", async () => {
    const [unitensor, before] = [versionOf("unitensor"), versionOf("core-tensor")];
    const versions = await release("@unitensor/backend-cpu", "minor");
    const core = versionOf("core-tensor");
    expect(core).not.toBe(before);
    expect(versions).toEqual(allOfCore(core));
    expect(await runInstalled(unitensor)).toMatchObject({ unitensor, core });
  });

  test("unitensor is released alone, and runs on the oldest core in its range", async () => {
    const versions = await release("unitensor", "minor");
    const unitensor = versionOf("unitensor");
    expect(versions).toEqual({ unitensor });
    expect(readFileSync(join(repository, "packages/unitensor/CHANGELOG.md"), "utf8")).toContain(
      `## ${unitensor}`,
    );

    await release("@unitensor/core-tensor", "patch");
    const { dependencies } = (await published("unitensor")).versions[unitensor];
    const [, core] = /^\^(.*)/.exec(dependencies["@unitensor/core-tensor"]);
    expect(core).not.toBe(versionOf("core-tensor"));
    expect(await runInstalled(unitensor, allOfCore(core))).toMatchObject({ unitensor, core });
  });

  test("a major release of the core is one of unitensor too, which re-exports it", async () => {
    const major = (folder) => Number.parseInt(versionOf(folder), 10);
    const before = major("unitensor");
    write(repository, {
      ".changeset/next.md": '---\n"@unitensor/core-tensor": major\n---\n\nA change.\n',
    });
    await pnpm(repository, "run", "release:version");
    expect(major("unitensor")).toBe(before + 1);
  });
});
