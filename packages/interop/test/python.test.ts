import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ones } from "@unitensor/core-tensor";
import { fromDLPack, toDLPack } from "@unitensor/interop/dlpack";
import koffi from "koffi";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { textsIn } from "#support/manual.ts";
import { prefixOfPythonWith, python, runPython } from "#support/python.ts";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const prefix = prefixOfPythonWith("numpy", "torch", "jax");

test.runIf(prefix)(
  "tensors cross to NumPy, PyTorch and JAX, in the same process and by DLPack",
  { timeout: 300_000 },
  () => {
    const { stdout, stderr, status } = spawnSync(
      process.execPath,
      ["--expose-gc", pathOf("python-cases.mjs")],
      {
        encoding: "utf8",
        env: { ...process.env, LD_LIBRARY_PATH: `${prefix}/lib` },
      },
    );
    expect(status, stderr).toBe(0);
    const outcomes = Object.entries(JSON.parse(stdout));
    expect(outcomes.filter(([, outcome]) => outcome !== "passed")).toEqual([]);
    expect(outcomes.length).toBeGreaterThan(0);
  },
);

test.runIf(prefix)(
  "child processes have our streams, and at exit Python's handlers run and its files are flushed",
  () => {
    const log = scratchFolder()("log");
    const code =
      "import atexit, os; os.system('echo child'); log = open(os.environ['LOG'], 'w'); atexit.register(log.write, 'end')";
    const script = `import { startPython } from "@unitensor/interop/python"; startPython().exec(${JSON.stringify(code)});`;
    const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], {
      cwd: pathOf(".."),
      encoding: "utf8",
      env: { ...process.env, LOG: log },
    });
    expect([printed, readFileSync(log, "utf8")]).toEqual(["child\n", "end"]);
  },
);

test.runIf(process.env.CI === "true" || existsSync(`${prefix}/include/xtensor`))(
  "xtensor changes a view in place",
  () => {
    const library = scratchFolder()("libtable.so");
    const example = pathOf("../../../examples/xtensor");
    const [input] = textsIn("docs/bridges.md", "cpp");
    const includes = [`-I${pathOf("../include")}`, `-I${prefix}/include`];
    execFileSync("g++", ["-std=c++20", "-fsyntax-only", ...includes, "-xc++", "-"], { input });
    execFileSync("g++", [
      "-std=c++20",
      "-shared",
      "-fPIC",
      ...includes,
      `${example}/table.cpp`,
      "-o",
      library,
    ]);
    expect(
      execFileSync(process.execPath, [`${example}/run.mjs`, library], { encoding: "utf8" }),
    ).toBe(
      "[[0,201,2,403],[4,105,6,207]]\nthe tensor has another dtype\nthe tensor is read-only\n",
    );
  },
);

test.runIf(prefix)(
  "the library is the interpreter's own, also beside that of a free-threaded build",
  () => {
    const at = scratchFolder();
    const version = runPython("import sys; print('%d.%d' % sys.version_info[:2])").trim();
    const [ordinary, freeThreaded] = ["", "t"].map((flag) => `libpython${version}${flag}.so.1.0`);
    for (const name of [ordinary, freeThreaded]) symlinkSync(`${prefix}/lib/${ordinary}`, at(name));
    const script = `import { findInstallation } from "./dist/foreign/python/embedded.js";
    console.log(findInstallation(process.argv[1]).library);`;
    for (const name of [ordinary, freeThreaded]) {
      // The real interpreter reports the settings of the other build.
      const settings = JSON.stringify({ LIBDIR: at(), INSTSONAME: name });
      writeFileSync(
        at("sitecustomize.py"),
        `import sysconfig; sysconfig.get_config_vars().update(${settings})`,
      );
      const found = execFileSync(process.execPath, ["--input-type=module", "-e", script, python], {
        cwd: pathOf(".."),
        encoding: "utf8",
        env: { ...process.env, PYTHONPATH: at(), PYTHONDONTWRITEBYTECODE: "1" },
      });
      expect(found.trim()).toBe(at(name));
    }
  },
);

test("an empty slice has a null pointer in DLPack", () => {
  const pointer = toDLPack(ones([4, 3]).slice("2:2"));
  expect(koffi.decode(pointer, 32, "uint64_t")).toBe(0);
  expect(fromDLPack(pointer).shape).toEqual([0, 3]);
});
