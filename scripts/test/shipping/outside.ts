// Folders and commands as a user has them, with nothing of this checkout in reach.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";
import { manifestIn, root } from "../../workspace.mjs";

export const MINUTES = 60_000;

const SET_BY_TOOLS =
  /^(npm_(package|lifecycle|execpath|node_execpath|command|config_(user_agent|local_prefix|call|package|yes))|pnpm_(script|package)|node_(path|options|env)$|init_cwd|vitest|unitensor_|force_color)/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SET_BY_TOOLS.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  NO_COLOR: "1",
};

/** Gives what the command prints. */
export async function run(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export const pnpm = (cwd, ...args) =>
  run(cwd, "npx", "-y", manifestIn(root).packageManager, ...args);

export const npmInstall = (cwd, ...args) =>
  run(cwd, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args);

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === "string" ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** Gives a function that makes an empty project. All go when the file's tests end. */
export function projects() {
  const parent = mkdtempSync(join(tmpdir(), "unitensor-"));
  afterAll(() => rmSync(parent, { recursive: true, force: true }), 2 * MINUTES);
  return (name, manifest = {}) =>
    write(join(parent, name), { "package.json": { private: true, type: "module", ...manifest } });
}

export async function commitAll(folder) {
  await run(folder, "git", "add", "--all");
  await run(folder, "git", "commit", "--quiet", "--message", "Keep all");
}

/** Makes a repository of the working tree, so that uncommitted changes are tested too. */
export async function copyRepository(folder) {
  const files = await run(
    root,
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  );
  for (const file of files.split("\0").filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, file), join(folder, file));
  await run(folder, "git", "init", "--quiet", "--initial-branch", "main");
  await run(folder, "git", "config", "user.name", "test");
  await run(folder, "git", "config", "user.email", "test@example.invalid");
  await commitAll(folder);
  return folder;
}
