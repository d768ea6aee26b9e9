// Joins the modules that tsc wrote to this package's dist/, since Node takes about a millisecond for each file.
// Usage: node bundle.mjs [FILE...], where the files, like the package's exports and imports, stay importable.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { rolldown } from "rolldown";

const { exports, imports } = JSON.parse(readFileSync("package.json", "utf8"));
const named = Object.values({ ...exports, ...imports }).flatMap((conditions) =>
  Object.values(conditions),
);
const entries = [
  ...named.filter((path) => path.endsWith(".js")),
  ...process.argv.slice(2).map((file) => `./dist/${file}`),
];

const bundle = await rolldown({
  input: Object.fromEntries(
    entries.map((path) => [path.slice("./dist/".length, -".js".length), path]),
  ),
  external: (name) => !name.startsWith(".") && !isAbsolute(name),
  platform: "neutral",
});
const { output } = await bundle.generate({
  chunkFileNames: "chunks/[name].js",
  minifyInternalExports: false,
  minify: false,
});

for (const file of readdirSync("dist", { recursive: true }).filter((name) => name.endsWith(".js")))
  rmSync(join("dist", file));
for (const { fileName, code } of output) {
  mkdirSync(dirname(join("dist", fileName)), { recursive: true });
  writeFileSync(join("dist", fileName), code);
}
