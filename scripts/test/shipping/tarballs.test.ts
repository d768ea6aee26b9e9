import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";
import { gzipSync } from "node:zlib";
import { publint } from "publint";
import ts from "typescript";
import { build } from "vite";
import { beforeAll, describe, expect, test } from "vitest";
import { openSite } from "#support/browser.ts";
import { chromiumPath } from "#support/chromium.ts";
import { examplesIn } from "#support/manual.ts";
import { nodes } from "#support/nodes.ts";
import { packages, root } from "../../workspace.mjs";
import { canInstallPython, expectCommand, expectExamples, expectPythonScan } from "./jobs.ts";
import { MINUTES, npmInstall, pnpm, projects, run, write } from "./outside.ts";

const CORE = ["@unitensor/backend-cpu", "@unitensor/core-storage", "@unitensor/core-tensor"];
const newProject = projects();
const packed = newProject("packed");
const manifests = packages.map(({ manifest }) => manifest);

function tarballOf(name) {
  const { version } = manifests.find((manifest) => manifest.name === name);
  return join(packed, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

const sum = (values) => values.reduce((total, value) => total + value, 0);

const installedIn = (project) =>
  Object.entries(JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8")).packages)
    .filter(([path]) => path !== "")
    .map(([path, entry]) => ({ ...entry, name: path.split("node_modules/").at(-1) }));

/** Builds a page with no configuration, and gives its folder. */
async function bundle(project, code) {
  write(project, {
    "index.html": '<script type="module" src="./main.js"></script>',
    "main.js": code,
  });
  await build({ root: project, configFile: false, logLevel: "error" });
  return join(project, "dist");
}

async function expectInBrowser(project, name) {
  const [{ code, output }] = examplesIn(`packages/${name}/README.md`);
  await using site = await openSite(await bundle(project, `${code}\ndocument.title = "done";`));
  const logged = [];
  site.page.on("console", (message) => message.type() === "log" && logged.push(message.args()));
  await site.page.goto(site.url);
  await site.page.waitForFunction(() => document.title === "done");
  // Chromium's own text abbreviates nested arrays, so the values are printed as Node would.
  let printed = "";
  for (const handles of logged)
    printed += `${format(...(await Promise.all(handles.map((handle) => handle.jsonValue()))))}\n`;
  expect(printed).toBe(output);
}

beforeAll(
  () => pnpm(root, "--filter", "./packages/*", "pack", "--pack-destination", packed),
  2 * MINUTES,
);

test.each(manifests)("publint has nothing to say of $name", async ({ name }) => {
  const tarball = Uint8Array.from(readFileSync(tarballOf(name))).buffer;
  expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);
});

test.runIf(process.env.CI === "true")("CI has each supported Node", async () => {
  const versions = await Promise.all(nodes.map((node) => run(root, node, "--version")));
  expect(versions.map((version) => version.split(".")[0])).toEqual(
    expect.arrayContaining(["v22", "v24"]),
  );
});

describe("the core alone", () => {
  const project = newProject("core");
  beforeAll(() => npmInstall(project, "--offline", ...CORE.map(tarballOf)), 2 * MINUTES);

  test("brings nothing else, runs no script, and takes under 5 MB", async ({ annotate }) => {
    expect(installedIn(project).map(({ name }) => name)).toEqual(CORE);
    expect(installedIn(project).filter(({ hasInstallScript }) => hasInstallScript)).toEqual([]);
    const sizes = filesIn(join(project, "node_modules")).map((path) => statSync(path).size);
    await annotate(`${sum(sizes)} bytes`);
    expect(sum(sizes)).toBeLessThan(5e6);
  });

  test.each(nodes)("works in %s", async (node) => {
    for (const name of CORE) await expectExamples(project, name.split("/")[1], node);
  });

  test("says that a BLAS needs koffi", async () => {
    const script =
      'import { cpuInfo } from "@unitensor/core-tensor"; console.log(cpuInfo().blasNote);';
    write(project, { "blas.js": script });
    expect(await run(project, process.execPath, "blas.js")).toContain("npm install koffi");
  });

  test("is all that a back end and its conformance kit need", async () => {
    const path = "examples/backend/queued-backend.mjs";
    const { code, output } = examplesIn("docs/add-a-back-end.md").at(-1);
    write(project, { [path]: readFileSync(join(root, path), "utf8"), "kit.js": code });
    expect(await run(project, process.execPath, "kit.js")).toBe(output);
  });

  test("has types that a library can export, also in generic code", () => {
    const code = readFileSync(join(root, "packages/core-tensor/test/types.ts"), "utf8");
    const options = {
      strict: true,
      declaration: true,
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.NodeNext,
      types: [],
    };
    const program = ts.createProgram(
      [join(write(project, { "library.ts": code }), "library.ts")],
      options,
    );
    expect(
      ts
        .getPreEmitDiagnostics(program)
        .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
    ).toEqual([]);
  });

  test.for([
    ["add", 50, "add(a, a)", "[[2,4],[6,8]]"],
    ["exp", 60, "exp(a.sub(a))", "[[1,1],[1,1]]"],
    ["matmul", 75, "matmul(a, a)", "[[7,10],[15,22]]"],
    ["linalg", 150, "linalg.svd(a.mul(0).add(1)).s.astype('float16').add(1)", "[3,1]"],
  ])("has a page with %s of under %i KB", async ([name, kilobytes, call, result], { annotate }) => {
    const folder = await bundle(
      project,
      `import { ${name}, tensor } from "@unitensor/core-tensor";
      const a = tensor([[1, 2], [3, 4]]);
      document.title = JSON.stringify(${call});`,
    );
    const sizes = filesIn(folder).map((path) => gzipSync(readFileSync(path)).length);
    await annotate(`${sum(sizes)} bytes`);
    expect(sum(sizes)).toBeLessThan(1000 * kilobytes);
    if (!chromiumPath) return;
    await using site = await openSite(folder);
    await site.page.goto(site.url);
    expect(await site.page.title()).toBe(result);
  });

  test.runIf(chromiumPath)("multiplies in every float dtype without the solvers", async () => {
    await using site = await openSite(
      await bundle(
        project,
        `import { einsum, matmul, ones, real, sum } from "@unitensor/core-tensor";
        const sums = ["float16", "float32", "float64", "complex64", "complex128"].map((dtype) => {
          const a = ones([100, 100], { dtype });
          const products = [matmul(a, a), matmul(a, a.slice(0)), einsum("ij,kj,lk->li", a, a, a.div(100))];
          return products.map((product) => Math.round(sum(real(product).astype("float64")).item() / 1e4));
        });
        document.title = JSON.stringify(sums);`,
      ),
    );
    await site.page.goto(site.url);
    expect(JSON.parse(await site.page.title())).toEqual(Array(5).fill([100, 1, 100]));
  });

  test.runIf(chromiumPath)("lets a part of a page that loads later bring its kernels", async () => {
    write(project, {
      "later.js": `import { linalg } from "@unitensor/core-tensor"; export const det = (a) => linalg.det(a);`,
    });
    await using site = await openSite(
      await bundle(
        project,
        `import { matmul, tensor } from "@unitensor/core-tensor";
        const square = matmul(tensor([[2, 0], [1, 4]]), tensor([[2, 0], [1, 4]]));
        import("./later.js").then(({ det }) => { document.title = JSON.stringify(det(square)); });`,
      ),
    );
    await site.page.goto(site.url);
    await site.page.waitForFunction(() => document.title !== "");
    expect(await site.page.title()).toBe("64");
  });

  test("installs with pnpm too, and has source maps", async () => {
    const strict = write(newProject("core-by-pnpm"), {
      "fail.js": `import { zeros } from "@unitensor/core-tensor";
      try { zeros([2]).add(zeros([3])); } catch ({ stack }) { console.log(stack); }`,
    });
    await pnpm(strict, "add", "--offline", ...CORE.map(tarballOf));
    expect(await run(strict, process.execPath, "--enable-source-maps", "fail.js")).toContain(
      join("src", "shape.ts"),
    );
  });

  test.runIf(chromiumPath)("works in a browser", () => expectInBrowser(project, "core-tensor"));
});

describe("the full stack", () => {
  const project = newProject("full");
  beforeAll(
    () => npmInstall(project, ...manifests.map(({ name }) => tarballOf(name))),
    5 * MINUTES,
  );

  test("runs no script, and each package has its README and licence", () => {
    expect(installedIn(project).filter(({ hasInstallScript }) => hasInstallScript)).toEqual([]);
    for (const { name } of manifests) {
      expect(readdirSync(join(project, "node_modules", name))).toEqual(
        expect.arrayContaining(["LICENSE", "README.md"]),
      );
    }
  });

  test.each(nodes)("works in %s", async (node) => {
    await expectExamples(project, "unitensor", node);
    await expectExamples(project, "interop", node);
    await expectCommand(project, node);
  });

  test.runIf(canInstallPython)(
    "serves the Python package, which pip installs from a clone",
    async () => {
      // pip builds in the folder that it is given.
      cpSync(join(root, "python"), join(project, "clone/python"), { recursive: true });
      await expectPythonScan(project, "./clone/python");
    },
  );

  test("reaches a BLAS with no more set-up, under npm and under pnpm", async () => {
    const strict = newProject("pnpm");
    await pnpm(strict, "add", "--prefer-offline", ...manifests.map(({ name }) => tarballOf(name)));
    const script = 'import { cpuInfo } from "unitensor/core"; console.log(cpuInfo().blasReason);';
    for (const folder of [project, strict]) {
      const reason = await run(write(folder, { "blas.js": script }), process.execPath, "blas.js");
      expect(reason).toMatch(process.env.CI === "true" ? /GFLOP/ : /GFLOP|none found: (?!.*koffi)/);
    }
  });

  test.runIf(chromiumPath)("works in a browser", () => expectInBrowser(project, "unitensor"));

  test.each([
    ["Node", { module: ts.ModuleKind.NodeNext }],
    [
      "bundlers",
      { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler },
    ],
  ])("has strict types at every entry point, for %s", (_, resolution) => {
    const entries = manifests.flatMap(({ name, exports }) =>
      Object.keys(exports).flatMap((path) => (exports[path].types ? name + path.slice(1) : [])),
    );
    write(project, {
      "all.ts": entries.map((entry, i) => `export * as entry${i} from "${entry}";\n`).join(""),
    });
    const program = ts.createProgram([join(project, "all.ts")], {
      strict: true,
      target: ts.ScriptTarget.ES2022,
      types: [],
      skipDefaultLibCheck: true,
      ...resolution,
    });
    const faults = ts
      .getPreEmitDiagnostics(program)
      .map(({ file, messageText }) => [
        file?.fileName,
        ts.flattenDiagnosticMessageText(messageText, "\n"),
      ]);
    expect(faults).toEqual([]);
  });
});
