// Builds the whole stack when npm installs this repository from a git URL, where there is no pnpm and no workspace.
// The root package then stands for `unitensor`, and finds the core in packages/node_modules.
import { execSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";

/** Each needs only those before it. */
const CORE = ["core-storage", "backend-cpu", "backend-webgpu", "core-tensor", "interop"];
const installed = (name) => join("packages/node_modules/@unitensor", name);
const manifestOf = (name) =>
  JSON.parse(readFileSync(join("packages", name, "package.json"), "utf8"));

function build(name) {
  execSync(manifestOf(name).scripts.build, { cwd: join("packages", name), stdio: "inherit" });
}

const isWorkspace =
  existsSync("node_modules/.pnpm") || process.env.npm_config_user_agent?.startsWith("pnpm");
// npm runs this twice: once as it installs the tools, and once as it packs.
if (!isWorkspace && !existsSync("packages/unitensor/dist/model.schema.json")) {
  rmSync("packages/node_modules", { recursive: true, force: true });
  mkdirSync(installed(""), { recursive: true });
  for (const name of CORE) {
    build(name);
    symlinkSync(resolve("packages", name), installed(name), "junction");
  }
  build("unitensor");
  // In the workspace, the root must not pass for the package whose name it shares.
  const root = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync(
    "package.json",
    JSON.stringify({ ...root, version: manifestOf("unitensor").version }, null, 2),
  );
  // A package holds no links.
  for (const name of CORE) {
    const { dependencies: _, devDependencies: __, ...manifest } = manifestOf(name);
    rmSync(installed(name));
    for (const folder of manifest.files)
      cpSync(join("packages", name, folder), join(installed(name), folder), { recursive: true });
    writeFileSync(join(installed(name), "package.json"), JSON.stringify(manifest, null, 2));
  }
}
