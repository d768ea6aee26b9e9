// Joins the modules that tsc wrote to this package's dist/, since Node takes about a millisecond for each file.
// Usage: node bundle.mjs [FILE...], where the files, like the package's exports and imports, stay importable.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { rolldown } from "rolldown";

const { exports, imports } = JSON.parse(readFileSync("package.json", "utf8"));
const named = Object.values({ ...exports, ...imports }).flatMap((conditions) =>
  Object.values(conditions),
);
const namespaces = Array.from(
  readFileSync("dist/index.js", "utf8").matchAll(/^export \* as \w+ from "(\..*)"/gm),
  ([, path]) => path,
);
const entries = [
  ...namespaces.map((path) => `./dist/${path.slice("./".length)}`),
  ...named.filter((path) => path.endsWith(".js")),
  ...process.argv.slice(2).map((file) => `./dist/${file}`),
];

const bundle = await rolldown({
  input: Object.fromEntries(
    entries.map((path) => [path.slice("./dist/".length, -".js".length), path]),
  ),
  external: (name) => !name.startsWith(".") && !isAbsolute(name),
  platform: "neutral",
  plugins: [
    {
      // A namespace stays a module of its own, from which a page's bundler can drop what is not used.
      resolveId: (name, importer) =>
        importer === resolve("dist/index.js") && namespaces.includes(name)
          ? { id: name, external: true }
          : null,
      load: (path) => ({
        code: readFileSync(path, "utf8"),
        map: readFileSync(`${path}.map`, "utf8"),
      }),
    },
  ],
});
const { output } = await bundle.generate({
  chunkFileNames: "chunks/[name].js",
  minifyInternalExports: false,
  minify: false,
  // The source maps and the declarations have them, and Node would read them at every start.
  comments: { jsdoc: false },
  dir: "dist",
  sourcemap: true,
});

for (const file of readdirSync("dist", { recursive: true }).filter((name) =>
  /\.js(\.map)?$/.test(name),
))
  rmSync(join("dist", file));
for (const { fileName, code, map } of output.filter(({ type }) => type === "chunk")) {
  const path = join("dist", fileName);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, code);
  if (!map) continue;
  // Generated sources are large, and say no more than the code.
  const { sources, sourcesContent, ...rest } = JSON.parse(map.toString());
  const written = sourcesContent.map((text, i) => (sources[i].includes("generated") ? "" : text));
  writeFileSync(`${path}.map`, JSON.stringify({ ...rest, sources, sourcesContent: written }));
}
