// Fails on an import cycle, on the core importing unitensor, on an import that goes past another
// package's exports, and on one that goes against the layers of the top tier. Imports of types count
// too. Usage: node scripts/check-imports.mjs [ROOT]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const TOP_TIER = "unitensor";
/** What stands in the top tier's `src`, from the bottom up. Each imports only from itself and from earlier rows. */
const LAYERS = [
  ["errors.ts", "reexports"],
  ["runtime"],
  ["symmetry"],
  ["structure"],
  ["plans"],
  ["tensor"],
  ["operators", "pictures"],
  ["krylov", "linalg", "network"],
  ["cluster", "models"],
  ["mps", "index.ts"],
  ["peps"],
  ["io", "study"],
  ["cli"],
];
/** It shows what a user can write, and so imports only the entry points that the manual describes. */
const ON_PUBLIC_CALLS = "peps";
const CLOSED_HELPERS = /^\/(validation|formats|native)$/;
const SKIPPED = /^(node_modules|dist|\..*)$/;
const root = resolve(process.argv[2] ?? fileURLToPath(new URL("..", import.meta.url)));

function codeFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED.test(entry.name) ? [] : codeFiles(path);
    return /\.[cm]?[jt]s$/.test(entry.name) ? [path] : [];
  });
}

const packages = readdirSync(join(root, "packages"))
  .map((name) => join(root, "packages", name))
  .filter((folder) => existsSync(join(folder, "package.json")))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }));

const within = (folder, path) => `${path}${sep}`.startsWith(`${folder}${sep}`);
const ownerOf = (path) => packages.find(({ folder }) => within(folder, path));
const targetsOf = (entry) =>
  typeof entry === "string" ? [entry] : Object.values(entry ?? {}).flatMap(targetsOf);

/** The source file behind a path, which may name its build or leave out its extension. */
function sourceOf(path) {
  const owner = ownerOf(path);
  const unbuilt = owner
    ? path.replace(join(owner.folder, "dist"), join(owner.folder, "src"))
    : path;
  return [unbuilt.replace(/(\.d\.ts|\.js)$/, ".ts"), `${unbuilt}.ts`].find(existsSync) ?? unbuilt;
}

/** The rule of the layers that an import between two files of the top tier breaks, if any. */
function layerFault({ name, folder, exports }, file, path) {
  const source = join(folder, "src");
  if (name !== TOP_TIER || !within(source, file) || !within(source, path)) return undefined;
  const [from, to] = [file, sourceOf(path)].map((own) => relative(source, own).split(sep)[0]);
  if (from === to) return undefined;
  const [high, low] = [from, to].map((part) => LAYERS.findIndex((layer) => layer.includes(part)));
  if (high < 0 || low < 0) return `involves ${high < 0 ? from : to}, which is in no layer`;
  const entries = targetsOf(exports).map((target) => sourceOf(resolve(folder, target)));
  if (from === ON_PUBLIC_CALLS && !entries.includes(sourceOf(path)))
    return `is not an entry point, and ${from} imports only what a user can`;
  return low < high ? undefined : `reaches from ${from} to ${to}, which is not in a lower layer`;
}

/** The files of this repository that an import reaches, and the rule that it breaks, if any. */
function follow(file, specifier) {
  const owner = ownerOf(file);
  if (isBuiltin(specifier)) return { files: [] };
  if (/^[.#/]/.test(specifier)) {
    const paths = specifier.startsWith("#")
      ? targetsOf(owner?.imports?.[specifier]).map((target) => resolve(owner.folder, target))
      : [resolve(dirname(file), specifier)];
    const escapes = paths.some(
      (path) => path.includes(`${sep}node_modules${sep}`) || (ownerOf(path) ?? owner) !== owner,
    );
    return {
      files: paths.map(sourceOf),
      fault: escapes
        ? "reaches into another package by a path"
        : owner && layerFault(owner, file, paths[0]),
    };
  }
  const [, name, subpath] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier);
  const target = packages.find((candidate) => candidate.name === name);
  const files = targetsOf(target?.exports?.[`.${subpath}`]).map((path) =>
    sourceOf(resolve(target.folder, path)),
  );
  if (name === TOP_TIER && owner && owner.name !== TOP_TIER)
    return { files, fault: "brings the top tier into the core" };
  if (target && files.length === 0) return { files, fault: `is not among the exports of ${name}` };
  if (owner?.name === TOP_TIER && subpath === "/internal")
    return { files, fault: "is internal to the core" };
  if (
    owner?.name === TOP_TIER &&
    within(join(owner.folder, "src", ON_PUBLIC_CALLS), file) &&
    CLOSED_HELPERS.test(subpath)
  )
    return {
      files,
      fault: `is a closed helper, and ${ON_PUBLIC_CALLS} imports only what a user can`,
    };
  const shipped = owner && target !== owner && within(join(owner.folder, "src"), file);
  const declared = { ...owner?.dependencies, ...owner?.peerDependencies };
  return { files, fault: shipped && !declared[name] && `is not a dependency of ${owner.name}` };
}

/** One cycle for each edge that closes one, in a map from each node to those that it needs. */
function cyclesOf(graph) {
  const finished = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) return [[...trail.slice(trail.indexOf(node)), node]];
    if (finished.has(node)) return [];
    const cycles = [...new Set(graph.get(node))].flatMap((next) => visit(next, [...trail, node]));
    finished.add(node);
    return cycles;
  };
  return [...graph.keys()].flatMap((node) => visit(node, []));
}

const faults = [];
const fileGraph = new Map();
for (const file of codeFiles(root)) {
  const text = readFileSync(file, "utf8");
  const reached = ts.preProcessFile(text, true, true).importedFiles.flatMap(({ fileName, pos }) => {
    const { files, fault } = follow(file, fileName);
    if (fault)
      faults.push(
        `${relative(root, file)}:${text.slice(0, pos).split("\n").length}: "${fileName}" ${fault}`,
      );
    return files.map((path) => relative(root, path));
  });
  fileGraph.set(relative(root, file), reached);
}

const packageGraph = new Map(
  packages.map(({ name, dependencies, peerDependencies, devDependencies }) => [
    name,
    Object.keys({ ...dependencies, ...peerDependencies, ...devDependencies }),
  ]),
);
for (const [name, needs] of packageGraph) {
  if (needs.includes(TOP_TIER)) faults.push(`${name} depends on the top tier`);
}
for (const cycle of [fileGraph, packageGraph].flatMap(cyclesOf))
  faults.push(`import cycle: ${cycle.join(" -> ")}`);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
