// Publishes each built package whose version the registry lacks, and tags it.
// Usage: pnpm release [--provenance] [--registry URL]
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { packages, root } from "./workspace.mjs";

const flags = process.argv.slice(2);
const run = (command, ...args) => execFileSync(command, args, { cwd: root, stdio: "inherit" });

// The registry accepts an attestation only from the repository that the manifest names.
if (flags.includes("--provenance")) {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  if (!server || !name) {
    console.error("--provenance works only in GitHub Actions.");
    process.exit(2);
  }
  for (const { folder, manifest } of packages) {
    const url = `git+${server}/${name}.git`;
    const repository = { type: "git", url, directory: relative(root, folder) };
    writeFileSync(
      join(folder, "package.json"),
      JSON.stringify({ ...manifest, repository }, null, 2),
    );
  }
}
run("pnpm", "publish", "--recursive", "--access", "public", "--no-git-checks", ...flags);
run("changeset", "tag");
