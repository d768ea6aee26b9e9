// Real libraries to test with, and programs that run in a fresh process.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "#support/files.ts";
import { fromPrograms } from "#support/programs.ts";
import { prefixOfPythonWith } from "#support/python.ts";

/** Every test is skipped without its library, but CI must have it. */
function required(name, path) {
  if (path !== undefined && existsSync(path)) return path;
  if (process.env.CI === "true") throw new Error(`CI needs ${name}.`);
  return undefined;
}

const inFolder = (folder, pattern) =>
  (folder && existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name))[0];

/** A conda environment with `libopenblas` and `libopenblas-ilp64`. */
export const conda = required("BLAS_PREFIX", process.env.BLAS_PREFIX);

/** The folder of packages of a `python3` whose NumPy is from a wheel, if there is one. */
const site = spawnSync("python3", ["-c", "import numpy; print(numpy.__path__[0])"], {
  encoding: "utf8",
})
  .stdout?.trim()
  .replace(/numpy$/, "");

const debian = (flavour) => {
  const folder = inFolder("/usr/lib", /-linux-gnu$/);
  return required(
    `libopenblas0-${flavour}`,
    folder && join(folder, `openblas-${flavour}/libopenblas.so.0`),
  );
};

const python = prefixOfPythonWith("numpy");

export const libraries = {
  debian: debian("pthread"),
  serial: debian("serial"),
  conda: conda && join(conda, "lib/libopenblas.so.0"),
  /** Named as in the wheels of NumPy 1. */
  ilp64: conda && join(conda, "lib/libopenblas64_.so.0"),
  numpy: inFolder(site && join(site, "numpy.libs"), /openblas/),
  scipy: inFolder(site && join(site, "scipy.libs"), /openblas/),
  mkl: inFolder(python && join(python, "lib"), /^libmkl_rt\.so\.\d$/),
  mkl2026: fromPrograms("lib/libmkl_rt.so.3"),
  ...Object.fromEntries(
    (process.env.OTHER_BLAS?.split(delimiter) ?? []).map((path) => [path, path]),
  ),
};

/** Compiles a library that has Debian's routines but for those in `code`, where `real(name)` is the original. */
export function libraryWith(name, code) {
  const [source, path] = ["source.cpp", name].map(scratchFolder());
  writeFileSync(
    source,
    `#include <dlfcn.h>
    #include <math.h>
    #include <stdio.h>
    #define real(name) ((decltype(&name)) dlsym(dlopen("${libraries.debian}", RTLD_NOW), #name))
    typedef void *P;
    extern "C" { ${code} }`,
  );
  const flags = ["-shared", "-fPIC", "-Wl,--no-as-needed"];
  execFileSync("g++", [...flags, source, libraries.debian, "-o", path]);
  return path;
}

const here = fileURLToPath(new URL(".", import.meta.url));

/** Runs a program beside this file with no other environment than `env`, and gives the JSON that it prints. */
export function resultOf(program, env, args = [], cwd = here) {
  const printed = execFileSync(process.execPath, [join(here, program), ...args], {
    cwd,
    env,
    encoding: "utf8",
    timeout: 60_000,
    killSignal: "SIGKILL",
    stdio: "pipe",
  });
  return JSON.parse(printed);
}
