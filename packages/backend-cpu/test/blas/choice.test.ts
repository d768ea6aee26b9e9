import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { conda, libraries, libraryWith, resultOf } from "./libraries.ts";

let folder = "";
beforeEach(() => {
  folder = scratchFolder()();
});

function link(target, ...parts) {
  const path = join(folder, ...parts);
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
  return path;
}

/** The libraries that were measured, in the order of preference. Which one wins is a matter of timing. */
function measuredIn(env, cwd) {
  const { blasReason } = resultOf("choose.mjs", env, [], cwd);
  return [...blasReason.matchAll(/GFLOP\/s with (\/.*)/g)].map(([, path]) => path);
}

/** An environment with a real wheel's libraries, or else with one that is named as in the wheels of NumPy 1. */
function environmentWithWheel(...prefix) {
  const libs = [...prefix, "lib/python3.12/site-packages/numpy.libs"];
  link("/bin/false", ...prefix, "bin/python3");
  if (!libraries.numpy) return link(libraries.ilp64, ...libs, "libopenblas64_p-r0-0cf96a72.so");
  return join(link(dirname(libraries.numpy), ...libs), basename(libraries.numpy));
}

describe.runIf(conda && libraries.debian)("auto", () => {
  test("looks in the conda environment before the system", () => {
    const [first, second] = measuredIn({ CONDA_PREFIX: conda });
    expect(first).toBe(libraries.conda);
    expect(second).toMatch(/^\/usr\/lib/);
  });

  test.runIf(libraries.mkl)("prefers a conda environment's MKL, though it loads it last", () => {
    expect(measuredIn({ CONDA_PREFIX: join(libraries.mkl, "../..") })).toEqual([
      expect.stringContaining("libmkl_rt.so"),
      expect.stringMatching(/^\/usr\/lib/),
    ]);
  });

  test.runIf(libraries.mkl2026)("finds MKL 2026 under its new name", () => {
    expect(measuredIn({ CONDA_PREFIX: join(libraries.mkl2026, "../..") })[0]).toContain(
      "libmkl_rt.so.3",
    );
  });

  test.runIf(libraries.mkl)("leaves alone an MKL that would end the process", () => {
    link(libraries.mkl, "part/lib", basename(libraries.mkl));
    for (const env of [
      { CONDA_PREFIX: join(folder, "part") },
      { CONDA_PREFIX: join(libraries.mkl, "../.."), MKL_THREADING_LAYER: "TBB" },
    ])
      expect(measuredIn(env)).toEqual([expect.stringMatching(/^\/usr\/lib/)]);
  });

  test.each([
    ["VIRTUAL_ENV", ["a"], "a"],
    ["PYTHON", ["b"], "b/bin/python3"],
    ["PATH", ["c"], "c/bin"],
    ["HOME", ["d", ".local"], "d"],
  ])("finds NumPy's wheel through %s", (name, prefix, value) => {
    const library = environmentWithWheel(...prefix);
    expect(measuredIn({ [name]: join(folder, value) })[0]).toBe(library);
  });

  test("finds the wheel behind pyenv's shim", () => {
    const library = environmentWithWheel("pyenv/versions/3.12.1");
    const PATH = dirname(link("/bin/false", "pyenv/shims/python3"));
    writeFileSync(join(folder, "pyenv/version"), "3.12.1\n");
    expect(measuredIn({ PATH })[0]).toBe(library);
  });

  test("takes nothing from the working directory", () => {
    environmentWithWheel("here");
    const env = { PATH: ":.:bin", VIRTUAL_ENV: ".", CONDA_PREFIX: "", PYTHON: "bin/python3" };
    expect(measuredIn(env, join(folder, "here"))).toEqual([expect.stringMatching(/^\/usr\/lib/)]);
  });

  test("loads nothing for small products, one library for a short program, and all for a long one", () => {
    const { loaded } = resultOf("choose.mjs", { CONDA_PREFIX: conda }, ["8", "100", "700"]);
    // koffi counts as one.
    expect(loaded).toEqual([0, 2, 3]);
  });

  const withGemm = (name, body) => {
    const parameters =
      "int o, int s, int t, int m, int n, int k, double x, double *a, int i, double *b, int j, double y, double *c, int l";
    const call = "real(cblas_dgemm)(o, s, t, m, n, k, x, a, i, b, j, y, c, l)";
    const library = libraryWith(name, `void cblas_dgemm(${parameters}) { ${body(call)}; }`);
    return link(library, `${name}-env/lib/libopenblas.so.0`);
  };

  test("passes over a library that is broken or wrong, and refuses it by name", () => {
    const wrong = withGemm("wrong", (call) => `${call}; c[m * n - 1] += 1`);
    const broken = link(join(import.meta.dirname, "choose.mjs"), "broken/lib/libopenblas.so.0");
    const env = { CONDA_PREFIX: join(wrong, "../.."), VIRTUAL_ENV: join(broken, "../..") };
    const { blas, blasReason } = resultOf("choose.mjs", env);
    expect([wrong, broken]).not.toContain(blas?.library);
    expect(blasReason).toContain(`passed over ${wrong}: it gives a wrong product`);
    expect(blasReason).toContain(`passed over ${broken}`);
    expect(() => resultOf("choose.mjs", { UNITENSOR_BLAS: wrong })).toThrow(/BLAS_UNAVAILABLE/);
  });

  test("drops a library that does each product 30 times, unless it is named", () => {
    const slow = withGemm("slow", (call) => `for (int r = 0; r < 30; r++) ${call}`);
    const { blas, blasReason } = resultOf("choose.mjs", { CONDA_PREFIX: join(slow, "../..") });
    expect(blasReason).toContain(`GFLOP/s with ${slow}`);
    expect(blas?.library).not.toBe(slow);
    expect(resultOf("choose.mjs", { UNITENSOR_BLAS: slow }).blas.library).toBe(slow);
  });

  test("says when the library leaves AVX-512 unused", () => {
    const env = { UNITENSOR_BLAS: libraries.conda, OPENBLAS_CORETYPE: "Haswell" };
    const hasAvx512 = readFileSync("/proc/cpuinfo", "utf8").includes("avx512vl");
    expect(resultOf("choose.mjs", env).blasAdvice).toEqual(
      hasAvx512 ? [expect.stringMatching(/Haswell.*SkylakeX/)] : [],
    );
  });

  test.runIf(process.arch === "x64")(
    "ranks Prescott kernels after wasm, and says what to do",
    () => {
      const { blasReason, blasAdvice } = resultOf("choose.mjs", { OPENBLAS_CORETYPE: "Prescott" });
      expect(blasReason).toMatch(/with wasm\n\d+ GFLOP\/s with \/usr\/lib/);
      expect(blasAdvice).toEqual([expect.stringMatching(/Prescott.*OPENBLAS_CORETYPE/)]);
    },
  );
});
